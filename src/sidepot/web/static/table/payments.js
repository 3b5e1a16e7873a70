// Who pays whom: in the ledger, when settling up, and among a season's debts.

import { hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, money, t } from "../common/words.js";

/** @typedef {{ payer: string, payee: string }} Between */

/** @param {string | number} amount @param {string | null} currency Null for chips. */
export const amountText = (amount, currency) =>
  currency === null ? chips(Number(amount)) : money(amount, currency);

/** With its sign. @param {string} amount @param {string} currency */
export const worthText = (amount, currency) =>
  (Number(amount) < 0 ? "−" : Number(amount) > 0 ? "+" : "") + money(amount, currency);

/** @param {Between} payment @param {Child} amount @param {Child} [mark] @param {string} [key] */
export const paymentRow = ({ payer, payee }, amount, mark, key = `${payer}\n${payee}`) =>
  h(
    "li",
    { key },
    h("span", {}, own(payer), h("i", {}, t(" pays ")), own(payee)),
    " ",
    h("b", {}, amount),
    mark,
  );

/** So that nobody looks for a person to pay. @param {Ledger} ledger */
export function botsAmongPayments({ bots, payments }) {
  const named = bots.filter((bot) =>
    payments.some((each) => [each.payer, each.payee].includes(bot)),
  );
  return named.length > 0 && hint(t("Bots, not people: "), own(named.join(", ")));
}

/** @param {Between} payment @param {boolean} checked @param {() => unknown} onchange */
export const paidSwitch = ({ payer, payee }, checked, onchange) =>
  h(
    "label",
    { class: "toggle" },
    h("small", {}, t("Paid")),
    h("input", {
      type: "checkbox",
      role: "switch",
      "aria-label": `${t("Paid")}: ${payer}${t(" pays ")}${payee}`,
      checked,
      onchange,
    }),
  );
