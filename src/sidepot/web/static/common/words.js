// Both languages stand side by side where they are used, so neither can be forgotten.

import { prefs } from "./prefs.js";

const isRussian = prefs.lang === "ru";
const numbers = isRussian
  ? new Intl.NumberFormat("ru", { useGrouping: "min2" })
  : new Intl.NumberFormat("en");
const fourDigits = new Intl.NumberFormat(prefs.lang, {
  maximumSignificantDigits: 4,
  useGrouping: false,
});
// "1.235M" and "1,23 млн" take about the same room.
const compact = new Intl.NumberFormat(prefs.lang, {
  notation: "compact",
  maximumSignificantDigits: isRussian ? 3 : 4,
});
const cents = new Intl.NumberFormat(prefs.lang, { minimumFractionDigits: 2 });
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const plurals = new Intl.PluralRules(prefs.lang);

/** @param {string} en @param {string} ru */
export const t = (en, ru) => (isRussian ? ru : en);

/** A line never breaks inside "12 000". @param {Said} said */
export const say = (said) => t(said.en, said.ru.replace(/(\d) (?=\d{3}\b)/g, "$1\u00a0"));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} amount */
export const chips = (amount) => numbers.format(amount);

/** For the felt, where there is room for six digits. @param {number} amount */
export const brief = (amount) => (amount < 1e6 ? chips(amount) : compact.format(amount));

/** Rounded down, so a short stack never looks longer. @param {number} amount @param {number} blind */
export function inBlinds(amount, blind) {
  const count = amount / blind;
  const tenths = Math.floor(count * 10) / 10;
  const thousands = Math.floor(count / 1e3) * 1e3;
  const shown =
    count >= 1e4
      ? compact.format(thousands)
      : fourDigits.format(count < 100 ? tenths : Math.floor(count));
  return `${amount && !tenths ? `<${chips(0.1)}` : shown}\u00a0${t("BB", "ББ")}`;
}

/** In the players' own units. @param {string | number} amount @param {string} currency */
export const money = (amount, currency) =>
  `${cents.format(Math.abs(Number(amount)))}\u00a0${currency}`.trim();

/** What one chip is worth. @param {{ chip_value: string, currency: string }} terms */
export const chipValue = ({ chip_value, currency }) =>
  `${chip_value.replace(/[.,]/, t(".", ","))}\u00a0${currency}`.trim();

/** "4:05", or "1:04:05". @param {number} seconds */
export function duration(seconds) {
  const whole = Math.ceil(Math.max(0, seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  /** @param {number} part */
  const two = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/**
 * "3 hands". The forms are "hand|hands" and "раздача|раздачи|раздач".
 * @param {number} count @param {string} en @param {string} ru
 */
export function counted(count, en, ru) {
  const forms = t(en, ru).split("|");
  const form = forms[["one", "few"].indexOf(plurals.select(count))] ?? forms.at(-1);
  return `${chips(count)}\u00a0${form}`;
}

/** "5/10", or "5/10, ante 1". @param {Stakes} stakes */
export const blinds = ({ small_blind, big_blind, ante }) =>
  `${brief(small_blind)}/${brief(big_blind)}${ante ? t(", ante ", ", анте ") + brief(ante) : ""}`;

/** @param {number} amount */
export const signed = (amount) =>
  (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));

/** Never 0% or 100% for what is not certain. @param {number} share */
export const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;

/** @param {number} place */
export function ordinal(place) {
  const ending = ["st", "nd", "rd"][["one", "two", "few"].indexOf(ordinals.select(place))];
  return t(`${place}${ending ?? "th"} place`, `${place}-е место`);
}

/** @type {Record<string, string>} */
export const STRUCTURES = {
  "no-limit": t("No-limit", "Безлимит"),
  "pot-limit": t("Pot-limit", "Пот-лимит"),
  "fixed-limit": t("Fixed-limit", "Лимит"),
};

/** @type {Record<MoveName, string>} */
export const MOVES = {
  fold: t("Fold", "Фолд"),
  check: t("Check", "Чек"),
  call: t("Call", "Колл"),
  bet: t("Bet", "Ставка"),
  raise: t("Raise", "Рейз"),
  muck: t("Muck", "Сброс"),
};

/** @type {Record<string, string>} */
const POSITIONS = {
  LJ: t("LJ", "Лоджек"),
  HJ: t("HJ", "Хайджек"),
  CO: t("CO", "Катофф"),
  BTN: t("BTN", "Баттон"),
  SB: t("SB", "МБ"),
  BB: t("BB", "ББ"),
};

/** UTG is the same in both languages. @param {string} code */
export const positionName = (code) => POSITIONS[code] ?? code;

export const ALL_IN = t("All-in", "Олл-ин");

/** @type {[string, string][]} */
export const BOT_LEVELS = [
  ["regular", t("Easy", "Простые")],
  ["strong", t("Strong", "Сильные")],
  ["expert", t("Expert", "Эксперты")],
  ["mixed", t("Mixed", "Разные")],
];

export const CATEGORIES = [
  t("High card", "Старшая"),
  t("Pair", "Пара"),
  t("Two pair", "Две пары"),
  t("Trips", "Тройка"),
  t("Straight", "Стрит"),
  t("Flush", "Флеш"),
  t("Full house", "Фулл-хаус"),
  t("Quads", "Каре"),
  t("Str. flush", "Стрит-флеш"),
];
