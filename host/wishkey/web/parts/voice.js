// Reading aloud. Only voices on the device are used, so no wish leaves it.

const SAME_LANGUAGE = { no: "nb" };
// Apple lists its joke and robot voices among the rest, and often first.
const ODD_VOICE = /com\.apple\.(speech\.synthesis\.voice|eloquence)/;

function voice(wanted = document.documentElement.lang) {
  const usable = (window.speechSynthesis?.getVoices() ?? []).filter(({ lang, localService }) => {
    const language = lang.split(/[-_]/)[0];
    return localService && (SAME_LANGUAGE[language] ?? language) === wanted;
  });
  const plain = usable.filter(({ voiceURI }) => !ODD_VOICE.test(voiceURI));
  return plain.find((one) => one.default) ?? plain[0] ?? usable[0];
}
voice(); // browsers load their voices on first being asked

export const hasVoice = () => Boolean(voice());

/** Return a text's parts with their voices. A wish that the page marks as in another language has that one's. */
function voiced(text) {
  for (const { lang, textContent: wish } of document.querySelectorAll(`.wish[lang]:not([lang="${document.documentElement.lang}"])`)) {
    const at = text.indexOf(wish);
    if (at < 0 || !voice(lang)) continue;
    const parts = [[text.slice(0, at), voice()], [wish, voice(lang)], [text.slice(at + wish.length), voice()]];
    return parts.filter(([part]) => part === wish || /[\p{L}\p{N}]/u.test(part));
  }
  return [[text, voice()]];
}

function utter([text, voice]) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 });
  return new Promise((resolve) => {
    utterance.onend = utterance.onerror = resolve;
    speechSynthesis.speak(utterance);
  });
}

/** Returns a promise for when it has been said, or hushed. */
export function speak(text) {
  if (!hasVoice()) return Promise.resolve();
  if (speechSynthesis.paused) speechSynthesis.resume(); // as an interruption can leave it
  return Promise.all(voiced(text).map(utter));
}

/** Drop whatever is being said, or is stuck waiting to be. */
export function hush() {
  if (window.speechSynthesis?.speaking || window.speechSynthesis?.pending) speechSynthesis.cancel();
}

let isAwake = false;

/** Browsers let a page speak only once it has had a gesture. */
export const canSpeak = () => isAwake;

/** Call within a gesture. Safari may want the first words to be said inside one. */
export function wakeVoice() {
  if (!isAwake && navigator.vendor.startsWith("Apple")) speak("");
  isAwake = true;
}
