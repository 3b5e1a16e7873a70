// Results: the graph, a table by group, the starting hands and the rates. Each figure is a link.

import { Fetched } from "../common/api.js";
import { choice, figures, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, counted, t } from "../common/words.js";
import { fixed, share } from "../review/figures.js";
import { Grid } from "../review/grid.js";
import { address, filters, go, here, query, toHands } from "./address.js";
import { Graph } from "./graph.js";
import { NO_HANDS } from "./hands.js";
import { answerAt } from "./library.js";
import { select } from "./select.js";
import { coloured, POTS, panel, result, STATS, winRate } from "./terms.js";

const GROUPINGS = Object.entries({
  position: t("Position", "Позиция"),
  stakes: t("Stakes", "Блайнды"),
  month: t("Month", "Месяц"),
  site: t("Site", "Рум"),
  players: t("Players", "Игроков"),
  pot: t("Pot", "Банк"),
});
/** A narrow screen shows one of these at a time. @type {[string, string[]][]} */
const COLUMNS = [
  [t("Result", "Итог"), ["hands", "net", "rate"]],
  [t("Opening", "Вход"), ["vpip", "pfr", "three_bet", "steal"]],
  [t("Folds", "Фолды"), ["fold_to_steal", "fold_to_three_bet", "fold_to_continuation_bet"]],
  [t("Flop on", "Постфлоп"), ["continuation_bet", "went_to_showdown", "won_at_showdown"]],
];
const [HANDS, NET, RATE] = [t("Hands", "Раздач"), t("Net", "Итог"), t("bb/100", "бб/100")];

export class ResultsScreen {
  /** @type {Fetched<Results>} */
  results = new Fetched();
  graph = new Graph();
  grid = new Grid();
  inBlinds = false;
  columns = 0;
  showsPlay = false;

  view() {
    return answerAt(this.results, address("/results", { by: query().by }), (results) => {
      if (!results.whole.hands) return hint(NO_HANDS);
      const unit = this.inBlinds ? null : results.unit;
      return [
        this.winnings(results, unit),
        this.groups(results, unit),
        h("div", { class: "pair" }, this.startingHands(results, unit), rates(results)),
      ];
    });
  }

  /** @param {Results} results @param {string | null} unit */
  winnings({ whole, curve, unit: only }, unit) {
    /** @type {[string, Child, Query][]} */
    const totals = [
      [HANDS, chips(whole.hands), {}],
      [NET, net(whole, unit), { sort: whole.net_bb < 0 ? "loss" : "win" }],
      [RATE, winRate(whole), {}],
    ];
    const change = (/** @type {boolean} */ inBlinds) => {
      this.inBlinds = inBlinds;
    };
    /** @type {[boolean, string][]} */
    const units = [
      [false, only?.includes("chips") ? t("Chips", "Фишки") : (only ?? "")],
      [true, t("bb", "бб")],
    ];
    return panel(
      t("Winnings", "Выигрыш"),
      h(
        "div",
        { class: "totals" },
        totals.map(([name, figure, wanted]) =>
          toHands(wanted, h("small", {}, name), h("b", {}, figure)),
        ),
        only && choice(t("Amounts in", "Суммы в"), units, this.inBlinds, change),
      ),
      this.graph.view(curve, unit),
      !only &&
        hint(
          t(
            "These hands are in several currencies, so amounts are in big blinds.",
            "В этих раздачах разные валюты, поэтому суммы даны в больших блайндах.",
          ),
        ),
    );
  }

  /** @param {Results} results @param {string | null} unit */
  groups({ by, groups, whole }, unit) {
    const isWide = innerWidth >= 1000;
    const columns = isWide ? COLUMNS.flatMap(([, names]) => names) : COLUMNS[this.columns][1];
    /** @param {Omit<Group, "name">} group @param {Query | null} wanted */
    const cells = (group, wanted) => {
      /** @type {Record<string, [Child, Query]>} */
      const sums = {
        hands: [chips(group.hands), {}],
        net: [net(group, unit), { sort: group.net_bb < 0 ? "loss" : "win" }],
        rate: [winRate(group), {}],
      };
      return columns.map((name) => {
        const [figure, more] = sums[name] ?? [rate(group.counts[name]), took(name)];
        return wanted && figure !== "–" ? toHands({ ...wanted, ...more }, figure) : figure;
      });
    };
    const rows = groups.map((group) => {
      const name = by === "pot" ? POTS[`${group.name}`] : `${group.name ?? "?"}`;
      return [own(name), ...cells(group, filterFor(by, group.name))];
    });
    const heads = columns.map(
      (name) => STATS[name]?.[0] ?? { hands: HANDS, net: NET }[name] ?? RATE,
    );
    const pick = (/** @type {number} */ set) => {
      this.columns = set;
    };
    const sets = [...COLUMNS.map(([name]) => name).entries()];
    return panel(
      t("Breakdown", "Разбивка"),
      h(
        "div",
        { class: "choices" },
        select(t("By", "По"), GROUPINGS, by, (value) =>
          go(here({ by: value }), { staysPut: true }),
        ),
        !isWide && choice(t("Columns", "Столбцы"), sets, this.columns, pick),
      ),
      figures("", [Object.fromEntries(GROUPINGS)[by], ...heads], rows, [
        t("All", "Все"),
        ...cells(whole, {}),
      ]),
    );
  }

  /** @param {Results} results @param {string | null} unit */
  startingHands({ cells }, unit) {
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
      const hands = counted(cell.hands, "hand|hands", "раздача|раздачи|раздач");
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
      return { bands: [[colour, 1]], figure: fixed(cell.net_bb, 0, true), told };
    };
    const change = (/** @type {boolean} */ showsPlay) => {
      this.showsPlay = showsPlay;
    };
    /** @type {[boolean, string][]} */
    const looks = [
      [false, t("Net, bb", "Итог, бб")],
      [true, t("Raised and called", "Рейзы и коллы")],
    ];
    const title = t("Starting hands", "Стартовые руки");
    const pick = (/** @type {string} */ cards) =>
      byName.has(cards) && go(address("/hands", { cards }));
    const { pointed } = this.grid;
    const told = pointed && paint(pointed).told;
    return panel(
      title,
      choice(t("Colour by", "Цвет"), looks, this.showsPlay, change),
      this.grid.view(title, paint, { pick }),
      hint(
        told
          ? `${pointed}: ${told}`
          : t("Choose one to see its hands.", "Выберите руку, чтобы увидеть её раздачи."),
      ),
    );
  }
}

/** @param {{ net: number, net_bb: number }} sums @param {string | null} unit */
function net(sums, unit) {
  const amount = unit ? sums.net : sums.net_bb;
  return coloured(amount, result(amount, unit));
}

/** @param {[number, number]} count */
const rate = ([times, chances]) => (chances ? share(times / chances) : "–");

/** It adds to such a filter that is in force. @param {string} stat */
const took = (stat, name = "did") => ({
  [name]: [...new Set([...(filters()[name]?.split(",") ?? []), stat])].join(),
});

/** Null for the hands that do not say. @param {string} by @param {Group["name"]} name @returns {Query | null} */
function filterFor(by, name) {
  if (name === null) return null;
  if (by !== "month") return { [by]: name };
  // A day within this month that is already asked for stays.
  /** @param {string} bound */
  const within = (bound) => (filters()[bound]?.startsWith(`${name}`) ? filters()[bound] : name);
  return { since: within("since"), until: within("until") };
}

/** @param {Results} results */
function rates({ whole: { counts, aggression } }) {
  const rows = Object.entries(STATS).map(([stat, [name, meaning]]) => [
    [name, h("small", { class: "meaning" }, meaning)],
    counts[stat][1] ? toHands(took(stat), rate(counts[stat])) : "–",
    toHands(took(stat, "chance"), chips(counts[stat][1])),
  ]);
  const meaning = t(
    "Bets and raises for each call, after the flop",
    "Ставки и рейзы на один колл после флопа",
  );
  rows.push([
    ["AF", h("small", { class: "meaning" }, meaning)],
    aggression === null ? "–" : toHands({ street: filters().street ?? "flop" }, fixed(aggression)),
    "",
  ]);
  const heads = [t("Statistic", "Показатель"), t("Rate", "Частота"), t("Chances", "Случаев")];
  return panel(t("Style", "Стиль"), figures("", heads, rows));
}
