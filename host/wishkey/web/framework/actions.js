// Buttons and forms with `data-post` send their `data-fields` and their inputs there, as JSON.
import { BOXES, saveAll } from "./boxes.js";
import { deliver, fieldsOf, inTurn, openDialog, post } from "./posting.js";
import { toast } from "./toast.js";

const send = (element) => post(element.dataset.post, fieldsOf(element), element);

/** Go ahead with what is in the page's boxes, or not at all. */
function confirm(button) {
  const label = button.textContent;
  inTurn(button, async () => {
    const isStillOffered = () => button.isConnected && button.textContent === label;
    if ((await saveAll(document)) && isStillOffered()) await deliver(button.dataset.post, fieldsOf(button), button);
  });
}

// Leaving a box would save it in mid-click, and the tap guard would find the button changed.
document.addEventListener("mousedown", (event) => event.target.closest("[data-confirms]") && event.preventDefault());

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.post) ("confirms" in button.dataset ? confirm : send)(button);
  if (button?.dataset.copies) navigator.clipboard.writeText(button.dataset.copies).then(() => toast(button.dataset.copied));
  if (button?.dataset.opens) openDialog(document.getElementById(button.dataset.opens));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  if (!form.matches(BOXES)) send(form);
});
