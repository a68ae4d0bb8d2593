// The Dial's buzzer. The firmware chooses the notes, each a pitch in Hz and a length in ms.

const GAP_MS = 15;
let audio;
let heard = null; // the number of the last sound

/** A browser starts sound only within a gesture. */
export function wakeBuzzer() {
  (audio ??= new AudioContext()).resume().catch(() => {});
}

export function buzz(number, notes) {
  const isNew = heard !== null && number > heard;
  heard = number;
  if (!isNew || audio?.state !== "running") return;
  let start = audio.currentTime;
  for (const [frequency, ms] of notes) {
    const tone = new OscillatorNode(audio, { type: "square", frequency });
    tone.connect(new GainNode(audio, { gain: 0.02 })).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ms / 1000);
    start += (ms + GAP_MS) / 1000;
  }
}
