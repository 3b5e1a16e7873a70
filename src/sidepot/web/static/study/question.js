// A decision that is put to the reader, in the trainer or a drill, and the verdict on the answer.

import { button, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, say, t } from "../common/words.js";
import { withSuits } from "../felt/cards.js";
import { Replayer } from "../felt/replayer.js";
import { coloursOf } from "../review/figures.js";
import { grade } from "../review/panel.js";
import { nameOf } from "./library.js";
import { inUnits } from "./terms.js";

/** At the decision that is asked about. @param {Pick<Drill, "replay" | "money">} question */
export function replayerAt({ replay, money }) {
  const replayer = new Replayer(replay, inUnits(money));
  replayer.go(Number.POSITIVE_INFINITY);
  return replayer;
}

/**
 * @param {Replayer} replayer @param {Pick<Drill, "facts" | "options">} question
 * @param {(option: number) => unknown} answer @param {Child} note
 */
export function asking(replayer, { facts, options }, answer, note) {
  const colours = coloursOf(options);
  const buttons = options.map(({ label }, place) =>
    h(
      "button",
      {
        type: "button",
        class: "button",
        style: { background: colours[place] },
        "aria-keyshortcuts": place + 1,
        onclick: () => answer(place),
      },
      capital(say(label)),
      h("kbd", { "aria-hidden": true }, `${place + 1}`),
    ),
  );
  return h(
    "div",
    { class: "reviewed" },
    replayer.view(),
    h(
      "section",
      { class: "review asking" },
      h("h2", {}, t("What is your move?")),
      h("div", { class: "moves" }, buttons),
      h("p", { class: "known" }, h("span", {}, withSuits(facts.map(say).join(" ")))),
      h("ol", { class: "story" }, story(replayer.replay)),
      note,
    ),
  );
}

/**
 * @param {Choice & { read?: Said }} chosen `read` is its verdict if that hangs on a read.
 * @param {{ right: number, asked: number }} score
 * @param {string} onward What the button says. @param {() => unknown} next @param {Child} note
 */
export const outcome = ({ label, verdict, loss_bb, read }, { right, asked }, onward, next, note) =>
  h(
    "div",
    { class: "outcome", role: "status" },
    h(
      "p",
      {},
      t("Your answer: "),
      h("b", {}, say(label)),
      " ",
      read ? grade("read", say(read), loss_bb) : grade(verdict, nameOf(verdict), loss_bb),
    ),
    hint(t("Right so far: {right} of {asked}.", { right, asked })),
    button(onward, next, "primary", { "aria-keyshortcuts": "n" }),
    note,
  );

/** The arrows step through the hand, and other keys press their buttons. @param {string} key @param {Replayer} [replayer] */
export function pressed(key, replayer) {
  replayer?.press(key);
  /** @type {HTMLElement | null} */ (
    document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`)
  )?.click();
}

/** The play so far, a street to a line, without the blinds. @param {Replay} replay */
function story({ steps }) {
  /** @type {string[][]} */
  const streets = [];
  for (const { hand, lines } of steps.slice(1)) {
    const street = Math.max(0, hand.board.length - 2);
    streets[street] = [...(streets[street] ?? []), ...lines.map(say)];
  }
  return streets.filter(Boolean).map((lines) => h("li", {}, withSuits(lines.join(" "))));
}
