// What each player bought and holds, and who pays whom.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { sheet } from "./sheet.js";
import { chips, signed, t } from "./words.js";

/** @param {number} net */
export const gain = (net) =>
  h("span", { class: net > 0 ? "up" : net < 0 ? "down" : "" }, signed(net));

/** @param {string} tableId @param {boolean} isTournament */
export async function showLedger(tableId, isTournament) {
  /** @type {Ledger | undefined} */
  const ledger = await ask(`/tables/${tableId}/ledger`);
  if (!ledger) return;
  /** @param {string} name @param {number} paid @param {number} held */
  const row = (name, paid, held) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, chips(paid)),
      h("td", {}, chips(held)),
      h("td", {}, gain(held - paid)),
    );
  const accounts = [...ledger.accounts].sort((one, other) => other.net - one.net);
  const paid = accounts.reduce((sum, each) => sum + each.bought_in, 0);
  const held = accounts.reduce((sum, each) => sum + each.cashed_out + each.stack, ledger.house);
  const heads = [
    t("Player", "Игрок"),
    t("Bought in", "Бай-ин"),
    isTournament ? t("Prize", "Приз") : t("Chips", "Фишки"),
    t("Net", "Итог"),
  ];
  const payments = ledger.payments.map(({ payer, payee, amount }) =>
    h(
      "li",
      {},
      h("span", {}, h("bdi", {}, payer), h("i", {}, t(" pays ", " → ")), h("bdi", {}, payee)),
      " ",
      h("b", {}, chips(amount)),
    ),
  );
  const nothing = ledger.house
    ? t("That is known when the tournament ends.", "Это станет ясно в конце турнира.")
    : t("Everyone is even.", "Никто никому не должен.");
  sheet(
    t("Ledger", "Расчёты"),
    "ledger",
    h(
      "table",
      { class: paid >= 1e5 && "long" },
      h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
      h(
        "tbody",
        {},
        ...accounts.map((each) => row(each.name, each.bought_in, each.cashed_out + each.stack)),
        ledger.house > 0 && row(t("Prize pool", "Призовой фонд"), 0, ledger.house),
      ),
      h("tfoot", {}, row(t("Total", "Всего"), paid, held)),
    ),
    h("h3", {}, t("Who pays whom", "Кто кому платит")),
    payments.length ? h("ul", { class: "payments" }, ...payments) : h("p", {}, nothing),
    h(
      "p",
      { class: "hint" },
      t("Play chips, as of the last finished hand.", "Игровые фишки, на конец последней раздачи."),
      !isTournament &&
        accounts.some((each) => each.cashed_out) &&
        t(" Chips taken off the table count too.", " Снятые со стола фишки тоже учтены."),
    ),
  );
}
