// "Pictures and voice": the page says what it asks, and whatever is tapped.
import { hasVoice, hush, speak } from "../parts/voice.js";

const isOn = () => document.getElementById("speech")?.getAttribute("aria-pressed") === "true";
const wordsOf = (element) => element.dataset.say || element.textContent.trim();
let said = [];

/** Return what there is to say: the question, the news, and the button that goes on. */
function lines() {
  const parts = [...document.querySelectorAll("#prompt :is(h1, p), #seat [data-say]")];
  const onward = document.querySelector("#seat :is(#moves, .send, .reached) button.big:not([hidden])");
  const press = onward && document.getElementById("seat").dataset.press.replace("{label}", onward.textContent.trim());
  return [...parts.map(wordsOf), press].filter(Boolean);
}

export const say = (text) => isOn() && text && speak(text);

/** Say what has not been said yet. Call it whenever the page has changed. */
export function sayNews() {
  document.documentElement.classList.toggle("voiceless", isOn() && !hasVoice());
  const now = isOn() && hasVoice() && !document.querySelector(".revealing, .covered") ? lines() : [];
  if (said.length && now[0] !== said[0]) hush();
  for (const line of now) if (now[0] !== said[0] || !said.includes(line)) speak(line);
  said = now;
}

window.speechSynthesis?.addEventListener?.("voiceschanged", sayNews);
// A page may not speak before its first tap, so the question can always be asked for again.
document.addEventListener("click", ({ target }) => {
  if (!isOn()) return;
  const label = target.closest(".labels button")?.getAttribute("aria-label");
  const wish = target.closest(".card, .news, .diary-page li")?.querySelector(".wish")?.textContent;
  if (target.closest("#prompt")) said = (hush(), []);
  else if (label ?? wish) hush(), speak(label ?? wish);
  sayNews();
});
