// The finale: each award in turn, and then the podium from its lowest step. The game has ended
// already, so this holds nothing up. Whatever is marked `afterwards` waits for its end.
import { hush } from "./voice.js";

const AWARD_MS = 5000;
const STEP_MS = 1400;
const LONGEST_SPEECH_MS = 15_000; // a voice can stop without saying so

const all = (selector) => [...document.querySelectorAll(selector)];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const refit = () => dispatchEvent(new Event("resize")); // what is on the page has changed

let shown = document.getElementById("podium"); // a page opened after the end has missed it
let playing = null;

function stop(onEnd) {
  playing = null;
  hush();
  document.body.classList.remove("revealing", "awarding");
  for (const part of all("#ending [data-due]")) part.removeAttribute("data-due");
  refit();
  onEnd?.();
}

async function play(tell, onEnd, isFirst) {
  const mine = (playing = { isFirst });
  hush();
  const [awards, steps] = [all("#awards li"), all("#podium li")];
  document.body.classList.add("revealing", "awarding");
  for (const step of steps) step.toggleAttribute("data-due", true);
  for (const award of awards) {
    for (const other of awards) other.toggleAttribute("data-due", other !== award);
    refit();
    const speech = tell({ sound: "award", speak: award.dataset.award });
    await Promise.all([pause(window.revealMs ?? AWARD_MS), Promise.race([speech, pause(LONGEST_SPEECH_MS)])]);
    if (playing !== mine) return;
  }
  for (const award of awards) award.removeAttribute("data-due");
  document.body.classList.remove("awarding");
  refit();
  for (const place of new Set(steps.map(({ dataset }) => dataset.place).reverse())) {
    await pause(window.revealMs ?? STEP_MS);
    if (playing !== mine) return;
    for (const step of steps) if (step.dataset.place === place) step.removeAttribute("data-due");
    tell({ sound: place === "1" ? "win" : "join" });
  }
  stop(onEnd);
}

/** Say whether this page is going to play a finale, or is playing it for the first time. */
export const isFinaleAhead = () => window.revealMs !== 0 && (!shown || Boolean(playing?.isFirst));

/** Return what to call after each drawing. `tell` is given each moment's sound and words, and `onEnd` is called when the winner is shown. */
export function followFinale(tell, onEnd) {
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#skip")) stop(onEnd);
    if (target.closest("#encore")) play(tell, onEnd);
  });
  return () => {
    const podium = document.getElementById("podium");
    if (podium === shown) return;
    shown = podium;
    if (playing) stop();
    if (podium && window.revealMs !== 0) play(tell, onEnd, true); // scripted players set it to 0
  };
}
