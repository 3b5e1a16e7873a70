// What each player bought and holds, and who pays whom.

import { ask, Fetched } from "../common/api.js";
import { button, figures, gain, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { chips, chipValue, inContext, t } from "../common/words.js";
import { amountText, botsAmongPayments, paymentRow, worthText } from "./payments.js";
import { showSeason } from "./season.js";
import { canSettle, SETTLE_UP, showSettling } from "./settling.js";

/** @param {Game} game */
export function showLedger(game) {
  /** @type {Fetched<Ledger>} */
  const ledger = new Fetched();
  sheet(t("Ledger"), "ledger", (close) =>
    ledger
      .follow(game.table.books, () => ask(`${game.path}/ledger`))
      .view((found) => [
        accounts(found, Boolean(game.table.tournament)),
        h("h3", {}, t("Who pays whom")),
        payments(found),
        footnote(found, Boolean(game.table.tournament)),
        game.table.evening > 1 && button(t("Earlier evenings and debts"), () => showSeason(game)),
        canSettle(game) &&
          button(SETTLE_UP, () => {
            close();
            showSettling(game);
          }),
      ]),
  );
}

/** @param {Ledger} ledger @param {boolean} isTournament */
function accounts(ledger, isTournament) {
  /** @param {Child} name @param {number} paid @param {number} held @param {Child} [worth] */
  const row = (name, paid, held, worth) => [
    name,
    chips(paid),
    chips(held),
    [gain(held - paid), worth],
  ];
  const sorted = [...ledger.accounts].sort((one, other) => other.net - one.net);
  const paid = sorted.reduce((sum, each) => sum + each.bought_in, 0);
  const held = sorted.reduce((sum, each) => sum + each.cashed_out + each.stack, ledger.house);
  const heads = [
    t("Player"),
    inContext("ledger", "Bought in"),
    isTournament ? t("Prize") : t("Chips"),
    t("Net"),
  ];
  const rows = sorted.map(({ name, bought_in, cashed_out, stack }) => {
    const amount = ledger.money?.nets.find((each) => each.name === name)?.amount ?? "0";
    const worth = worthText(amount, ledger.money?.currency ?? "");
    return row(
      own(name),
      bought_in,
      cashed_out + stack,
      Number(amount) !== 0 && h("small", {}, own(worth)),
    );
  });
  if (ledger.house) rows.push(row(t("Prize pool"), 0, ledger.house));
  const isLong = paid >= 1e5 || sorted.some(({ name }) => name.length > 7);
  return figures(isLong ? "long" : "", heads, rows, row(t("Total"), paid, held));
}

/** @param {Ledger} ledger */
function payments(ledger) {
  const rows = (ledger.money ?? ledger).payments.map((payment) =>
    paymentRow(payment, own(amountText(payment.amount, ledger.money?.currency ?? null))),
  );
  const nothing = ledger.house
    ? t("That is known when the tournament ends.")
    : t("Everyone is even.");
  const earlier = t("These are for finished tournaments. The present one counts when it ends.");
  if (!rows.length) return h("p", {}, nothing);
  return [
    h("ul", { class: "payments" }, rows),
    botsAmongPayments(ledger),
    ledger.house > 0 && hint(earlier),
  ];
}

/** @param {Ledger} ledger @param {boolean} isTournament */
function footnote({ accounts, money: units }, isTournament) {
  return hint(
    t("As of the last finished hand."),
    !isTournament &&
      accounts.some((each) => each.cashed_out) &&
      t(" Chips taken off the table count too."),
    units && [
      isTournament ? t(" A unit of buy-in is worth ") : t(" A chip is worth "),
      own(`${chipValue(units)}.`.replace("..", ".")),
    ],
  );
}
