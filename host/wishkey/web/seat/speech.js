// "Pictures and voice": the page says what it asks, and whatever is tapped.
import { hasVoice, hush, speak, wakeVoice } from "../parts/voice.js";

const isOn = () => document.getElementById("speech")?.getAttribute("aria-pressed") === "true";
const wordsOf = (element) => element.dataset.say || element.textContent.trim();
let said = [];
let voicelessAt; // the question during which the page says that it has no voice

/** Return what there is to say: the question, the news, and the button that goes on. */
function lines() {
  const dialog = document.querySelector("dialog[open]");
  const parts = [...(dialog?.querySelectorAll("h2, p") ?? document.querySelectorAll("#prompt :is(h1, p), #seat [data-say]"))];
  const onward = dialog?.querySelector(".big") ?? document.querySelector("#seat :is(#moves, .send, .reached) button.big:not([hidden], .waiting *)");
  const press = onward && document.getElementById("seat").dataset.press.replace("{label}", onward.textContent.trim());
  return [...parts.map(wordsOf), press].filter(Boolean);
}

export const say = (text) => isOn() && text && speak(text);

/** Say what has not been said yet. Call it whenever the page has changed. */
export function sayNews() {
  const { ask } = document.getElementById("seat").dataset;
  voicelessAt = isOn() && !hasVoice() ? (voicelessAt ?? ask) : undefined;
  if (voicelessAt && voicelessAt !== ask) voicelessAt = "earlier";
  document.documentElement.classList.toggle("voiceless", voicelessAt === ask);
  if (document.querySelector(".revealing")) return void (said = []); // the finale has the voice
  const now = isOn() && hasVoice() && !document.querySelector(".covered") ? lines() : [];
  if (said.length && now[0] !== said[0]) hush();
  for (const line of now) if (now[0] !== said[0] || !said.includes(line)) speak(line);
  said = now;
}

window.speechSynthesis?.addEventListener?.("voiceschanged", sayNews);
document.addEventListener("close", sayNews, true);
// A page may not speak before its first tap, so the question can always be asked for again.
document.addEventListener("click", ({ target }) => {
  if (isOn() || target.closest("#speech")) wakeVoice();
  if (!isOn()) return;
  const button = target.closest(".labels button, .fan button");
  const label = button?.title || button?.getAttribute("aria-label");
  const wish = target.closest(".card, .news, .diary-page li")?.querySelector(".wish")?.textContent;
  if (target.closest("#prompt")) said = (hush(), []);
  else if (label ?? wish) hush(), speak(label ?? wish);
  sayNews();
});
