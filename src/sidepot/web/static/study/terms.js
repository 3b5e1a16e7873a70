// The study page's words and amounts.

import { choice } from "../common/controls.js";
import { h } from "../common/dom.js";
import { prefs } from "../common/prefs.js";
import { t } from "../common/words.js";
import { bb, fixed } from "../review/figures.js";
import { go, here, query } from "./address.js";

/** The name of each statistic, and what it counts. @type {Record<string, [string, string]>} */
export const STATS = {
  vpip: ["VPIP", t("Called or raised before the flop", "Колл или рейз на префлопе")],
  pfr: ["PFR", t("Raised before the flop", "Рейз на префлопе")],
  open_raise: [
    t("Open raise", "Опен-рейз"),
    t("Raised when nobody had entered", "Рейз в неоткрытом банке"),
  ],
  limp: [t("Limp", "Лимп"), t("Called when nobody had entered", "Колл в неоткрытом банке")],
  steal: [
    t("Steal", "Стил"),
    t("Opened from CO, BTN or SB", "Опен-рейз с катоффа, баттона или МБ"),
  ],
  fold_to_steal: [
    t("Fold to steal", "Фолд на стил"),
    t("Folded a blind to a steal", "Фолд на блайнде против стила"),
  ],
  three_bet: [t("3-bet", "3-бет"), t("Raised the first raise", "Рейз против первого рейза")],
  fold_to_three_bet: [
    t("Fold to 3-bet", "Фолд на 3-бет"),
    t("Opened, and folded to a 3-bet", "Фолд на 3-бет после своего рейза"),
  ],
  four_bet: [t("4-bet", "4-бет"), t("Raised a 3-bet", "Рейз против 3-бета")],
  continuation_bet: [
    t("C-bet", "Контбет"),
    t("Raised last, and bet the flop", "Ставка на флопе после своего рейза"),
  ],
  fold_to_continuation_bet: [
    t("Fold to c-bet", "Фолд на контбет"),
    t("Folded to that bet", "Фолд против такой ставки"),
  ],
  check_raise: [
    t("Check-raise", "Чек-рейз"),
    t("Checked, and raised a bet", "Рейз после своего чека"),
  ],
  went_to_showdown: ["WTSD", t("Took a flop to the showdown", "От флопа до вскрытия")],
  won_at_showdown: ["W$SD", t("Won at the showdown", "Выигрыш на вскрытии")],
};

/** @type {Record<string, string>} */
export const POTS = {
  walk: t("Walk", "Без игры"),
  limped: t("Limped", "Лимп"),
  raised: t("Raised", "Рейз"),
  "3bet": t("3-bet", "3-бет"),
  "4bet": t("4-bet", "4-бет"),
  bomb: t("Bomb pot", "Бомб-пот"),
};

/** @type {Record<string, string>} */
export const ORDERS = {
  newest: t("Newest", "Новые"),
  oldest: t("Oldest", "Старые"),
  loss: t("Biggest losses", "Крупные проигрыши"),
  win: t("Biggest wins", "Крупные выигрыши"),
  pot: t("Biggest pots", "Крупные банки"),
  cost: t("Costliest decisions", "Дорогие ошибки"),
};

/** @type {Record<string, string>} */
export const GAME_TYPES = { cash: t("Cash", "Кэш"), tournament: t("Tournaments", "Турниры") };

/** Where there are both, one is shown at a time. @param {OfOneType} shown */
export function typeChoice({ types, type }) {
  /** @type {[string, string][]} */
  const options = types.map((name) => [name, GAME_TYPES[name]]);
  const apart = t(
    "Cash games and tournaments are counted apart",
    "Кэш и турниры считаются отдельно",
  );
  /** @param {string | null} value */
  const change = (value) => go(here({ type: value }), { staysPut: true });
  // The address changes before the answer does.
  const chosen = types.find((name) => name === query().type) ?? type;
  return chosen && choice(apart, options, chosen, change, "game-type");
}

export const TOURNAMENT = "tournament chips";

/** @param {string} unit */
export const unitName = (unit) =>
  ({ chips: t("Chips", "Фишки"), [TOURNAMENT]: t("Tournament chips", "Турнирные фишки") })[unit] ??
  unit;

/** A result with its sign. Without a unit, it is in big blinds. @param {number} net @param {string | null} unit */
export function result(net, unit) {
  if (!unit) return bb(net, true);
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
