// How a review writes its numbers, and the colours of actions.

import { h } from "../common/dom.js";
import { prefs } from "../common/prefs.js";
import { say, t } from "../common/words.js";
import { stripes } from "./grid.js";

const RAISES = ["#a8551c", "#b03a34", "#8a2838", "#62203c"];

/** With all its decimal places, so that a column lines up. @param {number} amount */
export function fixed(amount, places = 1, isSigned = false) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const rounded = Number(amount.toFixed(places)) || 0;
  const signDisplay = isSigned ? "exceptZero" : "auto";
  return rounded.toLocaleString(prefs.lang, { ...digits, signDisplay }).replace("-", "−");
}

/** @param {number} blinds */
export const bb = (blinds, isSigned = false) =>
  `${fixed(blinds, blinds && Math.abs(blinds) < 1 ? 2 : 1, isSigned)}\u00a0${t("bb")}`;

/** @param {number} part */
export const share = (part, places = 0) => `${fixed(100 * part, places)}%`;

/** "fold 20%, call 80%". @param {{ label: Said }[]} actions @param {number[]} parts */
export const mixText = (actions, parts) =>
  parts.map((part, at) => `${say(actions[at].label)} ${share(part)}`).join(", ");

/** A larger raise is darker. @param {{ kind: ActionKind }[]} actions */
export function coloursOf(actions) {
  const first = actions.findIndex(({ kind }) => kind === "raise_to");
  return actions.map(({ kind }, at) => {
    if (kind === "raise_to") return RAISES[Math.min(at - first, RAISES.length - 1)];
    return kind === "fold" ? "#3d6a9e" : "#1d7853";
  });
}

/** @param {string[]} colours @param {number[]} parts @returns {[string, number][]} */
export const bands = (colours, parts) => parts.map((part, at) => [colours[at], part]);

/** The figures beside it say the same. @param {[string, number][]} parts */
export const meter = (parts) => h("span", { class: "meter", style: { "--paint": stripes(parts) } });
