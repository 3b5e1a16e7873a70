// The list of hands, which every figure leads to.

import { Fetched } from "../common/api.js";
import { hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, chips, counted, t } from "../common/words.js";
import { card } from "../felt/cards.js";
import { bb } from "../review/figures.js";
import { grade } from "../review/panel.js";
import { address, go, here, link, query } from "./address.js";
import { answerAt, nameOf } from "./library.js";
import { select } from "./select.js";
import { coloured, day, POTS, panel, result } from "./terms.js";

export const NO_HANDS = t(
  "No hand passes the filters.",
  "Под фильтры не подходит ни одна раздача.",
);
const PAGE = 50;
const ORDERS = Object.entries({
  newest: t("Newest", "Новые"),
  oldest: t("Oldest", "Старые"),
  loss: t("Biggest losses", "Крупные проигрыши"),
  win: t("Biggest wins", "Крупные выигрыши"),
  pot: t("Biggest pots", "Крупные банки"),
  cost: t("Costliest decisions", "Дорогие ошибки"),
});

/** The addresses in the list that was last shown, so that a hand can lead to the next. @type {string[]} */
export let listed = [];

export class HandsScreen {
  /** @type {Fetched<{ count: number, start: number, hands: FoundHand[] }>} */
  found = new Fetched();

  view() {
    const { sort = "newest", start: from } = query();
    return answerAt(
      this.found,
      address("/hands", { sort, start: from }),
      ({ count, start, hands }) => {
        if (!count) return hint(NO_HANDS);
        /** @param {string} label @param {number} to */
        const turn = (label, to) =>
          link(here({ start: Math.max(0, to) || null }), { class: "button" }, label);
        return panel(
          counted(count, "hand|hands", "раздача|раздачи|раздач"),
          h(
            "div",
            { class: "choices" },
            select(t("Sort", "Порядок"), ORDERS, sort, (value) => go(here({ sort: value }))),
          ),
          handList(hands),
          count > hands.length &&
            h(
              "nav",
              { class: "pages", "aria-label": t("Pages", "Страницы") },
              start > 0 && turn(t("Previous", "Назад"), Math.min(start, count) - PAGE),
              hands.length > 0 && hint(`${chips(start + 1)}–${chips(start + hands.length)}`),
              start + PAGE < count && turn(t("Next", "Дальше"), start + PAGE),
            ),
        );
      },
    );
  }
}

/** @param {FoundHand[]} hands */
export function handList(hands) {
  listed = hands.map(({ number, seat, decision }) =>
    address(`/hands/${number}`, { seat, at: decision?.at }),
  );
  const rows = hands.map((hand, at) => h("li", {}, link(listed[at], {}, row(hand))));
  return h("ol", { class: "found" }, rows);
}

/** @param {FoundHand} hand */
function row({
  cards,
  board,
  position,
  pot,
  stakes,
  time,
  id,
  net,
  net_bb,
  unit,
  loss_bb,
  decision,
}) {
  /** @param {Face[]} faces */
  const run = (faces) =>
    h(
      "span",
      { class: "faces" },
      faces.map((face) => card(face)),
    );
  const where = decision
    ? `${position} · ${capital(nameOf(decision.street))}, ${nameOf(decision.kind)}`
    : `${position} · ${POTS[pot]}`;
  const cost = decision
    ? grade(decision.verdict, nameOf(decision.verdict), decision.loss_bb)
    : loss_bb !== null &&
      grade(
        loss_bb ? "mistake" : "good",
        loss_bb ? t("cost", "ошибки") : t("sound", "без ошибок"),
        loss_bb,
      );
  return [
    h("span", { class: "held" }, run(cards), run(board)),
    h(
      "span",
      { class: "where" },
      where,
      h("small", {}, own([stakes, day(time), id].filter(Boolean).join(" · "))),
    ),
    h("span", { class: "cost" }, cost),
    h("b", { class: "net" }, coloured(net, result(net, unit)), h("small", {}, bb(net_bb, true))),
  ];
}
