// Reading aloud. Only voices on the device are used, so no wish leaves it.

const SAME_LANGUAGE = { no: "nb" };
// Apple lists its joke and robot voices among the rest, and often first.
const ODD_VOICE = /com\.apple\.(speech\.synthesis\.voice|eloquence)/;

function voice() {
  const usable = (window.speechSynthesis?.getVoices() ?? []).filter(({ lang, localService }) => {
    const language = lang.split(/[-_]/)[0];
    return localService && (SAME_LANGUAGE[language] ?? language) === document.documentElement.lang;
  });
  const plain = usable.filter(({ voiceURI }) => !ODD_VOICE.test(voiceURI));
  return plain.find((one) => one.default) ?? plain[0] ?? usable[0];
}
voice(); // browsers load their voices on first being asked

export const hasVoice = () => Boolean(voice());

/** Returns a promise for when it has been said, or hushed. */
export function speak(text) {
  if (!hasVoice()) return Promise.resolve();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice();
  utterance.lang = utterance.voice.lang;
  utterance.rate = 0.9;
  if (speechSynthesis.paused) speechSynthesis.resume(); // as an interruption can leave it
  return new Promise((resolve) => {
    utterance.onend = utterance.onerror = resolve;
    speechSynthesis.speak(utterance);
  });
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
