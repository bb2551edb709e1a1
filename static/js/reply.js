// Ticking a part of the customer's reply adds or removes only that paragraph, so the agent's own edits stay.
import { toast } from "./toast.js";

const gap = "\n\n";

function add(draft, part, laterParts) {
  const next = laterParts.map((later) => draft.indexOf(later)).find((at) => at >= 0);
  return next === undefined ? draft.trimEnd() + gap + part : draft.slice(0, next) + part + gap + draft.slice(next);
}

function remove(draft, part) {
  const whole = [gap + part, part + gap, part].find((form) => draft.includes(form));
  if (whole) return draft.replace(whole, "");
  toast("You have edited that part, so it stays in the draft.");
  return draft;
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".reply input")) return;
  const ticks = [...document.querySelectorAll(".reply input")];
  const laterParts = ticks.slice(ticks.indexOf(target) + 1).map((tick) => tick.value);
  const draft = document.getElementById("reply");
  draft.value = (target.checked ? add(draft.value, target.value, laterParts) : remove(draft.value, target.value)).trim();
});
