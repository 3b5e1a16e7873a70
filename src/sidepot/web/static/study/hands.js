// The list of hands, which every figure leads to.

import { Fetched, request, saveFile } from "../common/api.js";
import { button, hint, own, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, chips, counted, handCount, positionAt, t } from "../common/words.js";
import { cardRow } from "../felt/cards.js";
import { bb } from "../review/figures.js";
import { grade } from "../review/panel.js";
import { address, go, here, link, query } from "./address.js";
import { answerAt, nameOf } from "./library.js";
import { addressOf, listing, pager } from "./listing.js";
import { noteLine } from "./notes.js";
import { coloured, day, ORDERS, POTS, paid, panel, result, unitName } from "./terms.js";
import { awaited } from "./waiting.js";

export const NO_HANDS = t("No hand passes the filters.");

export class HandsScreen {
  /** @type {Fetched<FoundPage>} */
  found = new Fetched();

  view() {
    const { sort = "newest", order = sort, spot, whose } = query();
    /** @param {string} value */
    const change = (value) => go(here({ order: value }));
    const orders = select(t("Sort"), Object.entries(ORDERS), order, change);
    const wanted = spot ? { spot } : { order, whose };
    return pagedList(this.found, wanted, (count, list) => {
      const note = whose && notYours();
      if (!count) return [note, hint(NO_HANDS)];
      const title = counted(spot ? t("{n} {n:mistake|mistakes}") : t("{n} {n:hand|hands}"), count);
      return panel(
        title,
        h("div", { class: "choices" }, !spot && orders, exports(wanted)),
        note,
        list,
      );
    });
  }
}

const notYours = () =>
  hint(
    t("None of your names is in these hands."),
    " ",
    link("/add", { class: "figure" }, t("Choose your names")),
  );

/** @param {Query} wanted */
function exports(wanted) {
  /** @param {string} form */
  const save = async (form) => {
    const file = await awaited(
      request(address(`/export/${form}`, wanted), (sent) => sent.blob(), {}),
    );
    saveFile(file, `hands.${form}`);
  };
  return [
    button(t("Save as CSV"), () => save("csv"), "small slow"),
    button(t("Save the texts"), () => save("zip"), "small slow"),
  ];
}

/** Of the whole list, in each unit. @param {FoundPage["totals"]} totals */
const totalled = (totals) =>
  totals.map(({ unit, hands, net, net_bb, rake }) =>
    h(
      "p",
      { class: "list-total" },
      totals.length > 1 && `${unitName(unit)}, ${handCount(hands)}. `,
      `${t("Net")}: `,
      h("b", {}, coloured(net, result(net, unit))),
      ` · ${bb(net_bb, true)}`,
      Boolean(rake) && ` · ${t("Rake")}: ${paid(rake, unit)}`,
    ),
  );

/**
 * The page of hands, or with a `spot` of mistakes, that the address asks for.
 * @param {Fetched<FoundPage>} found @param {Query} wanted
 * @param {(count: number, list: Child) => Child} frame
 */
export function pagedList(found, wanted, frame) {
  return answerAt(found, address("/hands", { ...wanted, start: query().start }), (page) => {
    const { count, start, hands } = page;
    listing.show(address("/hands", wanted), page);
    const shown = hands.length > 0 && hint(`${chips(start + 1)}–${chips(start + hands.length)}`);
    const rows = hands.map((hand) => h("li", {}, link(addressOf(hand), {}, row(hand))));
    return frame(count, [
      totalled(page.totals),
      h("ol", { class: "found" }, rows),
      count > hands.length && pager(start, count, shown),
    ]);
  });
}

/** @param {FoundHand} hand */
function row({
  cards,
  board,
  position,
  players,
  pot,
  stakes,
  time,
  id,
  net,
  net_bb,
  adjusted_net,
  unit,
  loss_bb,
  decision,
  note,
}) {
  const where = decision
    ? `${positionAt(position, players)} · ${capital(nameOf(decision.street))}, ${nameOf(decision.kind)}`
    : `${positionAt(position, players)} · ${POTS[pot]}`;
  const cost = decision
    ? grade(decision.verdict, nameOf(decision.verdict), decision.loss_bb)
    : loss_bb !== null &&
      grade(loss_bb ? "mistake" : "good", loss_bb ? t("cost") : t("sound"), loss_bb);
  return [
    h("span", { class: "held" }, cardRow(cards, "faces"), cardRow(board, "faces")),
    h(
      "span",
      { class: "where" },
      where,
      adjusted_net !== null && ` · ${t("all-in adjusted")} ${result(adjusted_net, unit)}`,
      h("small", {}, own([stakes, day(time), id].filter(Boolean).join(" · "))),
      noteLine(note),
    ),
    h("span", { class: "cost" }, cost),
    h("b", { class: "net" }, coloured(net, result(net, unit)), h("small", {}, bb(net_bb, true))),
  ];
}
