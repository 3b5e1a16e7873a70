// The form that solves any spot after the flop.

import { ask as askQuietly } from "../common/api.js";
import { button, hint, select } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { counted, inContext, positionName, say, t } from "../common/words.js";
import { Explorer } from "../review/explorer.js";
import { fixed, share } from "../review/figures.js";
import { KeptDraft, keep, kept } from "../review/kept.js";
import { amountField, boardPicker, folded, oneOf, Ranges, rangesIn, scrolledTo } from "./inputs.js";
import { KeptSpotList } from "./spots.js";
import { inUnits, panel } from "./terms.js";
import { ask } from "./waiting.js";

const MORE = {
  ...{ donks: "", last_bettor: "", all_in_threshold: "", max_raises: "", after: "", limit: "" },
  ...{ big_blind: "", main_pots: "", prizes: "", other_stacks: "", device: "cpu" },
};
/** The fields that are sent as they are. */
const PLAIN = {
  ...{ board: "Ks 9d 4c 7h", pot: "60", stack: "170", bets: "", raises: "" },
  ...{ rake: "", rake_cap: "", ...MORE },
};
const EXAMPLE = {
  "ranges.0": "22-TT, A2s+, KTs+, QTs+, JTs, T9s, AJo+, KQo",
  "ranges.1": "77+, A9s+, A5s, KTs+, QJs, JTs, AJo+, KQo",
  players: "2",
  locks: "0",
  ...PLAIN,
};
const LOCK = ["at", "hands", "play"];
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const LIMITS = [
  ["", t("No-limit")],
  ["pot-limit", t("Pot-limit")],
  ["fixed-limit", t("Fixed-limit")],
];
const DEVICES = [
  ["cpu", t("Processor")],
  ["cuda", t("NVIDIA card")],
];

const SOLVED = "solved spot";
const LINE = "solved line";

/** @typedef {import("../review/explorer.js").Step} Step */

/** Locks change the play, but not the moves on offer. @param {object} spot */
const treeOf = (spot) => JSON.stringify({ ...spot, locks: [] });

class SolveScreen {
  draft = new KeptDraft("solve", () => EXAMPLE);
  ranges = new Ranges();
  /** @type {{ spot: object, solved: Solved, explorer: Explorer, isRunning: boolean } | null} */
  job = null;
  jobs = 0;
  fills = 0;
  /** The memory that a solve on the card takes, which is said before it starts. */
  needs = "";
  /** What was solved before a reload. The server still has it. @type {object | null} */
  earlier = kept(SOLVED);

  spots = new KeptSpotList();

  /** In the order of play. */
  get names() {
    const count = Number(this.draft.get("players"));
    const usual = count === 2 ? [t("Out of position"), t("In position")] : [];
    return Array.from({ length: count }, (_, at) => {
      const position = this.draft.get(`names.${at}`);
      return position
        ? positionName(position)
        : (usual[at] ?? t("Player {number}", { number: at + 1 }));
    });
  }

  /** @returns {Record<string, string>[]} */
  get locks() {
    return Array.from({ length: Number(this.draft.get("locks")) }, (_, at) =>
      Object.fromEntries(LOCK.map((key) => [key, this.draft.get(`locks.${at}.${key}`) ?? ""])),
    );
  }

  set locks(locks) {
    for (const [at, lock] of locks.entries())
      for (const key of LOCK) this.draft.set(`locks.${at}.${key}`, lock[key] ?? "");
    this.draft.set("locks", `${locks.length}`);
  }

  /** In place of all that the form holds. @param {Record<string, string>} fields */
  fill(fields) {
    this.forget();
    this.earlier = null;
    this.draft.clear();
    this.fills++;
    for (const [name, text] of Object.entries(fields)) this.draft.set(name, text);
    scrollTo(0, 0);
  }

  async start() {
    const { draft, names, locks } = this;
    const typed = Object.fromEntries(Object.keys(PLAIN).map((name) => [name, draft.get(name)]));
    const stacks = names.map((_, at) => draft.get(`stacks.${at}`) ?? "");
    const spot = { ...typed, ranges: rangesIn(draft, names.length), stacks, locks };
    const { job } = this;
    const line = job && treeOf(job.spot) === treeOf(spot) ? job.explorer.line : [];
    this.needs = "";
    if (typed.device !== "cpu") {
      this.forget();
      this.needs = say((await ask("/solve/needs", spot)).needs);
      redraw();
    }
    return this.solve(spot, line);
  }

  forget() {
    if (this.job) this.job.isRunning = false;
    this.job = null;
    keep(SOLVED, null);
    return ++this.jobs;
  }

  /** @param {object} spot @param {Step[]} steps To the decision that is shown first. */
  async solve(spot, steps, improve = true) {
    const number = this.forget();
    /** @type {Solved} */
    const solved = await ask("/solve", { spot, line: steps.map(({ move }) => move), improve });
    if (number !== this.jobs) return;
    keep(SOLVED, spot);
    keep(LINE, steps);
    /** @type {Explorer["terms"]} */
    const terms = {
      moved: (line) => keep(LINE, line),
      load: async (line) => (await ask("/solve", { spot, line, improve: false })).point,
      names: solved.point.stacks.map(
        (_, at) => this.names[at] ?? t("Player {number}", { number: at + 1 }),
      ),
      amount: inUnits(solved),
      value: (units) =>
        solved.by_prizes
          ? fixed(units, 2)
          : fixed(units / 10 ** solved.decimals, solved.decimals || 1),
    };
    const explorer = new Explorer(solved.point, terms, steps);
    this.job = { spot, solved, explorer, isRunning: false };
    if (improve) this.improve(this.job);
  }

  /** The server goes on a little at each request. @param {NonNullable<SolveScreen["job"]>} job */
  async improve(job) {
    const { spot, explorer } = job;
    job.isRunning = true;
    try {
      while (job.isRunning && !job.solved.is_done) {
        const { line } = explorer;
        job.solved = await askQuietly("/solve", { spot, line: explorer.moves });
        if (line === explorer.line) explorer.point = job.solved.point;
        redraw();
      }
    } finally {
      job.isRunning = false;
      redraw();
    }
  }

  view() {
    if (this.earlier) this.solve(this.earlier, kept(LINE) ?? [], false).finally(redraw);
    this.earlier = null;
    const { draft, job } = this;
    const usual = t("The usual");
    const counts = ORDINALS.slice(1).map((_, at) => [at + 2, at + 2]);
    /** Those of an earlier table would now be wrong. @param {string} count */
    const seat = (count) => {
      for (const at of ORDINALS.keys()) draft.set(`names.${at}`, "");
      draft.set("last_bettor", "");
      draft.set("players", count);
    };
    const form = draft.form(
      t("Solve"),
      () => this.start(),
      h(
        "div",
        { class: "inputs" },
        select(inContext("how many", "Players"), counts, draft.get("players"), seat),
        draft.text("board", t("Board")),
        amountField(draft, "pot", t("Pot")),
        amountField(draft, "stack", t("Effective stack")),
      ),
      boardPicker(draft),
      this.ranges.view(draft, this.names),
      h(
        "div",
        { class: "inputs" },
        draft.text("bets", t("Bets, such as 33%, 75%, 2e"), { placeholder: usual }),
        draft.text("raises", t("Raises, such as 2.5x"), { placeholder: usual }),
        amountField(draft, "rake", t("Rake, %"), "0"),
        amountField(draft, "rake_cap", t("Rake cap")),
      ),
      this.moreSettings(),
      this.lockRows(),
      this.needs && hint(this.needs),
    );
    const fields = { ...EXAMPLE, ...draft.edits };
    const spots = this.spots.view(fields, (kept) => this.fill(kept));
    return [
      panel(t("Solve a spot after the flop"), h("div", { key: this.fills }, form), spots),
      job &&
        scrolledTo(this.jobs, panel(t("The solution"), this.progress(job), job.explorer.view())),
    ];
  }

  moreSettings() {
    const { draft, names } = this;
    const bettors = [["", t("Nobody")], ...names.map((name, at) => [ORDINALS[at], name])];
    const stacks = names.map((name, at) =>
      amountField(draft, `stacks.${at}`, t("Stack: {name}", { name }), draft.get("stack")),
    );
    const inputs = [
      draft.text("donks", t("Donk bets"), { placeholder: t("As the bets") }),
      oneOf(draft, "last_bettor", t("Last street's bettor"), bettors),
      draft.text("all_in_threshold", t("All-in threshold, such as 67%")),
      amountField(draft, "max_raises", t("Most raises on a street")),
      draft.text("after", t("Start after these moves")),
      oneOf(draft, "limit", t("Structure"), LIMITS),
      amountField(draft, "big_blind", t("Big blind")),
      draft.text("main_pots", t("What each all-in player can win")),
      draft.text("prizes", t("Prizes left, to solve by ICM"), { placeholder: "50, 30, 20" }),
      draft.text("other_stacks", t("The other players' stacks")),
      oneOf(draft, "device", t("Solve on"), DEVICES),
    ];
    // A setting that a reload has kept must not stay out of sight.
    const isChanged =
      Object.entries(MORE).some(([name, usual]) => draft.get(name) !== usual) ||
      names.some((_, at) => draft.get(`stacks.${at}`));
    return folded(
      t("More settings"),
      isChanged,
      h("div", { class: "inputs" }, stacks, inputs),
      hint(t('Sizes may differ by street or player: "33%, 75% | river second: 150%".')),
    );
  }

  lockRows() {
    const { draft, locks } = this;
    const rows = locks.map((_, at) => {
      const remove = () => {
        this.locks = locks.filter((_, place) => place !== at);
      };
      return h(
        "div",
        { class: "inputs" },
        draft.text(`locks.${at}.at`, t("After the line"), { placeholder: t("Start") }),
        draft.text(`locks.${at}.hands`, t("These hands"), { placeholder: t("All hands") }),
        draft.text(`locks.${at}.play`, t("Must play")),
        button(t("Remove the lock"), remove),
      );
    });
    const example = t(
      'A lock fixes a play, and the rest adapts. After "check", the hands "no made hand" might play "check", or "check = 80%, bet 75% = 20%".',
    );
    // A new lock starts at the decision that is shown.
    const add = () => {
      this.locks = [...locks, { at: this.job?.explorer.moves.join(", ") ?? "" }];
    };
    const adding = h("div", {}, button(t("Add a lock"), add, "small"));
    return [rows, rows.length > 0 && hint(example), adding];
  }

  /** @param {NonNullable<SolveScreen["job"]>} job */
  progress(job) {
    const { accuracy, iterations, is_done, is_smaller, by_prizes, error } = job.solved;
    const [within, done] = [
      share(accuracy, 2),
      counted(t("{n} {n:iteration|iterations}"), iterations),
    ];
    const stop = () => {
      job.isRunning = false;
    };
    return h(
      "div",
      { class: "reviewing" },
      hint(
        job.isRunning && t("Solving… "),
        t("Within {within} of the pot of an equilibrium, after {done}.", { within, done }),
        by_prizes && ` ${t("Each EV is the player's worth in prizes, by ICM.")}`,
        is_smaller && ` ${t("With so many players, a smaller game is solved.")}`,
        error > 0 &&
          ` ${t("A hand's value may be off by about {error} of the pot.", { error: share(error, 1) })}`,
      ),
      job.isRunning
        ? button(t("Stop"), stop, "small")
        : !is_done && button(t("Go on"), () => void this.improve(job), "small"),
    );
  }
}

/** Other screens fill its form. */
export const solver = new SolveScreen();
