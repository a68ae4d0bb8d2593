// Buttons and forms with `data-post` send their `data-fields` and their inputs there, as JSON.
import { submit } from "./request.js";
import { toast, words } from "./toast.js";

// One at a time and in order, so that a name typed just before "Start" is in the game.
let queue = Promise.resolve();
const waiting = new Set();

/** Send fields for a control, and show a refusal if there is one. */
export function post(address, fields, control) {
  const parcel = { address, body: JSON.stringify(fields), control };
  waiting.add(parcel);
  control.setAttribute("aria-busy", true);
  queue = queue.then(() => waiting.has(parcel) && deliver(parcel)).catch(console.error);
}

function finish(parcel) {
  waiting.delete(parcel);
  if (![...waiting].some(({ control }) => control === parcel.control)) parcel.control.removeAttribute("aria-busy");
}

async function deliver(parcel) {
  const { address, body, control } = parcel;
  const answer = await submit(address, body);
  finish(parcel);
  if (!answer) {
    // Impatient taps on the same button would each hold the queue up for as long again.
    for (const other of waiting) if (other.address === address && other.body === body) finish(other);
    return toast(words("unanswered"));
  }
  // A stale turn is nearly always a double click, of which the first counted.
  toast(answer.ok || answer.refused === "stale_turn" ? "" : answer.message);
  if (answer.go) return location.assign(answer.go);
  if (!answer.ok) return;
  control.closest("[data-closes]")?.closest("dialog").close();
  control.dispatchEvent(new Event("accepted", { bubbles: true }));
}

function fieldsOf(element) {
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

const send = (element) => post(element.dataset.post, fieldsOf(element), element);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.post) send(button);
  if (button?.dataset.opens) {
    document.querySelector("dialog[open]")?.close();
    document.getElementById(button.dataset.opens).showModal();
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  if (!("onChange" in form.dataset)) send(form);
});

document.addEventListener("change", (event) => {
  const form = event.target.closest("form[data-on-change]");
  if (form) send(form);
});
