// The sound of one's turn.

import { prefs } from "../common/prefs.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the page has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!prefs.sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

export function chime() {
  if (!prefs.sound || !audio) return;
  navigator.vibrate?.(60);
  for (const [at, pitch] of [660, 880].entries()) {
    const start = audio.currentTime + at * 0.12;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
