const shownFor = 3500;
let timer;

// toast tells the user, and their screen reader, what just happened.
export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), shownFor);
}
