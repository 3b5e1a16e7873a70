// Drills: decisions of a chosen kind, dealt one after another and scored by what the answers cost.

import { ask as askQuietly } from "../common/api.js";
import { button, hint, select } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { capital, positionAt, t } from "../common/words.js";
import { bb } from "../review/figures.js";
import { KeptDraft, keep, kept } from "../review/kept.js";
import { ReviewedHand } from "../review/panel.js";
import { openSolver } from "./hand.js";
import { oneOf } from "./inputs.js";
import { nameOf } from "./library.js";
import { asking, outcome, pressed, replayerAt } from "./question.js";
import { inTurn, table, tableFields, typedTable } from "./table-form.js";
import { POTS, panel } from "./terms.js";
import { ask, awaited } from "./waiting.js";

const STREETS = ["preflop", "flop", "turn", "river"];
const FIRST_KINDS = ["unopened", "limped", "facing_open", "facing_3bet", "facing_4bet"];
const LATER_KINDS = ["continuation", "first_to_bet", "checked_to", "facing_bet", "facing_raise"];
const SCORE = "drills' score";
const ROUND = "drill";
const ANY = ["", t("Any")];

/**
 * @typedef {object} Round
 * @property {{ table: Record<string, unknown>, seed: number }} drill As it was asked for.
 * @property {Drill} question
 * @property {import("../felt/replayer.js").Replayer} replayer
 * @property {boolean} [isAnswering]
 * @property {Promise<Round>} [next]
 * @property {{ chosen: Choice, reviewed: ReviewedHand }} [answer]
 */

export class DrillsScreen {
  draft = new KeptDraft("drills", () => ({ street: "preflop", players: "2" }));
  /** @type {Round | null} */
  round = null;
  score = kept(SCORE) ?? { right: 0, asked: 0, cost: 0 };
  deals = 0;
  /** The hand that was shown before a reload, with its answer. @type {{ drill: Round["drill"], option?: number } | null} */
  earlier = kept(ROUND);
  isResuming = false;

  /** @param {About} about */
  start(about) {
    const { draft } = this;
    const drill = {
      table: { ...typedTable(about), push_fold: false },
      street: draft.get("street"),
      kind: draft.get("kind") ?? "",
      position: this.position(about),
      pot: draft.get("pot") ?? "",
      players: Number(draft.get("players")),
    };
    return this.show(deal(withNewSeed(drill)));
  }

  /** @param {Round} round */
  next(round) {
    const dealt = round.next ?? deal(withNewSeed(round.drill));
    round.next = undefined;
    return this.show(dealt);
  }

  /** @param {Promise<Round>} dealt */
  async show(dealt) {
    const number = ++this.deals;
    const round = await awaited(dealt);
    if (number !== this.deals) return;
    this.round = round;
    keep(ROUND, { drill: round.drill });
    scrollTo(0, 0);
  }

  /** A drill's seed deals the same hand again. Its answer is in the score already. @param {NonNullable<DrillsScreen["earlier"]>} earlier */
  async resume({ drill, option }) {
    this.isResuming = true;
    try {
      const round = await awaited(deal(drill));
      if (option !== undefined) await judge(round, option);
      this.round = round;
    } finally {
      this.isResuming = false;
      redraw();
    }
  }

  /** One that the table has lost counts as any. @param {About} about */
  position(about) {
    return inTurn(about).find((name) => name === this.draft.get("position")) ?? "";
  }

  /** @param {Round} round @param {number} option */
  async answer(round, option) {
    if (round.isAnswering || round.answer) return;
    round.isAnswering = true;
    try {
      const chosen = await judge(round, option);
      if (round === this.round) keep(ROUND, { drill: round.drill, option });
      const { right, asked, cost } = this.score;
      this.count(right + Number(!chosen.loss_bb), asked + 1, cost + chosen.loss_bb);
    } finally {
      round.isAnswering = false;
    }
  }

  /** @param {number} right @param {number} asked @param {number} cost In big blinds. */
  count(right, asked, cost) {
    this.score = { right, asked, cost };
    keep(SCORE, this.score);
  }

  /** @param {string} key */
  press(key) {
    pressed(key, this.round?.replayer);
  }

  /** @param {About} about */
  view(about) {
    if (this.earlier) this.resume(this.earlier);
    this.earlier = null;
    if (this.isResuming) return hint(t("Loading…"));
    const { round } = this;
    if (!round) return this.form(about);
    const leave = () => {
      this.deals++;
      this.round = null;
      keep(ROUND, null);
    };
    const note = h(
      "div",
      { class: "reviewing" },
      this.cost(),
      button(t("Change the drill"), leave, "small"),
    );
    return h(
      "div",
      { class: "one-hand", key: round.drill.seed },
      round.answer
        ? round.answer.reviewed.view(
            outcome(round.answer.chosen, this.score, t("Next hand"), () => this.next(round), note),
          )
        : asking(round.replayer, round.question, (option) => this.answer(round, option), note),
    );
  }

  cost() {
    const { asked, cost } = this.score;
    const facts = { cost: bb(cost), each: bb(cost / (asked || 1)) };
    if (asked) return hint(t("Your answers cost {cost}, or {each} each.", facts));
    return Boolean(this.round?.question.money.decimals) && hint(t("Amounts are in big blinds."));
  }

  /** @param {About} about */
  form(about) {
    const { draft } = this;
    const isLater = draft.get("street") !== "preflop";
    const named = (/** @type {string} */ key) => [key, capital(nameOf(key))];
    /** @param {string} street */
    const choose = (street) => {
      if (isLater !== (street !== "preflop")) draft.set("kind", "");
      draft.set("street", street);
    };
    const kinds = [ANY, ...(isLater ? LATER_KINDS : FIRST_KINDS).map(named)];
    const positions = [
      ANY,
      ...inTurn(about).map((name, _, all) => [name, positionAt(name, all.length)]),
    ];
    const pots = [ANY, ...["limped", "raised", "3bet", "4bet"].map((pot) => [pot, POTS[pot]])];
    const counts = ["2", "3"].map((count) => [count, count]);
    const form = table.form(
      t("Start the drill"),
      () => this.start(about),
      h(
        "div",
        { class: "inputs" },
        select(t("Street"), STREETS.map(named), draft.get("street"), choose),
        oneOf(draft, "kind", t("Kind of spot"), kinds),
        select(t("Position"), positions, this.position(about), (name) =>
          draft.set("position", name),
        ),
        isLater && [
          oneOf(draft, "pot", t("Pot"), pots),
          oneOf(draft, "players", t("See the flop"), counts),
        ],
      ),
      tableFields(about),
    );
    const reset = button(t("Reset the score"), () => this.count(0, 0, 0), "small");
    return panel(
      t("Drills"),
      hint(
        t(
          "Each answer is scored by what it costs. A cost within the solution's error is no mistake.",
        ),
      ),
      form,
      this.score.asked > 0 && h("div", { class: "reviewing" }, this.cost(), reset),
    );
  }
}

/** @param {Omit<Round["drill"], "seed">} wanted */
const withNewSeed = (wanted) => ({ ...wanted, seed: Math.floor(Math.random() * 2 ** 40) });

/** @param {Round} round @param {number} option */
async function judge(round, option) {
  const { drill, question, replayer } = round;
  /** @type {Review} */
  const review = await ask("/drill/answer", { drill, option });
  const [{ options, played, text, loss_bb, hangs_on_read }] = review.decisions;
  const chosen = {
    ...(options.find(({ action }) => action === played) ?? options[option]),
    ...(hangs_on_read && { loss_bb: loss_bb ?? 0, read: text.verdict }),
  };
  const load = (/** @type {string[]} */ line) => ask("/drill/explore", { drill, option, line });
  const form = () => ask("/drill/form", drill);
  const reviewed = new ReviewedHand(replayer, async () => review, {
    isFixed: true,
    explore: (decision) => openSolver(question, decision, load, form, Boolean(drill.table.prizes)),
  });
  round.answer = { chosen, reviewed };
  // It is dealt while the verdict is read. A refusal is shown when the hand is asked for.
  round.next = deal(withNewSeed(drill));
  round.next.catch(() => {});
  return chosen;
}

/** @param {Round["drill"]} drill @returns {Promise<Round>} */
async function deal(drill) {
  /** @type {Drill} */
  const question = await askQuietly("/drill", drill);
  return { drill, question, replayer: replayerAt(question) };
}
