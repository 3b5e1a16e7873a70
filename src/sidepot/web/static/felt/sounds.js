// The sounds of cards, of chips and of one's turn.

import { prefs } from "../common/prefs.js";
import { rustle, tone } from "../common/sound.js";
import { FLIGHT, timesOf } from "./timing.js";

/** @param {number} at */
const flick = (at) => rustle(2400 + 900 * Math.random(), { at, length: 70, volume: 0.09 });

/** Chips that fall on one another. @param {number} from @param {number} count */
function clatter(from, count) {
  for (let chip = 0; chip < count; chip++) {
    const [at, pitch] = [from + chip * 42 + 14 * Math.random(), 3200 + 1400 * Math.random()];
    rustle(pitch, { at, length: 35, volume: 0.22 }, 6);
    tone(pitch, { at, length: 45, volume: 0.015 });
  }
}

/** @param {number} at */
function knock(at) {
  tone(190, { at, length: 80, volume: 0.09 });
  rustle(700, { at, length: 45, volume: 0.2 }, 2);
}

/** @param {number[]} pitches @param {number} from @param {number} gap */
function notes(pitches, from, gap) {
  for (const [at, pitch] of pitches.entries()) {
    tone(pitch, { at: from + at * gap, length: 700, volume: 0.04 });
  }
}

/** @param {import("./changes.js").Changes} changes @param {number | null} mine */
export function sound(changes, mine) {
  if (!prefs.tableSounds) return;
  const times = timesOf(changes);
  for (let at = 0; at < 2 * changes.dealt.length; at += changes.dealt.length > 5 ? 2 : 1) {
    flick(times.hole(at));
  }
  for (const at of changes.board.keys()) flick(times.board(at) + 150);
  if (changes.shown.length) flick(0);
  if (changes.folded.length) rustle(1300, { length: 240, volume: 0.07 });
  if (changes.checked.length) [0, 130].forEach(knock);
  if (changes.paid.length) clatter(FLIGHT / 2, changes.allIn.length ? 8 : 3);
  if (changes.allIn.length) notes([147, 220, 294], 0, 110);
  if (changes.swept.length) clatter(times.sweep + FLIGHT / 2, 4);
  for (const at of changes.won.keys()) clatter(times.pay(at) + FLIGHT, 6);
  const first = changes.won.findIndex(({ winners }) => mine !== null && winners.includes(mine));
  if (first >= 0) notes([523, 659, 784], times.pay(first) + FLIGHT, 90);
}

/** The sound of one's turn. The others are quieter. */
export function chime() {
  if (prefs.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  for (const [at, pitch] of [660, 880].entries()) {
    tone(pitch, { at: at * 120, length: 400, volume: 0.12 });
  }
}
