// A seat's touch page: following the game, and turning the dial.
import { coverOnNewSecret } from "../parts/cover.js";
import { ARROWS, turnByDragging, turnByWheel } from "../parts/dial.js";
import { followFinale } from "../parts/finale.js";
import { follow } from "../framework/live.js";
import { setUpChoosing } from "./hand.js";
import { say, sayNews } from "./speech.js";

let counted = {}; // the dial's clicks by the form's fields, since a change of language makes it anew

function setUpDial(form) {
  const dial = form.querySelector(".dial");
  const [start, size] = [Number(form.dataset.start), Number(form.dataset.size)];
  const wrapped = (number) => ((number % size) + size) % size;
  let turned = 0;

  function turn(clicks) {
    turned += clicks;
    counted = { [form.dataset.fields]: turned };
    const counter = wrapped(start + turned);
    form.elements.points.value = wrapped(turned);
    dial.setAttribute("aria-valuenow", counter);
    dial.querySelector("text").textContent = counter;
    dial.querySelector(".pointer").style.setProperty("--count", start + turned);
    form.classList.toggle("reached", wrapped(turned) === Number(form.dataset.points));
    form.classList.toggle("past", turned > Number(form.dataset.points));
    send({ counter });
    sayNews();
  }

  if (counted[form.dataset.fields]) turn(counted[form.dataset.fields]);
  turnByDragging(dial, 360 / size, turn);
  turnByWheel(dial, turn);
  dial.addEventListener("keydown", (event) => {
    const clicks = { ...ARROWS, ArrowUp: 1, ArrowDown: -1 }[event.key]; // as on any slider
    if (clicks) turn(clicks);
    else if (event.key === "Enter") form.querySelector(".big").click();
    else return;
    event.preventDefault();
  });
  for (const arrow of form.querySelectorAll("[data-clicks]")) arrow.addEventListener("click", () => turn(Number(arrow.dataset.clicks)));
}

/** Let the givers appear on the table before anyone is offered a way on. */
function showLater(element) {
  if (window.settleMs === 0) return;
  element.classList.add("waiting");
  setTimeout(() => {
    element.classList.remove("waiting");
    sayNews();
  }, Number(element.dataset.after));
}

const playFinale = followFinale(({ speak }) => say(speak), sayNews);
const setUp = new WeakSet();
let asked = document.getElementById("seat").dataset.ask;

const send = follow(`${document.getElementById("live").dataset.address}/live`, () => {
  for (const [selector, prepare] of [[".choose", setUpChoosing], [".count", setUpDial], ["[data-after]", showLater]]) {
    const element = document.querySelector(selector);
    if (element && !setUp.has(element)) prepare(element);
    if (element) setUp.add(element);
  }
  const { ask, secret, opener } = document.getElementById("seat").dataset;
  coverOnNewSecret(secret, opener);
  playFinale();
  sayNews();
  if (ask === asked) return;
  asked = ask;
  scrollTo(0, 0);
  // The control that had the focus has gone, so start the keyboard from the new question.
  if (document.hasFocus() && document.activeElement === document.body) document.getElementById("prompt").focus();
});
