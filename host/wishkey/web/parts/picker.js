// The picture picker. The laptop searches and draws; this keeps what is chosen until Done puts it in the form.
import { fetchInTime } from "../framework/request.js";
import { toast, words } from "../framework/toast.js";

const MOST_EMOJI = 3;
const [dialog, find, found] = ["picker", "picker-find", "picker-found"].map((id) => document.getElementById(id));
const shown = new Map(); // from a part's id to its HTML, so that a part which is the same keeps the focus

let form; // whose picture is being chosen
let chosen = []; // its emoji
let lastAsked = 0;

/** Resolve to the picker's parts for a form, or to null if they do not come or newer ones have been asked for. */
async function partsFor({ elements }, picture, search = "") {
  const asked = ++lastAsked;
  const query = new URLSearchParams({ text: elements.text.value, category: elements.category.value, picture, find: search });
  const response = await fetchInTime(`/picker?${query}`);
  if (!response?.ok && dialog.open) toast(words("unanswered"));
  return response?.ok && asked === lastAsked ? new DOMParser().parseFromString(response.text, "text/html") : null;
}

const cardIn = (parts) => parts.getElementById("picker-card").dataset;

function draw(parts) {
  for (const { id, innerHTML } of parts?.body.children ?? []) {
    if (shown.get(id) !== innerHTML) document.getElementById(id).innerHTML = innerHTML;
    shown.set(id, innerHTML);
  }
}

const update = async () => draw(await partsFor(form, chosen.join(""), find.value));

async function open(button) {
  const parts = await partsFor(button.form, button.form.elements.picture.value);
  if (!parts) return toast(words("unanswered"));
  [form, chosen, find.value] = [button.form, JSON.parse(cardIn(parts).chosen), ""];
  draw(parts);
  dialog.showModal();
  find.focus();
}

/** Show a new wish's picture on its button. A stored wish's is drawn with the page. */
async function showOnButton(typedIn) {
  const image = typedIn?.querySelector(".picks img[data-keep]");
  const parts = image && (await partsFor(typedIn, typedIn.elements.picture.value));
  if (parts) image.src = cardIn(parts).scene;
}

document.addEventListener("input", ({ target }) => (target === find ? update() : showOnButton(target.form)));

document.addEventListener("accepted", ({ target }) => {
  const picture = "clears" in target.dataset && target.elements.picture;
  if (!picture) return;
  picture.value = picture.defaultValue;
  setTimeout(() => dialog.open || showOnButton(target)); // once its words have been cleared too
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches(".picks")) return open(button);
  if (button?.dataset.emoji) {
    chosen = [...chosen.slice(0, MOST_EMOJI - 1), button.dataset.emoji];
  } else if (button?.dataset.picture) {
    chosen = JSON.parse(button.dataset.picture);
    find.focus(); // this button is about to go
  } else return;
  update();
});

dialog.addEventListener("submit", ({ submitter }) => {
  if (submitter?.value !== "done") return;
  form.elements.picture.value = chosen.join("");
  for (const type of ["input", "change"]) form.elements.picture.dispatchEvent(new Event(type, { bubbles: true }));
});

// The results are one stop for Tab, and the arrows move among them.
dialog.addEventListener("keydown", (event) => {
  const buttons = [...found.children];
  const across = buttons.filter((one) => one.offsetTop === buttons[0].offsetTop).length;
  const steps = event.target === find ? { ArrowDown: 1, Enter: 1 } : { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
  const next = (event.target === find || found.contains(event.target)) && buttons[buttons.indexOf(event.target) + steps[event.key]];
  if (!next) return;
  event.preventDefault();
  for (const one of buttons) one.tabIndex = one === next ? 0 : -1;
  next.focus();
});
