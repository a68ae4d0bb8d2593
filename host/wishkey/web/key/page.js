// The key on screen. It only shows pixels and sends gestures; the firmware runs on the laptop.
import { coverOnNewSecret } from "../parts/cover.js";
import { gesturesByKeyboard, pushSwitch, turnByDragging, turnByWheel } from "../parts/dial.js";
import { connect } from "../framework/socket.js";
import { localStore } from "../framework/storage.js";
import { buzz, wakeBuzzer } from "./buzzer.js";
import { showOled, showRound } from "./screens.js";

const DIAL = "m5dial";
const key = document.querySelector(".key");
const knob = document.getElementById("knob");
const heading = document.getElementById("whose");
const canvas = key.querySelector("canvas");
const chooser = document.getElementById("model");
heading.classList.toggle("unseen", Boolean(window.frameElement)); // the page round it says whose it is

let isFirst = true; // message from this run of the laptop, which does not remember the model
document.addEventListener("disconnected", () => (isFirst = true));

const sendFields = connect(`${key.dataset.address}/live`, (message) => {
  const { model, pixels, sound, words, language, whose, secret, opener } = JSON.parse(message);
  if (language !== document.documentElement.lang) return location.reload();
  document.title = `${whose} · wishkey`;
  heading.textContent = whose;
  coverOnNewSecret(secret, opener);
  if (isFirst && localStore.get("key-model") === DIAL) sendFields({ model: DIAL });
  isFirst = false;
  key.classList.toggle("m5dial", model === DIAL);
  chooser.setAttribute("aria-pressed", model === DIAL);
  (model === DIAL ? showRound : showOled)(canvas, pixels);
  buzz(...sound);
  document.getElementById("words").textContent = words.join("\n");
});

let position = 0;
function send(gesture) {
  position += gesture.clicks ?? 0;
  knob.style.setProperty("--clicks", position);
  sendFields(gesture);
  if (key.matches(".m5dial")) wakeBuzzer();
}

chooser.addEventListener("click", () => {
  const model = key.matches(".m5dial") ? "pico" : DIAL;
  localStore.set("key-model", model);
  sendFields({ model });
});

const push = pushSwitch(send);
function turn(clicks) {
  push.cancel();
  send({ gesture: "turn", clicks });
}

turnByWheel(key, turn);
turnByDragging(knob, 30, turn);
knob.addEventListener("pointerdown", push.down);
knob.addEventListener("pointerup", push.up);
knob.addEventListener("pointercancel", push.cancel);
knob.addEventListener("contextmenu", (event) => event.preventDefault());
knob.addEventListener("click", (event) => event.detail || send({ gesture: "press" })); // by keyboard
document.getElementById("hold").addEventListener("click", () => send({ gesture: "hold" }));
for (const arrow of key.querySelectorAll("[data-clicks]")) {
  arrow.addEventListener("click", () => turn(Number(arrow.dataset.clicks)));
}
gesturesByKeyboard(send, () => !document.documentElement.matches(".covered"));
// Beside the table, the table's page passes on what is typed there.
addEventListener("gesture", (event) => send(event.detail));
