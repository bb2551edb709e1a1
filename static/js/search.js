// The search box: results follow the typing, and the text travels only in a POST body.
import { box, form, visit } from "./visit.js";

const pause = 120;
let timer;
// One spell of typing makes one history entry.
let typingHere = false;

async function search(action, fields) {
  clearTimeout(timer);
  const fromBox = action === form.getAttribute("action");
  const done = await visit(action, fields, { replace: typingHere && fromBox });
  if (done) typingHere = fromBox && "typing" in fields;
  return done;
}

function followTyping(event) {
  clearTimeout(timer);
  if (event.isComposing) return;
  // Pasted text is whole, so its last word is no prefix.
  const typing = event.inputType === "insertFromPaste" || event.inputType === "insertFromDrop" ? "" : "1";
  timer = setTimeout(() => search(form.getAttribute("action"), { q: box.value, typing }), pause);
}

box.addEventListener("input", followTyping);
box.addEventListener("compositionend", followTyping);

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

document.addEventListener("submit", async (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  const { instead, ...fields } = Object.fromEntries(new FormData(event.target, event.submitter));
  box.value = fields.q = instead ?? fields.q;
  const action = event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action");
  // The address will leave this out, and Back needs it to show the same results.
  if (new URL(action, location).searchParams.has("typing")) fields.typing = "1";
  const focused = document.activeElement;
  if ((await search(action, fields)) && !focused.isConnected) {
    document.querySelector("main").focus({ preventScroll: true });
  }
});

addEventListener("popstate", () => {
  clearTimeout(timer);
  typingHere = false;
});
addEventListener("pagehide", () => clearTimeout(timer));
