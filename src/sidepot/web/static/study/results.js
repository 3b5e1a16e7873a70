// Results: the graph, a table by group, the starting hands and the rates. Each figure is a link.

import { Fetched } from "../common/api.js";
import { choice, figures, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, counted, inContext, positionName, t } from "../common/words.js";
import { fixed, share } from "../review/figures.js";
import { Grid } from "../review/grid.js";
import { address, go, here, query, toHands, within } from "./address.js";
import { Graph } from "./graph.js";
import { NO_HANDS } from "./hands.js";
import { answerAt } from "./library.js";
import { select } from "./select.js";
import { coloured, POTS, panel, result, STATS, typeChoice, winRate } from "./terms.js";

const GROUPINGS = Object.entries({
  position: t("Position"),
  stakes: t("Stakes"),
  month: t("Month"),
  site: t("Site"),
  players: inContext("how many", "Players"),
  pot: t("Pot"),
});
/** A narrow screen shows one of these at a time. @type {[string, string[]][]} */
const COLUMNS = [
  [t("Result"), ["hands", "net", "rate"]],
  [t("Opening"), ["vpip", "pfr", "three_bet", "steal"]],
  [t("Folds"), ["fold_to_steal", "fold_to_three_bet", "fold_to_continuation_bet"]],
  [t("Flop on"), ["continuation_bet", "went_to_showdown", "won_at_showdown"]],
];
const [HANDS, NET, RATE] = [inContext("how many", "Hands"), t("Net"), t("bb/100")];

export class ResultsScreen {
  /** @type {Fetched<Results>} */
  results = new Fetched();
  graph = new Graph();
  grid = new Grid();
  inBlinds = false;
  columns = 0;
  showsPlay = false;

  view() {
    const { by, type } = query();
    return answerAt(this.results, address("/results", { by, type }), (results) => {
      if (!results.whole.hands) return hint(NO_HANDS);
      const unit = this.inBlinds ? null : results.unit;
      return [
        typeChoice(results),
        this.winnings(results, unit),
        this.groups(results, unit),
        h("div", { class: "pair" }, this.startingHands(results, unit), rates(results)),
      ];
    });
  }

  /** @param {Results} results @param {string | null} unit */
  winnings(results, unit) {
    const { whole, unit: only } = results;
    /** @type {[string, Child, Query][]} */
    const totals = [
      [HANDS, chips(whole.hands), {}],
      [NET, net(whole, unit), byResult(whole)],
      [RATE, winRate(whole), {}],
    ];
    const change = (/** @type {boolean} */ inBlinds) => {
      this.inBlinds = inBlinds;
    };
    /** @type {[boolean, string][]} */
    const units = [
      [false, only?.includes("chips") ? t("Chips") : (only ?? "")],
      [true, t("bb")],
    ];
    return panel(
      t("Winnings"),
      h(
        "div",
        { class: "totals" },
        totals.map(([name, figure, wanted]) =>
          toHands({ ...within(results.only), ...wanted }, h("small", {}, name), h("b", {}, figure)),
        ),
        only && choice(t("Amounts in"), units, this.inBlinds, change),
      ),
      this.graph.view(results, unit),
      !only && hint(t("These hands are in several currencies, so amounts are in big blinds.")),
    );
  }

  /** @param {Results} results @param {string | null} unit */
  groups({ by, groups, whole, only }, unit) {
    const isWide = innerWidth >= 1000;
    const columns = isWide ? COLUMNS.flatMap(([, names]) => names) : COLUMNS[this.columns][1];
    /** @param {Omit<Group, "name" | "only">} group @param {string} subset */
    const cells = (group, subset) => {
      const all = within(only, subset);
      /** @type {Record<string, Child>} */
      const sums = {
        hands: toHands(all, chips(group.hands)),
        net: toHands({ ...all, ...byResult(group) }, net(group, unit)),
        rate: toHands(all, winRate(group)),
      };
      return columns.map((name) => sums[name] ?? rate(group.counts, name, only, subset));
    };
    /** @param {string} name */
    const called = (name) => ({ pot: POTS[name], position: positionName(name) })[by] ?? name;
    const rows = groups.map((group) => [
      own(called(`${group.name ?? "?"}`)),
      ...cells(group, group.only),
    ]);
    const heads = columns.map(
      (name) => STATS[name]?.[0] ?? { hands: HANDS, net: NET }[name] ?? RATE,
    );
    const pick = (/** @type {number} */ set) => {
      this.columns = set;
    };
    const sets = [...COLUMNS.map(([name]) => name).entries()];
    return panel(
      t("Breakdown"),
      h(
        "div",
        { class: "choices" },
        select(t("By"), GROUPINGS, by, (value) => go(here({ by: value }), { staysPut: true })),
        !isWide && choice(t("Columns"), sets, this.columns, pick),
      ),
      figures("", [Object.fromEntries(GROUPINGS)[by], ...heads], rows, [
        t("All"),
        ...cells(whole, ""),
      ]),
    );
  }

  /** @param {Results} results @param {string | null} unit */
  startingHands({ cells, only }, unit) {
    const byName = new Map(cells.map((cell) => [cell.name, cell]));
    const sizes = cells.map((cell) => Math.abs(cell.net_bb)).sort((a, b) => a - b);
    // A few coolers would leave every other cell grey.
    const full = sizes[Math.floor(0.9 * sizes.length)] || 1;
    /** @param {string} name @returns {import("../review/grid.js").Paint} */
    const paint = (name) => {
      const cell = byName.get(name);
      if (!cell) return { height: 0 };
      const [played, raised] = ["vpip", "pfr"].map(
        (s) => cell.counts[s][0] / (cell.counts[s][1] || 1),
      );
      const hands = counted(t("{n} {n:hand|hands}"), cell.hands);
      const told = `${hands}, ${result(unit ? cell.net : cell.net_bb, unit)}, VPIP ${share(played)}, PFR ${share(raised)}`;
      if (this.showsPlay) {
        return {
          bands: [
            ["#c4493f", raised],
            ["#22825c", played - raised],
          ],
          figure: share(played),
          told,
        };
      }
      const strength = Math.min(1, Math.sqrt(Math.abs(cell.net_bb) / full)).toFixed(2);
      const colour = `rgb(${cell.net_bb < 0 ? "178 62 56" : "28 134 92"} / ${strength})`;
      return { bands: [[colour, 1]], figure: briefly(cell.net_bb), told };
    };
    const change = (/** @type {boolean} */ showsPlay) => {
      this.showsPlay = showsPlay;
    };
    /** @type {[boolean, string][]} */
    const looks = [
      [false, t("Net, bb")],
      [true, t("Raised and called")],
    ];
    const title = t("Starting hands");
    const pick = (/** @type {string} */ name) => {
      const cell = byName.get(name);
      if (cell) go(address("/hands", within(only, cell.only)));
    };
    const { pointed } = this.grid;
    const told = pointed && paint(pointed).told;
    return panel(
      title,
      choice(t("Colour by"), looks, this.showsPlay, change),
      this.grid.view(title, paint, { pick }),
      hint(told ? `${pointed}: ${told}` : t("Choose one to see its hands.")),
    );
  }
}

/** @param {{ net: number, net_bb: number }} sums @param {string | null} unit */
function net(sums, unit) {
  const amount = unit ? sums.net : sums.net_bb;
  return coloured(amount, result(amount, unit));
}

/** @param {{ net_bb: number }} sums */
const byResult = ({ net_bb }) => ({ order: net_bb < 0 ? "loss" : "win" });

/** To fit a cell of the grid. @param {number} blinds */
const briefly = (blinds) =>
  Math.abs(blinds) < 999.5 ? fixed(blinds, 0, true) : `${fixed(blinds / 1000, 0, true)}K`;

/** It leads to the hands that took the chance. @param {Counts} counts @param {string} stat @param {...string} only */
function rate(counts, stat, ...only) {
  const [times, chances] = counts[stat];
  return chances ? toHands(within(...only, `did:${stat}`), share(times / chances)) : "–";
}

/** @param {Results} results */
function rates({ whole: { counts, aggression }, only, subsets }) {
  /** @type {Child[][]} */
  const rows = Object.entries(STATS).map(([stat, [name, meaning]]) => [
    [name, h("small", { class: "meaning" }, meaning)],
    rate(counts, stat, only),
    toHands(within(only, `chance:${stat}`), chips(counts[stat][1])),
  ]);
  const meaning = t("Bets and raises for each call, after the flop");
  rows.push([
    ["AF", h("small", { class: "meaning" }, meaning)],
    aggression === null ? "–" : toHands(within(only, subsets.aggression), fixed(aggression)),
    "",
  ]);
  const heads = [t("Statistic"), t("Rate"), t("Chances")];
  return panel(t("Style"), figures("", heads, rows));
}
