// The table at which ranges are browsed and drills are dealt. Both screens share one.

import { hint, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { inContext, positionName, t } from "../common/words.js";
import { KeptDraft } from "../review/kept.js";
import { amountField, folded } from "./inputs.js";

const FIELDS = ["blind", "stacks", "ante", "big_blind_ante", "rake", "rake_cap"];
const MORE = ["prizes", "elsewhere", "opens"];

export const table = new KeptDraft("table", () => ({ players: "6", blind: "1", stacks: "100" }));

/** From the button's left. @param {About} about @returns {string[]} */
const positionsAt = (about) => about.positions[table.get("players")];

/** In the order of play before the flop. @param {About} about */
export function inTurn(about) {
  const positions = positionsAt(about);
  const after = positions.indexOf("BB") + 1;
  return [...positions.slice(after), ...positions.slice(0, after)];
}

/** As the server takes it. @param {About} about */
export const typedTable = (about) => ({
  ...Object.fromEntries([...FIELDS, ...MORE].map((name) => [name, table.get(name) ?? ""])),
  seats: positionsAt(about).map((_, seat) => table.get(`seats.${seat}`) ?? ""),
  push_fold: Boolean(table.get("push_fold")),
});

/** The reverse. @param {Record<string, any>} typed */
export function fillTable({ seats, ...fields }) {
  for (const [name, value] of Object.entries(fields)) table.set(name, value);
  for (const [at, stack] of seats.entries()) table.set(`seats.${at}`, stack);
  table.set("players", `${seats.length}`);
}

/** @param {About} about */
export function tableFields(about) {
  const positions = positionsAt(about);
  const counts = Object.keys(about.positions).map((count) => [count, count]);
  /** A stack stays with its position. @param {string} count */
  const seat = (count) => {
    const typed = new Map(positions.map((name, at) => [name, table.get(`seats.${at}`)]));
    for (const [at, name] of about.positions[+count].entries())
      table.set(`seats.${at}`, typed.get(name));
    table.set("players", count);
  };
  const stacks = inTurn(about).map((name) =>
    amountField(table, `seats.${positions.indexOf(name)}`, positionName(name), table.get("stacks")),
  );
  const isChanged = [...MORE, ...positions.map((_, at) => `seats.${at}`)].some((name) =>
    table.get(name),
  );
  return [
    h(
      "div",
      { class: "inputs" },
      select(inContext("how many", "Players"), counts, table.get("players"), seat),
      amountField(table, "blind", t("Big blind")),
      amountField(table, "stacks", t("Each stack")),
      amountField(table, "ante", t("Ante"), "0"),
      amountField(table, "big_blind_ante", t("Big blind ante"), "0"),
      amountField(table, "rake", t("Rake, %"), "0"),
      amountField(table, "rake_cap", t("Rake cap")),
    ),
    folded(
      t("Stacks, prizes and sizes"),
      isChanged,
      hint(t("Stacks that differ, before the blinds:")),
      h("div", { class: "inputs short" }, stacks),
      h(
        "div",
        { class: "inputs" },
        table.text("prizes", t("Prizes left, to solve by ICM"), { placeholder: "50, 30, 20" }),
        table.text("elsewhere", t("Stacks at other tables")),
        table.text("opens", t("Opens, bb"), { placeholder: t("The usual") }),
      ),
    ),
  ];
}
