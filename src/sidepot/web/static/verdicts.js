// Each pot's sentence. A tap on one shows the five cards that won it.

import { h } from "./dom.js";
import { say } from "./words.js";

const READING_TIME = 4500;

/**
 * @param {Verdict[]} verdicts @param {(pot: number) => void} choose
 * @param {boolean} [tours] Go through the pots in turn, until the reader takes over.
 */
export function verdictList(verdicts, choose, tours = false) {
  /** @type {(pot: number) => void} */
  const select = (pot) => {
    for (const [at, each] of buttons.entries()) each.ariaPressed = String(at === pot);
    choose(pot);
  };
  const buttons = verdicts.map((verdict, pot) => {
    const text = say(verdict.reason);
    const heading = text.indexOf(":") + 1;
    return h(
      "button",
      { type: "button", class: "verdict", onclick: () => select(pot) },
      h("b", {}, text.slice(0, heading)),
      text.slice(heading),
    );
  });
  const list = h("div", { class: "verdicts" }, ...buttons);
  let isLeading = tours;
  for (const touch of ["pointerdown", "wheel", "focusin"]) {
    list.addEventListener(
      touch,
      () => {
        isLeading = false;
      },
      { passive: true },
    );
  }
  /** @param {number} pot */
  const visit = (pot) => {
    if (!isLeading || !list.isConnected || pot === buttons.length) return;
    select(pot);
    buttons[pot].scrollIntoView({ block: "nearest" });
    setTimeout(visit, READING_TIME, pot + 1);
  };
  select(0);
  setTimeout(visit, READING_TIME, 1);
  return list;
}
