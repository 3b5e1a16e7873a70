// The study page's words and amounts.

import { choice } from "../common/controls.js";
import { h } from "../common/dom.js";
import { prefs } from "../common/prefs.js";
import { t } from "../common/words.js";
import { bb, fixed } from "../review/figures.js";
import { go, here, query } from "./address.js";

/** The name of each statistic, and what it counts. @type {Record<string, [string, string]>} */
export const STATS = {
  vpip: ["VPIP", t("Called or raised before the flop")],
  pfr: ["PFR", t("Raised before the flop")],
  open_raise: [t("Open raise"), t("Raised when nobody had entered")],
  limp: [t("Limp"), t("Called when nobody had entered")],
  steal: [t("Steal"), t("Opened from CO, BTN or SB")],
  fold_to_steal: [t("Fold to steal"), t("Folded a blind to a steal")],
  three_bet: [t("3-bet"), t("Raised the first raise")],
  fold_to_three_bet: [t("Fold to 3-bet"), t("Opened, and folded to a 3-bet")],
  four_bet: [t("4-bet"), t("Raised a 3-bet")],
  continuation_bet: [t("C-bet"), t("Raised last, and bet the flop")],
  fold_to_continuation_bet: [t("Fold to c-bet"), t("Folded to that bet")],
  check_raise: [t("Check-raise"), t("Checked, and raised a bet")],
  went_to_showdown: ["WTSD", t("Took a flop to the showdown")],
  won_at_showdown: ["W$SD", t("Won at the showdown")],
};

/** @type {Record<string, string>} */
export const POTS = {
  walk: t("Walk"),
  limped: t("Limped"),
  raised: t("Raised"),
  "3bet": t("3-bet"),
  "4bet": t("4-bet"),
  bomb: t("Bomb pot"),
};

/** @type {Record<string, string>} */
export const ORDERS = {
  newest: t("Newest"),
  oldest: t("Oldest"),
  loss: t("Biggest losses"),
  win: t("Biggest wins"),
  pot: t("Biggest pots"),
  cost: t("Costliest decisions"),
};

/** @type {Record<string, string>} */
export const GAME_TYPES = { cash: t("Cash"), tournament: t("Tournaments") };

/** Where there are both, one is shown at a time. @param {OfOneType} shown */
export function typeChoice({ types, type }) {
  /** @type {[string, string][]} */
  const options = types.map((name) => [name, GAME_TYPES[name]]);
  const apart = t("Cash games and tournaments are counted apart");
  /** @param {string | null} value */
  const change = (value) => go(here({ type: value }), { staysPut: true });
  // The address changes before the answer does.
  const chosen = types.find((name) => name === query().type) ?? type;
  return chosen && choice(apart, options, chosen, change, "game-type");
}

export const TOURNAMENT = "tournament chips";

/** @param {string} unit */
export const unitName = (unit) =>
  ({ chips: t("Chips"), [TOURNAMENT]: t("Tournament chips") })[unit] ?? unit;

/** A result with its sign. Without a unit, it is in big blinds. @param {number} net @param {string | null} unit @returns {string} */
export function result(net, unit) {
  if (!unit) return bb(net, true);
  // The browser knows no sign for Tether, which is written as dollars are.
  if (unit === "USDT") return result(net, "USD").replace("$", "₮");
  if (!/^[A-Z]{3}$/.test(unit)) return fixed(net, Number.isInteger(net) ? 0 : 2, true);
  /** @type {Intl.NumberFormatOptions} */
  const form = {
    style: "currency",
    currency: unit,
    currencyDisplay: "narrowSymbol",
    signDisplay: "exceptZero",
  };
  return net.toLocaleString(prefs.lang, form).replace("-", "−");
}

/** @param {number} net @param {string} text */
export const coloured = (net, text) =>
  h("span", { class: net > 1e-9 ? "up" : net < -1e-9 ? "down" : "" }, text);

/** @param {{ net_bb: number, hands: number }} sums */
export const winRate = ({ net_bb, hands }) =>
  coloured(net_bb, fixed((100 * net_bb) / hands, 1, true));

/** In UTC, as the filters count days. @param {string | null} time */
export const day = (time) =>
  time
    ? new Date(time).toLocaleDateString(prefs.lang, { dateStyle: "medium", timeZone: "UTC" })
    : "";

/** In the reader's own time zone. @param {string | number | null} time */
export function minute(time) {
  const date = new Date(time ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return "?";
  return date.toLocaleString(prefs.lang, { dateStyle: "short", timeStyle: "short" });
}

/** An amount that is neither won nor lost. @param {number | null} amount @param {string | null} unit */
export const paid = (amount, unit) =>
  amount === null ? "?" : result(amount, unit).replace("+", "");

/** The engine gives a stack that was not recorded more chips than any game has. */
const UNKNOWN_STACK = 1e11;

/**
 * Writes a hand's minor units. There is room for a currency's sign, and not for its code.
 * @param {Money} money @returns {(units: number) => string}
 */
export const inUnits =
  ({ decimals, sign = "" }) =>
  (units) => {
    if (units > UNKNOWN_STACK) return "?";
    return sign + fixed(units / 10 ** decimals, units % 10 ** decimals ? decimals : 0);
  };

/** @param {string} title @param {...Child} children */
export const panel = (title, ...children) =>
  h("section", { class: "panel stack-up", key: title }, h("h2", {}, title), children);
