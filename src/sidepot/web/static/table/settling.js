// Settling up an evening, and choosing the next one's terms.

import { ask, Fetched } from "../common/api.js";
import { button, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { t } from "../common/words.js";
import { TermsForm } from "../terms/form.js";
import { amountText, botsAmongPayments, paidSwitch, paymentRow } from "./payments.js";

export const SETTLE_UP = t("Settle up and start a new evening");

/** Now, or once play has stopped. A stand-in never can. @param {Game} game */
export const canSettle = (game) =>
  ["settle_up", "close_table", "reopen_table"].some(game.may, game);

/** @param {Game} game @param {Terms} [terms] Of the new evening, if not the present ones. */
export function showSettling(game, terms) {
  const form = new TermsForm(() => terms ?? game.table.terms);
  /** @type {Fetched<Ledger & { books: number }>} */
  const ledger = new Fetched();
  /** By the payment itself, so that a mark never lands on another one. @type {Set<string>} */
  const marked = new Set();
  const { evening } = game.table;
  sheet(t("Settle up"), "settling", (close) => {
    const { table } = game;
    if (!canSettle(game) || table.evening !== evening) return null;
    const isDealing = table.started && !(table.closed || table.paused || table.tournament?.is_over);
    if (isDealing || !game.may("settle_up")) return stopping(game);
    const { books } = table;
    ledger.follow(books, async () => ({ ...(await ask(`${game.path}/ledger`)), books }));
    return ledger.view((found) => {
      const keys = (found.money ?? found).payments.map((each) => JSON.stringify(each));
      const paid = keys.flatMap((key, at) => (marked.has(key) ? [at] : []));
      const submit = () =>
        game.send("settle_up", { terms: form.terms(), paid, books: found.books }).then(close);
      return [
        form.draft.form(
          SETTLE_UP,
          submit,
          h("h3", {}, t("Who pays whom")),
          payments(game, found, marked),
          h("h3", {}, t("The next evening")),
          hint(t("The link and the season stay. Nobody is charged until they take a seat again.")),
          form.fields(),
        ),
        form.schedule(),
      ];
    });
  });
}

/** The ledger must be final first. @param {Game} game */
function stopping(game) {
  const { closing, tournament } = game.table;
  const resume = game.may("resume") && button(t("Resume"), () => game.send("resume"), "primary");
  if (closing)
    return [h("p", {}, t("Play stops when this hand ends. Then you settle up.")), resume];
  const [why, label] = tournament
    ? [
        t("The tournament is not over. If you call it off, the buy-ins are paid back."),
        t("Call it off"),
      ]
    : [t("Play must stop first. A hand in play is played out."), t("Stop the game")];
  const stop = () => game.send("close_table");
  return [h("p", {}, why), button(label, stop, tournament ? "danger" : "primary")];
}

/** @param {Game} game @param {Ledger} ledger @param {Set<string>} marked */
function payments({ table, me }, ledger, marked) {
  const rows = (ledger.money ?? ledger).payments.map((payment) => {
    const key = JSON.stringify(payment);
    const amount = amountText(payment.amount, ledger.money?.currency ?? null);
    const mark = () => marked.delete(key) || marked.add(key);
    const mayMark = me.name === table.host || me.name !== payment.payer;
    return paymentRow(payment, own(amount), mayMark && paidSwitch(payment, marked.has(key), mark));
  });
  if (!rows.length) return h("p", {}, t("Everyone is even."));
  return [
    h("ul", { class: "payments" }, rows),
    botsAmongPayments(ledger),
    hint(t("What is not paid yet stays under “Season” until it is marked.")),
  ];
}
