// Sounds. A browser starts sound only for a gesture; Safari wants the start inside the gesture
// itself, and again after each interruption, such as sleep or a call.

// Each is the seconds between its notes, and the notes in semitones above 523 Hz.
const SOUNDS = {
  join: [0.07, [0, 7]],
  deal: [0.05, [-12, -8, -5, -3, 0]],
  gift: [0.05, [7, 2, 12]],
  turn: [0.14, [4, 9]],
  stars1: [0.11, [0]],
  stars2: [0.11, [0, 4]],
  stars3: [0.11, [0, 4, 7]],
  stars4: [0.11, [0, 4, 7, 12]],
  points: [0.08, [-5, 0, 2, 4, 7]],
  award: [0.13, [-5, 0, 4, 12]],
  win: [0.15, [0, 0, 4, 7, 4, 7, 12, 16]],
  heart: [0.16, [4, 7]],
  laugh: [0.07, [9, 7, 9, 4]],
  gasp: [0.04, [-3, 9]],
};
const starting = new Set();
let audio;
let wasClicked = false; // since the sound last started or stopped

const canChime = () => audio?.state === "running";

/** Would a click help? On a laptop with no sound device, none does. */
export const chimesNeedClick = () => !canChime() && !wasClicked;

/** Try to start the sound, which works within a gesture. `onChange` hears it start and stop. */
export function wakeChimes(onChange, isClick) {
  if (!audio || audio.state === "closed") audio = new AudioContext();
  wasClicked ||= isClick;
  audio.onstatechange = () => {
    wasClicked = false;
    onChange();
  };
  if (!canChime()) audio.resume().catch(onChange);
}

export function chime(name) {
  if (!canChime()) return; // they would pile up, and all sound at the next click
  if (starting.has(name)) return; // seven bots give at once, which must be no louder than one
  starting.add(name);
  queueMicrotask(() => starting.delete(name));
  const [apart, notes] = SOUNDS[name];
  notes.forEach((note, index) => {
    const [start, frequency] = [audio.currentTime + index * apart, 523 * 2 ** (note / 12)];
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.13, start + 0.01).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}
