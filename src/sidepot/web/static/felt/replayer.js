// A finished hand, step by step. It knows nothing of tables, so any page can show one.

import { iconButton, REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { say, t } from "../common/words.js";
import { withSuits } from "./cards.js";
import { Felt } from "./felt.js";
import { Verdicts } from "./verdicts.js";

/** A line that ends in cards has no full stop. @param {string} line */
const sentence = (line) => (line.endsWith(".") ? line : `${line}.`);

/** It fills the box that it is put in. */
export class Replayer {
  felt = new Felt(t("Replay"), { isSilent: true });
  verdicts = new Verdicts();
  /** The step that is shown. */
  at = 0;

  /** @param {Replay} replay @param {Scene["amount"]} [amount] */
  constructor(replay, amount) {
    this.replay = replay;
    this.amount = amount;
  }

  /** @param {number} step */
  go(step) {
    const to = Math.max(0, Math.min(this.replay.steps.length - 1, step));
    if (to !== this.at + 1) this.felt.cut();
    this.at = to;
    this.verdicts.restart();
  }

  /** The arrows step through it. @param {string} key */
  press(key) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) this.go(this.at + by);
  }

  /** @param {Child} [note] What the page has to add to this step. */
  view(note) {
    const { replay, at } = this;
    const { hand, lines, chances } = replay.steps[at];
    const seats = Array.from({ length: replay.seats }, (_, index) => {
      const player = hand.players.find((each) => each.seat === index);
      return player
        ? { name: player.name, stack: player.stack, dealt_in: true, online: true }
        : null;
    });
    const { number, button, seat: mine } = replay;
    const scene = { number, seats, button, hand, chances, mine, amount: this.amount };
    const pots = hand.verdicts?.map((verdict) => verdict.reason.en) ?? [];
    const told = lines.filter((line) => !pots.includes(line.en)).map(say);
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key, target }) => target instanceof HTMLInputElement || this.press(key);
    return h(
      "div",
      { class: "replayer", tabindex: -1, autofocus: true, onkeydown },
      this.felt.view({ ...scene, outcome: this.verdicts.chosen(hand.verdicts) }),
      h(
        "div",
        { class: "caption", "aria-live": "polite" },
        hand.verdicts && this.verdicts.view(hand.verdicts),
        h("p", {}, withSuits(told.map(sentence).join(" "))),
        note,
      ),
      this.stepper(),
    );
  }

  stepper() {
    const { at } = this;
    const last = this.replay.steps.length - 1;
    /** @param {import("../common/icons.js").Icon} name @param {string} label @param {number} to */
    const step = (name, label, to) => iconButton(name, label, () => this.go(to), "", REPEATS);
    return h(
      "div",
      { class: "stepper" },
      step("first", t("To the start"), 0),
      step("back", t("Previous step"), at - 1),
      h("input", {
        type: "range",
        max: last,
        value: at,
        style: { "--filled": `${(100 * at) / last}%` },
        "aria-label": t("Step"),
        oninput: (/** @type {any} */ event) => this.go(event.target.valueAsNumber),
      }),
      step("forward", t("Next step"), at + 1),
      step("last", t("To the end"), last),
    );
  }
}
