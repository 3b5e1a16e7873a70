// Both languages stand side by side where they are used, so neither can be forgotten.

import { prefs } from "./prefs.js";

const isRussian = prefs.lang === "ru";
const numbers = isRussian
  ? new Intl.NumberFormat("ru", { useGrouping: "min2" })
  : new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {string} en @param {string} ru */
export const t = (en, ru) => (isRussian ? ru : en);

/** A line never breaks inside "12 000". @param {Said} said */
export const say = (said) => t(said.en, said.ru.replace(/(\d) (?=\d{3}\b)/g, "$1\u00a0"));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} amount */
export const chips = (amount) => numbers.format(amount);

/** For the felt, where there is room for six digits. @param {number} amount */
export function brief(amount) {
  if (amount < 1e6) return chips(amount);
  const short = compact.format(amount);
  // Russian players know M, but would read B as a Cyrillic letter.
  return t(short, short.replace(".", ",").replace("B", "\u00a0млрд"));
}

/** @param {number} amount */
export const signed = (amount) =>
  (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));

/** Never 0% or 100% for what is not certain. @param {number} share */
export const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;

/** @param {number} place */
export const ordinal = (place) =>
  t(`${place}${["st", "nd", "rd"][place - 1] ?? "th"} place`, `${place}-е место`);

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

export const ALL_IN = t("All-in", "Олл-ин");

export const STAND_IN = t("Stand in for the host", "Заменить хозяина");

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
