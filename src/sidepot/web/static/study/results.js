// Results: the graph, a table by group, the starting hands and the rates. Each figure is a link.

import { Fetched } from "../common/api.js";
import { button, choice, figures, hint, own, REPEATS, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, handCount, inContext, positionName, t } from "../common/words.js";
import { fixed, share } from "../review/figures.js";
import { Grid } from "../review/grid.js";
import { address, go, here, link, query, toHands, within } from "./address.js";
import { Graph } from "./graph.js";
import { NO_HANDS } from "./hands.js";
import { answerAt, change } from "./library.js";
import { noteButton, noteLine } from "./notes.js";
import {
  coloured,
  minute,
  POTS,
  paid,
  panel,
  result,
  STATS,
  typeChoice,
  winRate,
} from "./terms.js";

const GROUPINGS = Object.entries({
  position: t("Position"),
  stakes: t("Stakes"),
  month: t("Month"),
  sitting: t("Sitting"),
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
/** @type {Record<string, string>} */
const HEADS = { hands: HANDS, net: NET, rate: RATE, rake: t("Rake"), minutes: t("Minutes") };
/** Sittings have no rates. @type {[string, string[]][]} */
const OF_SITTINGS = [
  [t("Result"), ["hands", "net", "rate"]],
  [t("Time and rake"), ["minutes", "rake"]],
];
const ROWS = 50;
const RAKED = "raked";

export class ResultsScreen {
  /** @type {Fetched<Results>} */
  results = new Fetched();
  graph = new Graph();
  grid = new Grid();
  inBlinds = false;
  columns = 0;
  showsPlay = false;
  /** The column that the groups are sorted by, if any, and -1 for the largest first. */
  order = { column: "", sign: -1 };
  rows = ROWS;

  /** @param {About} about */
  view({ player }) {
    const { by, type } = query();
    return answerAt(this.results, address("/results", { by, type }), (results) => {
      if (!results.whole.hands) return hint(NO_HANDS);
      const unit = this.inBlinds ? null : results.unit;
      return [
        player && playerPanel(player, results),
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
    if (whole.rake) totals.push([HEADS.rake, rake(whole, unit), within(results.only, RAKED)]);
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
    const every =
      by === "sitting" ? OF_SITTINGS : isWide ? COLUMNS.toSpliced(1, 0, ["", ["rake"]]) : COLUMNS;
    const set = every[this.columns] ? this.columns : 0;
    const columns = (isWide ? every.flatMap(([, names]) => names) : every[set][1]).filter(
      (name) => name !== "rake" || whole.rake,
    );
    const minutes = groups.reduce((sum, group) => sum + (group.minutes ?? 0), 0);
    /** @param {Omit<Group, "name" | "only">} group @param {string} subset */
    const cells = (group, subset) => {
      const all = within(only, subset);
      /** @type {Record<string, Child>} */
      const sums = {
        hands: toHands(all, chips(group.hands)),
        net: toHands({ ...all, ...byResult(group) }, net(group, unit)),
        rate: toHands(all, winRate(group)),
        rake: group.rake ? toHands(within(only, subset, RAKED), rake(group, unit)) : "–",
        minutes: group.minutes === null ? "?" : chips(group.minutes ?? minutes),
      };
      return columns.map((name) => sums[name] ?? rate(group.counts, name, only, subset));
    };
    /** @param {string} name */
    const called = (name) =>
      ({ pot: POTS[name], position: positionName(name), sitting: minute(name) })[by] ?? name;
    const rows = this.sorted(groups, columns, unit)
      .slice(0, this.rows)
      .map((group) => [own(called(`${group.name ?? "?"}`)), ...cells(group, group.only)]);
    const heads = columns.map((name) => this.head(name));
    const more = () => {
      this.rows += 4 * ROWS;
    };
    const pick = (/** @type {number} */ set) => {
      this.columns = set;
    };
    const sets = [...every.map(([name]) => name).entries()];
    return panel(
      t("Breakdown"),
      h(
        "div",
        { class: "choices" },
        select(t("By"), GROUPINGS, by, (value) => go(here({ by: value }), { staysPut: true })),
        !isWide && choice(t("Columns"), sets, set, pick),
      ),
      figures("", [Object.fromEntries(GROUPINGS)[by], ...heads], rows, [
        t("All"),
        ...cells(whole, ""),
      ]),
      groups.length > this.rows && button(t("Show more"), more, "small"),
    );
  }

  /** A press sorts by it, a second turns the order round, and a third undoes it. @param {string} column */
  head(column) {
    const sign = this.order.column === column ? this.order.sign : 0;
    const onclick = () => {
      this.order = { column: sign > 0 ? "" : column, sign: sign ? 1 : -1 };
    };
    const look = { type: "button", class: "sorter", key: column, "data-sign": sign, ...REPEATS };
    const name = STATS[column]?.[0] ?? HEADS[column];
    return h("button", { ...look, "aria-pressed": sign !== 0, onclick }, name);
  }

  /** Those without a figure come last. @param {Group[]} groups @param {string[]} columns @param {string | null} unit */
  sorted(groups, columns, unit) {
    const { column, sign } = this.order;
    if (!columns.includes(column)) return groups;
    /** @param {Group} group */
    const rank = ({ counts, hands, minutes, net, net_bb, rake, rake_bb }) => {
      const [times, chances] = counts[column] ?? [];
      const amounts = unit ? { net, rake } : { net: net_bb, rake: rake_bb };
      const figure =
        { hands, minutes, rate: net_bb / hands, ...amounts }[column] ?? times / chances;
      return Number.isNaN(figure) ? Number.MAX_VALUE : sign * figure;
    };
    return groups.toSorted((one, other) => rank(one) - rank(other));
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
      const hands = handCount(cell.hands);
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

/** @param {Pick<Group, "rake" | "rake_bb">} sums @param {string | null} unit */
const rake = (sums, unit) => paid(unit ? sums.rake : sums.rake_bb, unit);

/** @param {NonNullable<About["player"]>} player @param {Results} results */
const playerPanel = ({ name, note }, { whole, only }) =>
  h(
    "section",
    { class: "panel player", key: "player" },
    h("h2", {}, own(name)),
    link(
      address("/hands", within(only, "shown")),
      { class: "button small" },
      `${t("Shown hands")}: ${chips(whole.shown)}`,
    ),
    noteButton(name, note, (typed) => change("/players/note", { ...typed, player: name })),
    noteLine(note, true),
  );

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
