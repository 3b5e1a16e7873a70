// A sign of life while the reader waits for the server.

import { ask as askQuietly } from "../common/api.js";
import { h, redraw } from "../common/dom.js";
import { t } from "../common/words.js";

const SECOND = 1000;

/** @type {Set<{ seconds: number }>} */
const waits = new Set();

/** After a second, the page says that it is working. @template T @param {Promise<T>} answer */
export async function awaited(answer) {
  const wait = { seconds: 0 };
  const clock = setInterval(() => {
    wait.seconds++;
    redraw();
  }, SECOND);
  waits.add(wait);
  try {
    return await answer;
  } finally {
    clearInterval(clock);
    waits.delete(wait);
    if (wait.seconds) redraw();
  }
}

/** @param {string} path @param {object} [body] */
export const ask = (path, body) => awaited(askQuietly(path, body));

/** A screen reader is told once, and not at every second. */
export function waitingSign() {
  const seconds = Math.max(0, ...[...waits].map((wait) => wait.seconds));
  const clock = h("span", { "aria-hidden": true }, t("{seconds} s", { seconds }));
  /** Only a popover can lie over an open sheet. @param {HTMLElement} sign @param {boolean} isNew */
  const drawn = (sign, isNew) => isNew && sign.showPopover?.();
  const look = { class: "waiting-sign", role: "status", popover: "manual", drawn };
  return seconds > 0 && h("p", look, t("Working…"), clock);
}
