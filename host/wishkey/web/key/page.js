// The key on screen. It only shows pixels and sends gestures; the firmware runs on the laptop.
import { coverOnNewSecret } from "../parts/cover.js";
import { gesturesByKeyboard, pushSwitch, turnByDragging, turnByWheel } from "../parts/dial.js";
import { connect } from "../framework/socket.js";

const LIT = [205, 235, 255, 255];
const key = document.querySelector(".key");
const knob = document.getElementById("knob");
const heading = document.getElementById("whose");
const glass = key.querySelector("canvas").getContext("2d");
heading.classList.toggle("unseen", Boolean(window.frameElement)); // the page round it says whose it is

const sendFields = connect(`${key.dataset.address}/live`, (message) => {
  const { pixels, words, language, whose, secret, opener } = JSON.parse(message);
  if (language !== document.documentElement.lang) return location.reload();
  document.title = `${whose} · wishkey`;
  heading.textContent = whose;
  coverOnNewSecret(secret, opener);
  const bytes = atob(pixels);
  const image = glass.createImageData(128, 64);
  for (let y = 0; y < 64; y++) {
    for (let x = 0; x < 128; x++) {
      if ((bytes.charCodeAt((y >> 3) * 128 + x) >> (y & 7)) & 1) image.data.set(LIT, 4 * (y * 128 + x));
    }
  }
  glass.putImageData(image, 0, 0);
  document.getElementById("words").textContent = words.join("\n");
});

let position = 0;
function send(gesture) {
  position += gesture.clicks ?? 0;
  knob.style.setProperty("--clicks", position);
  sendFields(gesture);
}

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
