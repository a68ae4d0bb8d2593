// The page's status messages: whether the laptop is there, a slow send, and a refusal.

const box = document.getElementById("toast");
const PASSING_MS = 6000;
const LETTER_MS = 80; // at a slow reader's pace
const standing = new Map(); // from each owner to the name of its message
let passing = "";
let passingTimer;

/** Return the page's own words. A live page draws them too, so the first are in today's language. */
export const words = (name) => document.querySelector(".page-words").dataset[name];

export function showToast() {
  const names = new Set(standing.values());
  const isStopped = names.has("stopped");
  document.body.classList.toggle("stopped", isStopped);
  if (isStopped) document.querySelector("dialog[open]")?.close();
  const lines = (isStopped ? ["stopped", "restart"].map(words) : [...[...names].map(words), passing]).filter(Boolean);
  // An open dialog covers everything outside it.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (box.parentNode !== place) place.append(box);
  if (box.textContent === lines.join("")) return; // or a screen reader would say it again
  box.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}
new MutationObserver(showToast).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/** Say something for a few seconds, or as long as it takes to read. */
export function toast(message) {
  passing = message;
  clearTimeout(passingTimer);
  if (message) passingTimer = setTimeout(toast, Math.max(PASSING_MS, message.length * LETTER_MS), "");
  showToast();
}

/** Keep the named words up until the same `owner` names others, or none. */
export function stand(owner, name) {
  if (standing.get(owner) === name) return;
  if (name) standing.set(owner, name);
  else standing.delete(owner);
  showToast();
}
