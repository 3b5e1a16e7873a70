// Getting a player's attention: a toast, a screen reader's voice, and the turn alert.

import { h } from "./dom.js";
import { prefs } from "./prefs.js";

/** An open dialog makes all else inert, and covers it. */
export const front = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

/** @param {string} text @param {string} [look] */
export function toast(text, look = "warning") {
  document.querySelector(".toast")?.remove();
  const role = look === "warning" ? "alert" : "status";
  const note = h("div", { class: `toast ${look}`, role }, h("span", {}, text));
  front().append(note);
  setTimeout(() => note.remove(), 4000);
}

export const announcer = h("div", { class: "unseen", "aria-live": "polite", id: "announcer" });

/** @param {string} text */
export function announce(text) {
  announcer.append(h("p", {}, text));
  while (announcer.children.length > 12) announcer.firstElementChild?.remove();
}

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
