// Reading aloud and chimes. Only voices on the device are used, so no wish leaves it.

const SAME_LANGUAGE = { no: "nb" };

function voice() {
  return window.speechSynthesis?.getVoices().find(({ lang, localService }) => {
    const language = lang.split(/[-_]/)[0];
    return localService && (SAME_LANGUAGE[language] ?? language) === document.documentElement.lang;
  });
}
voice(); // browsers load their voices on first being asked

export const hasVoice = () => Boolean(voice());

export function speak(text) {
  if (!hasVoice()) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice();
  utterance.rate = 0.9;
  speechSynthesis.speak(utterance);
}

const NOTES_HZ = [523, 659, 784, 1047, 1319];
let audio;

/** Play a rising run of notes, one for each star. */
export function chime(notes) {
  audio ??= new AudioContext();
  NOTES_HZ.slice(0, notes).forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}
