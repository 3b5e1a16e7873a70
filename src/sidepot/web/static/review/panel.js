// A replay with its review beside it. It knows nothing of where the review comes from.

import { Fetched } from "../common/api.js";
import { button, choice, figures, hint, own, REPEATS } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { Refusal } from "../common/notices.js";
import { capital, positionAt, say, t } from "../common/words.js";
import { withSuits } from "../felt/cards.js";
import { bb, coloursOf, fixed, meter, share } from "./figures.js";
import { cellOf } from "./grid.js";
import { keep, kept } from "./kept.js";
import { RangeField } from "./range.js";

const STREETS = ["preflop", "flop", "turn", "river"];

/** @returns {[string, string][]} */
const rivals = () => [
  ["usual", t("Any reasonable one")],
  ["bluffs_less", t("Bluffs less")],
  ["bluffs_more", t("Bluffs more")],
  ["tighter", t("Plays fewer hands")],
  ["wider", t("Plays more hands")],
];

export class ReviewedHand {
  /** @type {Fetched<Review>} */
  review = new Fetched();
  /** Those of the review that is shown. @type {Assumptions} */
  assumed = {};
  /** `ranges.SEAT.STREET`, `rival` and `prizes`, as they are typed. */
  draft = new Draft(() => ({ rival: "usual" }));
  /** Whose range is open. @type {string | null} */
  seat = null;
  range = new RangeField();
  isScrollDue = false;
  isRedoing = false;

  /**
   * @param {import("../felt/replayer.js").Replayer} replayer
   * @param {(assumed: Assumptions) => Promise<Review>} load
   * @param {object} [more]
   * @param {number} [more.at] The decision to open at. By default, the costliest.
   * @param {boolean} [more.isFixed] The ranges cannot be changed.
   * @param {string} [more.keptAs] With this name, the reader's edits outlast a reload.
   * @param {boolean} [more.hasPrizes] It is a tournament's hand, so prizes may be given.
   * @param {(decision: Decision, assumed: Assumptions) => unknown} [more.explore] Opens the solver.
   */
  constructor(replayer, load, more = {}) {
    this.replayer = replayer;
    this.load = load;
    this.more = more;
  }

  /** @param {Child} [heading] What the page has to say above the review. */
  view(heading) {
    const review = this.review.follow("first", () => this.open());
    const isWaiting = !review.value && !review.refusal;
    const waiting = t("Reviewing… The first hand takes longer.");
    return h(
      "div",
      { class: "reviewed" },
      this.replayer.view(),
      h(
        "section",
        { class: "review", "aria-label": t("Review"), "aria-busy": isWaiting || this.isRedoing },
        heading,
        isWaiting ? h("p", { class: "hint working" }, waiting) : review.view((r) => this.told(r)),
      ),
    );
  }

  async open() {
    const { keptAs } = this.more;
    this.draft.edits = (keptAs && kept(keptAs)) || {};
    const review = await this.reviewAsEdited().catch((error) => {
      // Edits that the server no longer takes must not shut the hand.
      if (!(error instanceof Refusal && error.field)) throw error;
      this.draft.clear();
      return this.reviewAsEdited();
    });
    const byCost = [...review.decisions].sort(
      (a, b) => (a.loss_bb ?? 0) - (b.loss_bb ?? 0) || +a.hangs_on_read - +b.hangs_on_read,
    );
    const at = this.more.at ?? byCost.at(-1)?.at;
    if (at !== undefined && !this.replayer.at) this.replayer.go(this.stepBefore(at));
    return review;
  }

  /** @param {number} at A move's index among the events. */
  stepBefore(at) {
    return this.replayer.replay.steps.findLastIndex((step) => step.events <= at);
  }

  /** @param {Review} review */
  told({ decisions, loss_bb, prizes }) {
    if (!decisions.length) {
      return hint(t("There was no decision to make."));
    }
    const chosen =
      decisions.findLast(({ at }) => this.stepBefore(at) <= this.replayer.at) ?? decisions[0];
    const position = positionAt(chosen.position, this.replayer.replay.steps[0].hand.players.length);
    const cost = loss_bb
      ? t("The decisions cost {loss}", { loss: bb(loss_bb) })
      : withoutLoss(decisions);
    /** @param {Element} heading */
    const drawn = (heading) => {
      if (this.isScrollDue) heading.scrollIntoView({ block: "start" });
      this.isScrollDue = false;
    };
    return [
      h("h2", { drawn }, cost),
      this.edited(prizes),
      h(
        "ol",
        { class: "decisions" },
        decisions.map((each) => h("li", {}, this.link(each, each === chosen))),
      ),
      h(
        "section",
        { class: "known" },
        h("h3", {}, `${t("Facts")}: ${position}, ${say(chosen.text.kind)}`),
        h("p", {}, withSuits(chosen.text.facts.map(say).join(" "))),
      ),
      this.judgement(chosen),
    ];
  }

  /** Says what of the reader's own the verdicts rest on. @param {Said} [prizes] */
  edited(prizes) {
    const { players } = this.replayer.replay.steps[0].hand;
    const names = Object.keys(this.assumed.ranges ?? {}).map((seat) => players[+seat].name);
    const rival = rivals().find(([kind]) => kind === this.assumed.rival);
    if (!names.length && !prizes && !rival) return null;
    const undo = () => {
      this.draft.clear();
      return this.reviewAgain();
    };
    const ranges = t("With your range for ");
    return h(
      "div",
      { class: "edited", role: "status" },
      h(
        "p",
        {},
        names.map((name) => [ranges, own(name), ". "]),
        rival && `${t("Kind of rival")}: ${rival[1].toLowerCase()}. `,
        prizes && say(prizes),
      ),
      button(t("Undo my changes"), undo, "small"),
    );
  }

  /** @param {Decision} decision @param {boolean} isChosen */
  link({ at, text, verdict, loss_bb, hangs_on_read }, isChosen) {
    const onclick = () => this.replayer.go(this.stepBefore(at));
    return h(
      "button",
      { type: "button", "aria-pressed": isChosen, onclick, ...REPEATS },
      h("small", {}, capital(say(text.street))),
      h("span", {}, text.played && say(text.played)),
      grade(hangs_on_read ? "read" : verdict, say(text.verdict), loss_bb),
    );
  }

  /** @param {Decision} decision */
  judgement(decision) {
    const { text, options, basis } = decision;
    const { explore } = this.more;
    return h(
      "section",
      { class: "judged" },
      h(
        "header",
        {},
        h("h3", {}, t("Judgement, from assumed ranges")),
        explore &&
          basis === "solved" &&
          button(t("Explore"), () => explore(decision, this.assumed), "small"),
      ),
      h("p", { "aria-live": "polite" }, say(text.reason)),
      options.length > 0 && optionsTable(decision),
      rivalsTable(decision),
      text.basis && hint(say(text.basis)),
      basis && this.assumptions(decision),
    );
  }

  /** @param {Decision} decision */
  assumptions({ ranges, seat: mine, facts, street, text }) {
    const { draft } = this;
    const { isFixed, hasPrizes } = this.more;
    const { players } = this.replayer.replay.steps[0].hand;
    // Rivals come first.
    const seats = Object.keys(ranges).sort((a, b) => Number(+a === mine) - Number(+b === mine));
    const seat = seats.find((each) => each === this.seat) ?? seats[0];
    if (!seat && isFixed) return null;
    /** @type {[string, string][]} */
    const names = seats.map((each) => [each, players[+each].name]);
    const name = `ranges.${seat}.${street}`;
    // An edit of an earlier street still holds.
    const held = STREETS.slice(0, STREETS.indexOf(street) + 1)
      .map((each) => draft.get(`ranges.${seat}.${each}`))
      .findLast((each) => each !== undefined);
    const [input, grid] = seat
      ? this.range.view(
          t("Range"),
          name,
          held ?? ranges[+seat],
          (typed) => isFixed || draft.set(name, typed),
          { fault: draft.fault(name), own: +seat === mine ? cellOf(facts.cards.join("")) : "" },
        )
      : [];
    const pick = (/** @type {string} */ chosen) => {
      this.seat = chosen;
    };
    const shown = [
      seats.length > 1
        ? choice(t("Whose range"), names, seat, pick, "whose")
        : seat && hint(own(names[0][1])),
      grid,
    ];
    const prizes = t("Prizes left, if all the players are at this table");
    const form = draft.form(
      t("Review again"),
      () => this.reviewAgain(),
      draft.choice("rival", t("Kind of rival"), rivals(), "whose"),
      shown,
      input,
      seat &&
        hint(
          t("Type a range or paint it. It then holds from this street on: {street}.", {
            street: say(text.street),
          }),
        ),
      hasPrizes && draft.text("prizes", prizes, { placeholder: "50, 30, 20" }),
      this.isRedoing && h("p", { class: "hint working", role: "status" }, t("Reviewing again…")),
    );
    const title = hasPrizes ? t("Rival, ranges and prizes") : t("Rival and ranges");
    return h(
      "details",
      { key: "assumptions" },
      h("summary", {}, title),
      h("div", { class: "stack-up" }, isFixed ? shown : form),
    );
  }

  async reviewAgain() {
    this.isRedoing = true;
    redraw();
    try {
      this.review.value = await this.reviewAsEdited();
      this.isScrollDue = true;
    } finally {
      this.isRedoing = false;
    }
  }

  async reviewAsEdited() {
    const edits = { ...this.draft.edits };
    const { prizes = "", rival = "usual", ...typed } = edits;
    /** @type {NonNullable<Assumptions["ranges"]>} */
    const ranges = {};
    for (const [name, text] of Object.entries(typed)) {
      const [, seat, street] = name.split(".");
      if (street && text.trim()) ranges[+seat] = { ...ranges[+seat], [street]: text };
    }
    const assumed = {
      ...(Object.keys(ranges).length ? { ranges } : {}),
      ...(rival === "usual" ? {} : { rival }),
      ...(prizes.trim() ? { prizes } : {}),
    };
    const review = await this.load(assumed);
    this.assumed = assumed;
    if (this.more.keptAs) keep(this.more.keptAs, edits);
    return review;
  }
}

/** @param {Decision[]} decisions */
function withoutLoss(decisions) {
  if (decisions.some((each) => each.hangs_on_read)) return t("No sure mistake was found");
  const isJudged = decisions.some((each) => each.verdict);
  return isJudged ? t("No mistake was found") : t("Nothing could be judged");
}

/** @param {Grade | "read" | null} verdict @param {string} words @param {number | null} [loss] */
export const grade = (verdict, words, loss) =>
  h("span", { class: `grade ${verdict ?? ""}` }, words, loss ? ` ${bb(-loss)}` : "");

/** @param {Decision} decision */
function optionsTable({ options, played }) {
  const colours = coloursOf(options);
  const heads = [t("Action"), t("How often"), t("Worth, bb")];
  const rows = options.map(({ action, label, frequency, value_bb, verdict }, at) => [
    [
      h("span", { class: verdict === "best" && "best" }, say(label)),
      action === played && h("small", {}, t("played")),
    ],
    [meter([[colours[at], frequency]]), h("span", { class: "share" }, share(frequency))],
    fixed(value_bb, 2, true),
  ]);
  return figures("options", heads, rows);
}

/** Where it hangs on a read: the best action beside the one that may overtake it. @param {Decision} decision */
function rivalsTable({ options, best, turning_point }) {
  if (!turning_point) return null;
  const pair = options.filter(({ action }) => [best, turning_point.action].includes(action));
  const rows = rivals()
    .filter(([kind]) => kind in pair[0].against)
    .map(([kind, name]) => [name, ...pair.map(({ against }) => fixed(against[kind], 2, true))]);
  return figures("rivals", [t("Kind of rival"), ...pair.map(({ label }) => say(label))], rows);
}
