// A seat's touch page: labelling wishes, and turning the dial.
import { coverOnNewSecret } from "../parts/cover.js";
import { ARROWS, turnByDragging, turnByWheel } from "../parts/dial.js";
import { follow } from "../framework/live.js";
import { post } from "../framework/posting.js";
import { sessionStore } from "../framework/storage.js";
import { toast } from "../framework/toast.js";
import { hasVoice, hush, speak } from "../parts/voice.js";

function without(set, labels) {
  const left = [...set];
  for (const label of labels) if (left.includes(label)) left.splice(left.indexOf(label), 1);
  return left;
}

/** Give or rank. `picks` has [wish, label] in the order tapped, and survives a reload and a change of mind. */
function setUpChoosing(form) {
  const giving = form.dataset.kind === "give";
  const sets = JSON.parse(form.dataset.sets); // of receivers, or of stars
  const choices = [...form.querySelectorAll(".choice")];
  // By the seat's own address, since players who pass the laptop round share this storage.
  const saved = JSON.parse(sessionStore.get(form.dataset.to) ?? "{}");
  let picks = saved.about === form.dataset.about ? saved.picks : [];

  const labelOf = (wish) => picks.find(([picked]) => picked === wish)?.[1];
  /** Return the legal sets of labels that hold all of these. */
  const fits = (labels) => sets.filter((set) => without(set, labels).length === set.length - labels.length);

  function show() {
    choices.forEach((choice, wish) => {
      for (const button of choice.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", labelOf(wish) === Number(button.value));
      }
    });
    const labels = picks.map(([, label]) => label);
    const name = (label) => choices[0].querySelector(`[value="${label}"]`).textContent;
    const ways = fits(labels).map((set) => without(set, labels).map(name));
    const missing = ways[0].map((_, index) => [...new Set(ways.map((way) => way[index]))].join("/"));
    const left = form.querySelector(".left");
    left.textContent = missing.length ? `${left.dataset.lead} ${missing.join(", ")}` : "";
    const button = form.querySelector(".send button");
    button.hidden = button.disabled = missing.length > 0;
    sessionStore.set(form.dataset.to, JSON.stringify({ about: form.dataset.about, picks }));
  }

  function tap(wish, label) {
    const wasPicked = labelOf(wish) === label;
    picks = picks.filter(([picked]) => picked !== wish);
    if (wasPicked) return;
    // With no room left for the label, the oldest pick that is in its way gives up its own.
    const hasRoom = (kept) => fits([...kept.map(([, each]) => each), label]).length > 0;
    if (!hasRoom(picks)) {
      const oldest = picks.find((pick) => hasRoom(picks.filter((other) => other !== pick)));
      picks = picks.filter((pick) => pick !== oldest);
    }
    picks.push([wish, label]);
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches(".labels button")) {
      tap(choices.indexOf(button.closest(".choice")), Number(button.value));
      show();
    } else if (button?.matches("[data-read]")) {
      if (!hasVoice()) toast(button.dataset.noVoice);
      hush();
      for (const wish of form.querySelectorAll(".wish")) speak(wish.textContent);
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const byLabel = [...picks].sort((one, other) => one[1] - other[1]); // as the receivers are
    const facts = giving ? { cards: byLabel.map(([wish]) => wish) } : { stars: choices.map((_, wish) => labelOf(wish)) };
    post(form.dataset.to, { do: form.dataset.kind, turn: form.closest("main").dataset.turn, ...facts }, form);
  });
  show();
}

function setUpDial(form) {
  const dial = form.querySelector(".dial");
  const [start, size] = [Number(form.dataset.start), Number(form.dataset.size)];
  const wrapped = (number) => ((number % size) + size) % size;
  let turned = 0;

  function turn(clicks) {
    turned += clicks;
    const counter = wrapped(start + turned);
    form.elements.points.value = wrapped(turned);
    dial.setAttribute("aria-valuenow", counter);
    dial.querySelector("text").textContent = counter;
    dial.querySelector(".pointer").style.setProperty("--count", start + turned);
    send({ counter });
  }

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
  setTimeout(() => element.classList.remove("waiting"), Number(element.dataset.after));
}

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
  if (ask === asked) return;
  asked = ask;
  scrollTo(0, 0);
  // The control that had the focus has gone, so start the keyboard from the new question.
  if (document.hasFocus() && document.activeElement === document.body) document.getElementById("prompt").focus();
});
