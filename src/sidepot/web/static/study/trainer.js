// The trainer: the reader's own mistakes, dealt again.

import { ask, Fetched } from "../common/api.js";
import { button, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, chips, say, t } from "../common/words.js";
import { withSuits } from "../felt/cards.js";
import { Replayer } from "../felt/replayer.js";
import { coloursOf } from "../review/figures.js";
import { grade } from "../review/panel.js";
import { address } from "./address.js";
import { openHand } from "./hand.js";
import { reviewing } from "./leaks.js";
import { answerAt, changes, nameOf } from "./library.js";
import { inUnits, panel, unitName } from "./terms.js";

/**
 * @typedef {object} Round
 * @property {Dealt} dealt
 * @property {Replayer} [replayer]
 * @property {boolean} [isAnswering]
 * @property {{ chosen: Choice } & Awaited<ReturnType<typeof openHand>>} [answer]
 */

export class TrainerScreen {
  /** @type {Fetched<Round>} */
  round = new Fetched();
  /** @type {Fetched<Costs>} */
  costs = new Fetched();
  rounds = 0;
  isEarly = false;
  score = { right: 0, asked: 0 };
  /** How many reviews there had been when a mistake was last looked for. */
  reviews = 0;

  view() {
    if (!this.round.value?.dealt.question) this.reviews = changes.reviews;
    const path = address("/trainer", { early: this.isEarly ? "true" : null });
    const wanted = [path, this.rounds, this.reviews];
    return this.round
      .follow(wanted, () => deal(path))
      .view((round) => {
        const { question } = round.dealt;
        if (!question) return this.rest(round.dealt);
        return h(
          "div",
          { class: "one-hand", key: this.round.answered },
          round.answer
            ? round.answer.reviewed.view(this.outcome(round.answer.chosen))
            : this.asking(round, question),
        );
      });
  }

  /** @param {string} key */
  press(key) {
    const round = this.round.value;
    const replayer = round?.answer?.reviewed.replayer ?? round?.replayer;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) replayer?.go(replayer.at + by);
    /** @type {HTMLElement | null} */ (
      document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`)
    )?.click();
  }

  /** @param {Round} round @param {NonNullable<Dealt["question"]>} question */
  asking(round, { replay, at, facts, options, stakes, unit }) {
    /** @param {number} option */
    const answer = async (option) => {
      if (round.isAnswering) return;
      round.isAnswering = true;
      try {
        const chosen = await ask(`/trainer/${replay.number}/${at}`, { option });
        round.answer = { chosen, ...(await openHand(replay.number, replay.seat, at)) };
        this.score.asked++;
        this.score.right += Number(!chosen.loss_bb);
      } finally {
        round.isAnswering = false;
      }
    };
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
    const due = chips(round.dealt.due);
    return h(
      "div",
      { class: "reviewed" },
      round.replayer?.view(),
      h(
        "section",
        { class: "review asking" },
        h("h2", {}, t("What is your move?")),
        h("div", { class: "moves" }, buttons),
        h("p", { class: "known" }, h("span", {}, withSuits(facts.map(say).join(" ")))),
        h("ol", { class: "story" }, story(replay)),
        hint(`${stakes} · ${unitName(unit)}. `, t("Mistakes due: {due}.", { due })),
      ),
    );
  }

  /** @param {Choice} chosen */
  outcome({ label, verdict, loss_bb }) {
    const { right, asked } = this.score;
    const next = () => {
      this.rounds++;
    };
    return h(
      "div",
      { class: "outcome", role: "status" },
      h(
        "p",
        {},
        t("Your answer: "),
        h("b", {}, say(label)),
        " ",
        grade(verdict, nameOf(verdict), loss_bb),
      ),
      hint(t("Right so far: {right} of {asked}.", { right, asked })),
      button(t("Next mistake"), next, "primary", { "aria-keyshortcuts": "n" }),
      hint(t("Below is how the hand really went.")),
    );
  }

  /** @param {Dealt} dealt */
  rest({ resting }) {
    const early = () => {
      this.isEarly = true;
    };
    const told = resting
      ? t("You have put every mistake right. They come back in a day or more ({resting}).", {
          resting: chips(resting),
        })
      : t("The trainer deals your own mistakes again. None has been found yet.");
    return panel(
      t("Trainer"),
      h("p", {}, told),
      resting > 0 && button(t("Practise them now"), early),
      answerAt(this.costs, address("/costs"), reviewing),
    );
  }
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

/** @param {string} path @returns {Promise<Round>} */
async function deal(path) {
  /** @type {Dealt} */
  const dealt = await ask(path, {});
  if (!dealt.question) return { dealt };
  const replayer = new Replayer(dealt.question.replay, inUnits(dealt.question.money));
  replayer.go(Number.POSITIVE_INFINITY);
  return { dealt, replayer };
}
