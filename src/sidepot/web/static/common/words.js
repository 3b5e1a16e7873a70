// Sentences and numbers in the reader's language. Give `t` and `inContext` string literals:
// the catalogues are made by reading the source. See docs/translating.md.

import { CATALOGUES } from "./catalogues.js";
import { prefs } from "./prefs.js";

/** @typedef {Record<string, string | number | null | undefined | ((form: string) => string)>} Facts */

const messages = CATALOGUES[prefs.lang];
const CONTEXT_END = "\x04";
const FORMS = /** @type {const} */ (["zero", "one", "two", "few", "many", "other"]);

const thousand = inContext("write 1000 if four digits stay together", "1,000");
const numbers = new Intl.NumberFormat(prefs.lang, {
  useGrouping: thousand === "1000" ? "min2" : "always",
});
const fourDigits = new Intl.NumberFormat(prefs.lang, {
  maximumSignificantDigits: 4,
  useGrouping: false,
});
// "1.235M" and "1,23 млн" take about the same room.
const million = (1e6).toLocaleString(prefs.lang, { notation: "compact" });
const compact = new Intl.NumberFormat(prefs.lang, {
  notation: "compact",
  maximumSignificantDigits: million.length > 2 ? 3 : 4,
});
const cents = new Intl.NumberFormat(prefs.lang, { minimumFractionDigits: 2 });
const ordinals = new Intl.PluralRules(prefs.lang, { type: "ordinal" });
const plurals = new Intl.PluralRules(prefs.lang);
const groupsBySpaces = /\s/.test(numbers.format(10000));

/** As `t("Seat {number}", { number })`. @param {string} english @param {Facts} [facts] */
export const t = (english, facts) => fill(messages[english] ?? english, facts);

/**
 * For an English text that is translated differently elsewhere.
 * @param {string} context @param {string} english @param {Facts} [facts]
 */
export function inContext(context, english, facts) {
  return fill(messages[context + CONTEXT_END + english] ?? english, facts);
}

/** `{n:a|b}` is the form that agrees with `n`. @param {string} text @param {Facts} [facts] */
function fill(text, facts) {
  if (!facts) return text;
  return text.replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, form = "") => {
    const fact = facts[name];
    if (typeof fact === "function") return fact(form);
    return form ? pick(form, plurals, Number(fact)) : String(fact);
  });
}

/** @param {string} forms @param {Intl.PluralRules} rules @param {number} number */
function pick(forms, rules, number) {
  const { pluralCategories } = rules.resolvedOptions();
  const at = FORMS.filter((form) => pluralCategories.includes(form)).indexOf(rules.select(number));
  const each = forms.split("|");
  return each[Math.min(at, each.length - 1)];
}

/** What the server said. A line never breaks inside "12 000". @param {Said} said */
export function say(said) {
  const text = said[prefs.lang] ?? said.en;
  return groupsBySpaces ? text.replace(/(\d) (?=\d{3}\b)/g, "$1\u00a0") : text;
}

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
  return `${amount && !tenths ? `<${chips(0.1)}` : shown}\u00a0${t("BB")}`;
}

/** In the players' own units. @param {string | number} amount @param {string} currency */
export const money = (amount, currency) =>
  `${cents.format(Math.abs(Number(amount)))}\u00a0${currency}`.trim();

/** What one chip is worth. @param {{ chip_value: string, currency: string }} terms */
export const chipValue = ({ chip_value, currency }) =>
  `${chip_value.replace(/[.,]/, chips(0.1)[1])}\u00a0${currency}`.trim();

/** @typedef {{ chip_value: string, currency: string }} Units */

/** What chips are worth, or "" if they have no value. @param {number} amount @param {Units} [terms] */
export const worth = (amount, terms) =>
  terms?.chip_value ? money((amount * Number(terms.chip_value)).toFixed(2), terms.currency) : "";

/** A buy-in or a prize: "100", or "100 (10.00 €)". @param {number} amount @param {Units} terms */
export const withWorth = (amount, terms) =>
  amount && terms.chip_value ? `${chips(amount)} (${worth(amount, terms)})` : chips(amount);

/** "4:05", or "1:04:05". @param {number} seconds */
export function duration(seconds) {
  const whole = Math.ceil(Math.max(0, seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  /** @param {number} part */
  const two = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/**
 * "3 hands", from `t("{n} {n:hand|hands}")`. The number stays on one line with its noun.
 * @param {string} text @param {number} count
 */
export const counted = (text, count) =>
  fill(text.replace("{n} ", "{n}\u00a0"), {
    n: (forms) => (forms ? pick(forms, plurals, count) : chips(count)),
  });

/** @param {number} count */
export const handCount = (count) => counted(t("{n} {n:hand|hands}"), count);

/** "5/10", "5/10, ante 1" or "5/10, BB ante 10". @param {Stakes & { big_blind_ante?: unknown }} stakes */
export const blinds = ({ small_blind, big_blind, ante, big_blind_ante }) =>
  `${brief(small_blind)}/${brief(big_blind)}${ante ? t(", ante ") + brief(ante) : ""}${
    big_blind_ante ? t(", BB ante ") + brief(big_blind) : ""
  }`;

/** @param {number} amount */
export const signed = (amount) =>
  (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));

/** Never 0% or 100% for what is not certain. @param {number} share */
export const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;

/** @param {number} place */
export function ordinal(place) {
  const endings = inContext("endings of ordinals", "st|nd|rd|th");
  return t("{place} place", { place: (other) => place + pick(other || endings, ordinals, place) });
}

/** @type {Record<string, string>} */
export const STRUCTURES = {
  "no-limit": t("No-limit"),
  "pot-limit": t("Pot-limit"),
  "fixed-limit": t("Fixed-limit"),
};

/** @type {Record<MoveName, string>} */
export const MOVES = {
  fold: t("Fold"),
  check: t("Check"),
  call: t("Call"),
  bet: t("Bet"),
  raise: t("Raise"),
  muck: t("Muck"),
};

/** @type {Record<string, string>} */
const POSITIONS = {
  LJ: inContext("heading", "LJ"),
  HJ: inContext("heading", "HJ"),
  CO: inContext("heading", "CO"),
  BTN: inContext("heading", "BTN"),
  SB: t("SB"),
  BB: t("BB"),
};

/** UTG is the same in both languages. @param {string} code */
export const positionName = (code) =>
  code
    .split("/")
    .map((each) => POSITIONS[each] ?? each)
    .join("/");

/** Heads-up, one seat is both the button and the small blind. @param {string} code @param {number} players */
export const positionAt = (code, players) =>
  positionName(players === 2 && code !== "BB" ? "BTN/SB" : code);

export const ALL_IN = t("All-in");

/** @type {[string, string][]} */
export const BOT_LEVELS = [
  ["regular", t("Easy")],
  ["strong", t("Strong")],
  ["expert", t("Expert")],
  ["mixed", t("Mixed")],
];

export const CATEGORIES = [
  t("High card"),
  t("Pair"),
  t("Two pair"),
  t("Trips"),
  t("Straight"),
  t("Flush"),
  t("Full house"),
  t("Quads"),
  t("Str. flush"),
];
