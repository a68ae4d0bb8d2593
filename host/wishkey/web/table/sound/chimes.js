// Chimes. A browser starts sound only for a gesture; Safari wants the start inside the gesture
// itself, and again after each interruption, such as sleep or a call.

const NOTES_HZ = [523, 659, 784, 1047, 1319];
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

/** Play a rising run of notes, one for each star. */
export function chime(notes) {
  if (!canChime()) return; // they would pile up, and all sound at the next click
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
