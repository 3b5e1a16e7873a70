// Each pot's sentence. A tap on one shows the five cards that won it.

import { REPEATS } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { say } from "../common/words.js";

const READING_TIME = 4500;

export class Verdicts {
  /** The chosen one. */
  pot = 0;
  timer = 0;
  isScrollDue = false;

  /** For a new result. With `pots`, it goes through them in turn until the reader takes over. */
  restart(pots = 0) {
    this.choose(0);
    this.tour(pots);
  }

  /** @param {number} pots */
  tour(pots) {
    if (this.pot + 1 >= pots) return;
    this.timer = setTimeout(() => {
      this.choose(this.pot + 1);
      this.tour(pots);
      redraw();
    }, READING_TIME);
  }

  /** @param {number} pot */
  choose(pot) {
    clearTimeout(this.timer);
    this.isScrollDue = pot !== this.pot;
    this.pot = pot;
  }

  /** @param {Verdict[]} verdicts */
  view(verdicts) {
    const buttons = verdicts.map((verdict, pot) => {
      const text = say(verdict.reason);
      // "Main pot, 900:", "Side pot 1 (600):" or "Pot (100)".
      const heading = text.match(/^[^:)]*\)?:?/)?.[0].length;
      return h(
        "button",
        {
          type: "button",
          class: "verdict",
          "aria-pressed": pot === this.pot,
          onclick: () => this.choose(pot),
          ...REPEATS,
        },
        h("b", {}, text.slice(0, heading)),
        text.slice(heading),
      );
    });
    /** @param {Element} list */
    const drawn = (list) => {
      if (this.isScrollDue) list.children[this.pot]?.scrollIntoView({ block: "nearest" });
      this.isScrollDue = false;
    };
    const stop = () => clearTimeout(this.timer);
    const reading = { onpointerdown: stop, onwheel: stop, onfocusin: stop };
    return h("div", { class: "verdicts", key: "verdicts", drawn, ...reading }, buttons);
  }
}
