// The trainer: the reader's own mistakes, dealt again.

import { Fetched } from "../common/api.js";
import { button, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, t } from "../common/words.js";
import { keep, kept } from "../review/kept.js";
import { address } from "./address.js";
import { openHand } from "./hand.js";
import { reviewing } from "./leaks.js";
import { answerAt, changes } from "./library.js";
import { asking, outcome, pressed, replayerAt } from "./question.js";
import { panel, unitName } from "./terms.js";
import { ask } from "./waiting.js";

const SCORE = "trainer's score";

/**
 * @typedef {object} Round
 * @property {Dealt} dealt
 * @property {import("../felt/replayer.js").Replayer} [replayer]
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
  score = kept(SCORE) ?? { right: 0, asked: 0 };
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
    pressed(key, round?.answer?.reviewed.replayer ?? round?.replayer);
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
        keep(SCORE, this.score);
      } finally {
        round.isAnswering = false;
      }
    };
    const due = t("Mistakes due: {due}.", { due: chips(round.dealt.due) });
    const note = hint(`${stakes} · ${unitName(unit)}. `, due);
    return round.replayer && asking(round.replayer, { facts, options }, answer, note);
  }

  /** @param {Choice} chosen */
  outcome(chosen) {
    const next = () => {
      this.rounds++;
    };
    const below = hint(t("Below is how the hand really went."));
    return outcome(chosen, this.score, t("Next mistake"), next, below);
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

/** @param {string} path @returns {Promise<Round>} */
async function deal(path) {
  /** @type {Dealt} */
  const dealt = await ask(path, {});
  return dealt.question ? { dealt, replayer: replayerAt(dealt.question) } : { dealt };
}
