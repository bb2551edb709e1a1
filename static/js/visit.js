// Shows a page without loading it, and keeps in the tab's history what it takes to show it again.
// A history entry's `search` holds the posted fields, which is the only place where a paste is kept.
import { toast } from "./toast.js";

export const form = document.getElementById("search");
export const box = form.elements.q;

const withoutHash = () => location.pathname + location.search;
let shown = { address: withoutHash(), search: null };
let pending;

export function remember(facts) {
  history.replaceState({ ...history.state, ...facts }, "");
}

export function rememberPlace(link) {
  remember({ scroll: scrollY, focus: link?.id });
}

async function fetchPage(address, search) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  try {
    const post = search && { method: "POST", body: new URLSearchParams({ ...search, live: "1" }) };
    const reply = await fetch(address, { ...post, signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!page.getElementById("search")) throw new Error(reply.statusText);
    return { page, movedTo: reply.redirected && reply.url };
  } catch {
    if (!signal.aborted) toast("The server did not answer. Try again in a moment.");
    return {};
  }
}

function show(page, search) {
  const main = page.querySelector("main");
  const theirForm = page.getElementById("search");
  const walking = document.activeElement.matches(".hit-link");
  document.title = page.title;
  document.body.className = page.body.className;
  document.querySelector("main").replaceWith(main);
  document.querySelector(".pitch").replaceWith(page.querySelector(".pitch"));
  document.getElementById("default-action").replaceWith(page.getElementById("default-action"));
  form.setAttribute("action", theirForm.getAttribute("action"));
  box.placeholder = theirForm.elements.q.placeholder;
  box.className = theirForm.elements.q.className;
  document.getElementById("announcement").textContent = main.querySelector(".total")?.textContent ?? "";
  // The arrows may have left the box before these results came.
  if (walking) (main.querySelector(".hit-link") ?? box).focus({ preventScroll: true });
  shown = { address: withoutHash(), search };
  document.dispatchEvent(new Event("errdex:shown"));
}

// visit posts a search and shows the answer, in a new history entry or in place of this one.
// The server gives the address, and puts the text in it only if that may be shared.
export async function visit(action, search, { replace }) {
  const { page, movedTo } = await fetchPage(action, search);
  if (!page) return false;
  if (movedTo) {
    location.assign(movedTo);
    return false;
  }
  const address = page.querySelector("main").dataset.address ?? action;
  if (!replace) rememberPlace();
  history[replace ? "replaceState" : "pushState"]({ search }, "", address);
  show(page, search);
  scrollTo(0, 0);
  return true;
}

function returnToPlace({ scroll = 0, focus }) {
  document.getElementById(focus)?.focus({ preventScroll: true });
  scrollTo(0, scroll);
}

async function restore() {
  const state = history.state ?? {};
  document.querySelector("main").ariaBusy = "true";
  const { page } = await fetchPage(withoutHash(), state.search);
  document.querySelector("main").ariaBusy = null;
  if (!page) return;
  box.value = state.search?.q ?? page.getElementById("search").elements.q.value;
  show(page, state.search);
  returnToPlace(state);
}

addEventListener("popstate", () => {
  const search = history.state?.search;
  const samePage = shown.address === withoutHash();
  // Following an anchor makes an entry with no state, which belongs to the page on show.
  if (samePage && !history.state && location.hash) remember({ search: shown.search });
  else if (!samePage || JSON.stringify(search ?? null) !== JSON.stringify(shown.search ?? null)) restore();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) rememberPlace(link);
});
document.addEventListener("scrollend", () => remember({ scroll: scrollY }));

const { address, posted } = document.querySelector("main").dataset;
if (history.state?.search) {
  restore();
} else if (posted) {
  // This page is the reply to a form, sent before the script ran. Now Back need not send it again.
  shown.search = { q: box.value };
  history.replaceState({ search: shown.search }, "", address);
  shown.address = withoutHash();
} else if (history.state?.focus) {
  returnToPlace(history.state);
}
