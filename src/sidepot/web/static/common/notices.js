// Telling the player what happened. A notice is both shown and spoken.
//
// Whatever fails throws a Refusal. A form shows it beside its fields; any other ends up here, so
// no failure can pass without a word.

import { h, redraw } from "./dom.js";
import { say, t } from "./words.js";

export class Refusal extends Error {
  /** @param {string} text @param {string} [code] @param {string} [field] The input at fault. */
  constructor(text, code = "", field = "") {
    super(text);
    this.code = code;
    this.field = field;
  }

  /** @param {{ text: Said, code: string, field?: string }} refused */
  static from({ text, code, field }) {
    return new Refusal(say(text), code, field);
  }
}

/** @type {{ key: number, text: string, look: string } | null} */
let shown = null;
/** @type {Tag[]} */
let spoken = [];
let count = 0;

/** @param {string} text @param {"warning" | "news" | "rule"} [look] Only news may be cut short. */
export function notify(text, look = "warning") {
  // A warning is an alert, which is spoken at once.
  if (look !== "warning") announce(text);
  // News is in the log too, so it never takes the place of anything else.
  if (look === "news" && shown && shown.look !== "news") return;
  const notice = { key: ++count, text, look };
  shown = notice;
  redraw();
  const readingTime = Math.min(9000, 3000 + 40 * text.length);
  setTimeout(() => {
    if (shown === notice) shown = null;
    redraw();
  }, readingTime);
}

/** Only for what the eye already has on the page, such as a move on the felt. @param {string} text */
export function announce(text) {
  spoken = [...spoken.slice(-11), h("p", { key: ++count }, text)];
  redraw();
}

export const noticeBoard = () => [
  shown &&
    h(
      "div",
      {
        key: shown.key,
        class: `toast ${shown.look}`,
        ...(shown.look === "warning" ? { role: "alert" } : { "aria-hidden": true }),
      },
      h("span", {}, shown.text),
    ),
  h("div", { class: "unseen", "aria-live": "polite", id: "announcer" }, spoken),
];

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) {
    event.preventDefault();
    notify(event.reason.message);
  } else notify(t("The page has failed. Reload it."));
});
