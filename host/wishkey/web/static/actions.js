// Buttons and forms with `data-post` send their `data-fields` and their inputs there, as JSON.

let toastTimer;

export function toast(message, seconds = 6) {
  const box = document.getElementById("toast");
  // An open dialog covers everything outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.textContent = message;
  clearTimeout(toastTimer);
  if (message && seconds) toastTimer = setTimeout(toast, seconds * 1000, "");
}

/** Send fields, and show a refusal if there is one. Resolves to true if accepted and staying here. */
export async function post(address, fields) {
  try {
    const response = await fetch(address, { method: "POST", body: JSON.stringify(fields) });
    const answer = await response.json();
    // A stale turn is nearly always a double click, of which the first counted.
    toast(response.ok || answer.refused === "stale_turn" ? "" : answer.message);
    if (answer.go) location.assign(answer.go);
    return response.ok && !answer.go;
  } catch {
    toast(document.body.dataset.offline);
    return false;
  }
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

// One at a time and in order, so that a name typed just before "Start" is in the game.
let queue = Promise.resolve();

function send(element) {
  const fields = fieldsOf(element);
  queue = queue.then(async () => {
    if (!(await post(element.dataset.post, fields))) return;
    element.closest("[data-closes]")?.closest("dialog").close();
    element.dispatchEvent(new Event("accepted", { bubbles: true }));
  });
}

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
