// The copy buttons, and the menu that holds most of them.
import { copy } from "./clipboard.js";
import { toast } from "./toast.js";

function contentOf(button) {
  const { copy: fieldID, html } = button.dataset;
  if (!fieldID) {
    const lines = button.closest(".code-block").querySelectorAll(".line");
    return { "text/plain": [...lines].map((line) => line.textContent).join("") };
  }
  const text = document.getElementById(fieldID).value;
  return html ? { "text/plain": text, "text/html": html } : { "text/plain": text };
}

function offerByHand(button) {
  const field = document.getElementById(button.dataset.copy);
  if (field) {
    field.closest("details").open = true;
    field.select();
  } else {
    getSelection().selectAllChildren(button.closest(".code-block").querySelector("code"));
  }
  toast("The browser would not copy. The text is selected: copy it yourself.");
}

const openMenu = () => document.querySelector(".share details[open]");

document.addEventListener("click", async (event) => {
  if (!event.target.closest(".share")) openMenu()?.removeAttribute("open");
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  if (await copy(contentOf(button))) toast(button.dataset.done);
  else offerByHand(button);
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && openMenu();
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
