// Posting for a control: one at a time and in order, so that a name typed just before "Start" is in the game.
import { PATIENCE_MS, submit } from "./request.js";
import { toast, words } from "./toast.js";

let queue = Promise.resolve();
const waiting = new Set();

/** Do some work for a control once all earlier work is done. */
export function inTurn(control, work) {
  const job = { control };
  waiting.add(job);
  control.setAttribute("aria-busy", true);
  queue = queue
    .then(() => waiting.has(job) && work())
    .catch(console.error)
    .then(() => finish(job));
}

function finish(job) {
  waiting.delete(job);
  if (![...waiting].some(({ control }) => control === job.control)) job.control.removeAttribute("aria-busy");
}

/** Send fields for a control in its turn, and show a refusal if there is one. A form sends one thing at a time. */
export function post(address, fields, control) {
  if (!control.matches("form[aria-busy]")) inTurn(control, () => deliver(address, fields, control));
}

/** Go to another page. This one can be tapped until that has come, so it stays busy, unless it is come back to. */
function leaveFor(address) {
  location.assign(address);
  return new Promise((resolve) => {
    addEventListener("pageshow", (event) => event.persisted && resolve());
    setTimeout(resolve, PATIENCE_MS);
  });
}

export function openDialog(dialog) {
  document.querySelector("dialog[open]")?.close();
  dialog.showModal();
}

export async function deliver(address, fields, control) {
  const dialog = dialogClosedBy(control); // now, since a redraw may remove the control before the answer comes
  const answer = await submit(address, JSON.stringify(fields));
  if (!answer) {
    // Impatient taps on the same button would each hold the queue up for as long again.
    for (const job of waiting) if (job.control === control) finish(job);
    return toast(words("unanswered"));
  }
  const question = answer.refused && document.querySelector(`dialog[data-answers="${answer.refused}"]`);
  if (question) return openDialog(question);
  // A stale turn means that someone else was quicker, which the page is about to show.
  toast(answer.ok || answer.refused === "stale_turn" ? "" : answer.message);
  if (answer.go) return leaveFor(answer.go);
  if (!answer.ok) return;
  dialog?.close();
  control.dispatchEvent(new Event("accepted", { bubbles: true }));
}

export const dialogClosedBy = (control) => control.closest("[data-closes]")?.closest("dialog");

/** Return an element's `data-fields`, and what is in its inputs. */
export function fieldsOf(element) {
  const fields = JSON.parse(element.dataset.fields ?? "{}");
  for (const input of element.querySelectorAll("[name]")) {
    let value = input.type === "checkbox" ? input.checked : input.value;
    if (input.type === "number") value = input.valueAsNumber;
    if ("json" in input.dataset) value = JSON.parse(value);
    if (input.name.endsWith("[]")) (fields[input.name.slice(0, -2)] ??= []).push(value);
    else fields[input.name] = value;
  }
  return fields;
}
