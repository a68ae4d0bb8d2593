// Playing a reveal to its end. What is new in it comes in the order of its `data-cue`, and what is
// marked `afterwards` comes last. The game does not wait for this: only the drawing of it does.
import { takeNews, tell } from "../sound/announce.js";
import { hush } from "../../parts/voice.js";

const LONGEST_SPEECH_MS = 15_000; // a voice can stop without saying so

const tableIn = (root) => root.querySelector("#table").dataset;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let shown = tableIn(document).reveal; // a page opened in mid-reveal has missed it
let isPlaying = false;
let hurry = () => {};
const held = []; // drawings that wait for the reveal's end

/** Draw at once, unless that would cut a reveal short. */
export function pace(model, draw) {
  const { reveal } = tableIn(model);
  if (!isPlaying || (reveal === shown && !held.length)) return draw(model);
  // Only the newest is needed, but a reveal that someone has pressed past is still played.
  if ([undefined, reveal].includes(held.at(-1)?.reveal)) held.pop();
  held.push({ reveal, draw: () => draw(model) });
  hurry();
}

/** Call after each drawing. */
export function present() {
  const { reveal, revealMs } = tableIn(document);
  const [news, before] = [takeNews(), shown];
  shown = reveal;
  if (before && before !== reveal) hush();
  const lastsMs = window.revealMs ?? Number(revealMs); // scripted players set it to 0
  if (reveal && reveal !== before && lastsMs) play(news, lastsMs);
  else for (const element of news) tell(element.dataset);
}

/** Send a gift's stars to its giver's diary. */
function flyStars(giver) {
  const [stars, diary] = [giver.querySelector(".stars"), document.querySelector(`#player-${giver.dataset.seat} .so-far`)];
  if (!diary || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  // The giver is still growing, so its place is taken from the list item round it.
  const [from, to] = [giver.parentElement.getBoundingClientRect(), diary.getBoundingClientRect()];
  const [x, y] = [to.x - from.x - stars.offsetLeft - stars.offsetWidth / 3, to.y - from.y - giver.offsetTop - stars.offsetTop];
  const flight = [{ transform: "scale(.5)" }, { opacity: 1, transform: "translateY(-1em) scale(1.4)", offset: 0.3 }, { opacity: 1, offset: 0.9 }, { transform: `translate(${x}px, ${y}px) scale(.4)` }];
  stars.animate(flight, { delay: 450, duration: 800, easing: "ease-in-out" });
}

async function play(news, lastsMs) {
  const cued = news.filter(({ dataset }) => dataset.cue);
  const cues = [...new Set(cued.map(({ dataset }) => Number(dataset.cue)))].sort((a, b) => a - b);
  const hurried = new Promise((resolve) => (hurry = () => (hush(), resolve())));
  const focused = document.activeElement;
  isPlaying = document.body.classList.toggle("revealing", true);
  for (const element of cued) element.toggleAttribute("data-due", true);

  let dueAt = performance.now();
  for (const cue of cues) {
    const now = cued.filter(({ dataset }) => Number(dataset.cue) === cue);
    for (const element of now) element.removeAttribute("data-due");
    for (const giver of now.filter((element) => element.matches(".giver"))) flyStars(giver);
    const speeches = now.map((element) => tell(element.dataset, !held.length)).filter(Boolean);
    dueAt += lastsMs / cues.length;
    // The picture waits for the voice, for as long as everyone else does.
    if (speeches.length) {
      await Promise.race([Promise.all(speeches), hurried, pause(LONGEST_SPEECH_MS)]);
      dueAt = Math.max(dueAt, performance.now());
    }
    await pause(dueAt - performance.now());
  }

  document.body.classList.remove("revealing");
  if (document.activeElement === document.body) focused.focus({ preventScroll: true }); // hiding "Go on" took it
  for (const element of news) if (!element.dataset.cue) tell(element.dataset, !held.length);
  if (held.length) await pause(lastsMs / 4); // for the stars and guesses, which have only now come
  isPlaying = false;
  while (held.length && !isPlaying) held.shift().draw();
}
