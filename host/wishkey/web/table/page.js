// The table page: following the game, covering private seats, and saying what happens.
import { gesturesByKeyboard } from "../parts/dial.js";
import { followFinale, isFinaleAhead } from "../parts/finale.js";
import { follow } from "../framework/live.js";
import { request } from "../framework/request.js";
import "./dialogs/claims.js";
import { pace, present } from "./game/reveal.js";
import { fit, stayAwakeInGame } from "./screen.js";
import { tell } from "./sound/announce.js";
import { showSwitches, wakeOnGestures } from "./switches.js";
import { toast, words } from "../framework/toast.js";

const all = (selector) => [...document.querySelectorAll(selector)];

const OPEN = { "key-open": ".simulated", "hand-open": '.screen:not([data-secret=""])', "playing-alone": "[data-alone] .screen" };
let uncovered = null; // a seat, and which secret it had when it was opened

function showPrivateSeats() {
  for (const seat of all(".private")) {
    const { seat: id, address, title } = seat.dataset;
    const isOpen = "alone" in seat.parentElement.dataset || uncovered?.id === id;
    const holder = seat.querySelector(".frame");
    if (!isOpen) holder.replaceChildren();
    else if (holder.firstChild?.getAttribute("src") !== address) {
      const frame = Object.assign(document.createElement("iframe"), { src: address, title });
      frame.addEventListener("load", () => frame.contentDocument && wakeOnGestures(frame.contentWindow));
      holder.replaceChildren(frame);
    } else if (holder.firstChild.title !== title) holder.firstChild.title = title;
  }
  // Classes, since `:has()` on the whole table would restyle it at every drawing.
  for (const [name, selector] of Object.entries(OPEN)) document.body.classList.toggle(name, Boolean(document.querySelector(`${selector} iframe`)));
}

function cover() {
  uncovered = null;
  showPrivateSeats();
}
document.addEventListener("disconnected", cover); // whoever starts wishkey again may be someone else

/** Cover a seat when its secret is sent, and before its next one is seen. */
function coverOnNewSecret(model) {
  if (uncovered?.secret !== model.getElementById(`here-${uncovered?.id}`)?.dataset.secret) cover();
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

/** Take the keyboard to the seat that is open here, if one is. */
const focusOpenSeat = () => document.querySelector(".private iframe")?.closest(".private").focus({ preventScroll: true });

function uncover({ target }) {
  const id = target.closest("[data-uncover]")?.dataset.uncover;
  if (id === undefined) return;
  uncovered = { id, secret: document.getElementById(`here-${id}`)?.dataset.secret };
  showPrivateSeats();
  fit();
  focusOpenSeat();
}

document.addEventListener("auxclick", (event) => event.button === 1 && event.target.closest("a") && uncover(event));
document.addEventListener("click", (event) => {
  uncover(event);
  const again = event.target.closest("button")?.dataset.again;
  if (again) showAgain(again);
});

const keyFrame = () => document.querySelector(".private.simulated iframe");
gesturesByKeyboard((gesture) => keyFrame()?.contentWindow.dispatchEvent(new CustomEvent("gesture", { detail: gesture })), keyFrame);

// Whoever has finished with a dialog or a box means the next press for the key.
function backToKey() {
  if (keyFrame() && !document.querySelector("dialog[open]")) focusOpenSeat();
}
document.addEventListener("close", backToKey, true);
document.addEventListener("submit", ({ target }) => target.matches("[data-on-change]:not(.entry)") && backToKey());

const playFinale = followFinale(tell, () => {
  tell({ speak: document.querySelector("h1").textContent });
  reportFinale();
});

function onDrawn() {
  showPrivateSeats();
  showSwitches();
  present();
  stayAwakeInGame();
  playFinale();
  fit();
}

const send = follow(document.getElementById("live").dataset.live, onDrawn, (model, draw) => {
  coverOnNewSecret(model); // at once, even if the drawing has to wait
  pace(model, draw);
});

// Keys keep the result to themselves until this page has shown it.
const reportFinale = () => send({ finale: isFinaleAhead() });
document.addEventListener("drawn", () => queueMicrotask(reportFinale)); // after `onDrawn`
