// The table page: following the game, covering private seats, and saying what happens.
import { chime } from "./chimes.js";
import { gesturesByKeyboard } from "../parts/dial.js";
import { follow } from "../plumbing/live.js";
import { request } from "../plumbing/request.js";
import { isOn, showSwitches, wakeOnGestures } from "./switches.js";
import { toast, words } from "../plumbing/toast.js";
import { speak } from "../parts/voice.js";

const all = (selector) => [...document.querySelectorAll(selector)];

let uncovered = null; // a seat, and which secret it had when it was opened

function showPrivateSeats() {
  for (const seat of all(".private")) {
    const { seat: id, secret, address, title } = seat.dataset;
    // Cover a seat when its secret is sent, and before its next one is seen.
    if (uncovered?.id === id && uncovered.secret !== secret) uncovered = null;
    const isOpen = "alone" in seat.parentElement.dataset || uncovered?.id === id;
    const holder = seat.querySelector(".frame");
    if (!isOpen) holder.replaceChildren();
    else if (holder.firstChild?.getAttribute("src") !== address) {
      const frame = Object.assign(document.createElement("iframe"), { src: address, title });
      frame.addEventListener("load", () => frame.contentDocument && wakeOnGestures(frame.contentWindow));
      holder.replaceChildren(frame);
    } else holder.firstChild.title = title;
  }
}

const told = new WeakSet(all("[data-speak], [data-chime]"));

function tellNews() {
  const announcer = document.getElementById("announcer");
  for (const element of all("#live [data-speak], #live [data-chime]")) {
    if (told.has(element)) continue;
    told.add(element);
    const { speak: text, chime: notes } = element.dataset;
    if (notes && isOn("sounds")) chime(Number(notes));
    if (!text) continue;
    if (isOn("read-aloud")) speak(text);
    announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (announcer.children.length > 8) announcer.firstChild.remove();
  }
}

async function showAgain(address) {
  const dialog = document.getElementById("again");
  const response = await request(address);
  if (!response) return toast(words("unanswered"));
  if (!response.ok) return;
  document.body.append(document.getElementById("toast"));
  dialog.innerHTML = response.text;
  document.getElementById("menu").close();
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { uncover, again } = button.dataset;
  if (uncover !== undefined) {
    uncovered = { id: uncover, secret: document.getElementById(`here-${uncover}`)?.dataset.secret };
    showPrivateSeats();
  }
  if (again) showAgain(again);
});

const keyFrame = () => document.querySelector(".private.simulated iframe");
gesturesByKeyboard((gesture) => keyFrame()?.contentWindow.postMessage(gesture), keyFrame);

follow("/live", () => {
  showPrivateSeats();
  showSwitches();
  tellNews();
});
