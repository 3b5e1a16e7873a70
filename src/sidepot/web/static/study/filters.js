// The filters: those in force, and the form that changes them.

import { button, own, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { sheet } from "../common/sheet.js";
import { capital, counted, positionName, t } from "../common/words.js";
import { address, filters, go, here, link, query, subsets } from "./address.js";
import { labelOf, nameOf } from "./library.js";
import { GAME_TYPES, minute, ORDERS, POTS, STATS, unitName } from "./terms.js";
import { ask } from "./waiting.js";

/** The subsets that are not named after a filter. @type {Record<string, string>} */
const SUBSETS = {
  hand: t("Cards"),
  month: t("Month"),
  type: t("Game"),
  all_in: t("All-ins decided by luck"),
  aggression: t("Bet or called after the flop"),
  raked: t("Rake was paid"),
  shown: t("Shown hands"),
  sitting: t("Sitting"),
};
/** By a filter, the subset that gives way when it is changed. @type {Record<string, string>} */
const REPLACED = { cards: "hand", since: "month", until: "month", unit: "type", hand: "" };
/** @type {Record<string, string>} */
const EXAMPLES = { cards: "TT+, AK", players: "3-6", stack: "10-20", won: "50", lost: "50" };
const POSITIONS = ["UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB"];

/** The values of the filters that are chosen from a list. @param {About} about @returns {Record<string, string[][]>} */
function optionsIn(about) {
  const stats = Object.entries(STATS).map(([stat, [name]]) => [stat, name]);
  /** @param {string[]} values @param {(value: string) => string} name */
  const named = (values, name = (value) => value) => values.map((value) => [value, name(value)]);
  return {
    site: named(about.sites),
    unit: named(about.units, unitName),
    stakes: named(about.stakes),
    game: [
      ["plain", t("No-limit, no antes")],
      ["other", t("Other")],
    ],
    position: [
      ...named(POSITIONS, positionName),
      ["late", ["CO", "BTN"].map(positionName).join(", ")],
      ["blinds", ["SB", "BB"].map(positionName).join(", ")],
    ],
    pot: Object.entries(POTS),
    street: [
      ...named(["flop", "turn", "river"], (street) => capital(nameOf(street))),
      ["showdown", t("Showdown")],
      ["preflop-river", t("No showdown")],
    ],
    chance: stats,
    did: stats,
    missed: stats,
    tag: [["*", t("Any note or tag")], ...named(about.tags)],
    sort: Object.entries(ORDERS),
    type: Object.entries(GAME_TYPES),
  };
}

/** @param {About} about */
export function filterBar(about) {
  const options = optionsIn(about);
  /** @param {string} name @param {string} text @param {string} label @param {Query} without */
  const chip = (name, text, label, without) => {
    const value = options[name]?.find(([each]) => each === text)?.[1] ?? text;
    const named = [label, value].filter(Boolean).join(": ");
    const told = t("Remove the filter {named}", { named });
    const look = { class: "filter", "aria-label": told, staysPut: true };
    const key = JSON.stringify([name, text, Object.keys(without)]);
    const words = value ? [h("small", {}, label), own(value)] : label;
    return link(here(without), { ...look, key }, words, icon("close"));
  };
  const { only: _, ...given } = filters();
  const inForce = [
    ...Object.entries(given).map(([name, text]) =>
      chip(name, text, labelOf(name), { [name]: null }),
    ),
    ...subsets().map((subset) => {
      const [name, value] = subset.split(":");
      const only = subsets().filter((each) => each !== subset);
      const given = value === undefined ? "" : unquoted(value) || "?";
      const text = name === "sitting" ? minute(1000 * Number.parseInt(given, 10)) : given;
      return chip(name, text, SUBSETS[name] ?? labelOf(name), { only: only.join() });
    }),
  ];
  return h(
    "div",
    { class: "filters" },
    button(t("Filters"), () => showFilters(about), "small"),
    about.usual &&
      !filters().player &&
      h("span", { class: "hint" }, `${labelOf("player")}: `, own(about.usual)),
    inForce,
    inForce.length > 1 && link(location.pathname, { class: "hint" }, t("Clear all")),
    about.others > 0 &&
      !filters().player &&
      !query().whose &&
      link(
        "/hands?whose=others",
        { class: "hint others" },
        counted(t("{n} {n:hand is|hands are} not counted as yours"), about.others),
      ),
  );
}

/** Unlike `decodeURIComponent`, it takes any text. @param {string} text */
const unquoted = (text) => new URLSearchParams(`text=${text.replaceAll("+", "%2B")}`).get("text");

/** @param {About} about */
function showFilters(about) {
  const [draft, options] = [new Draft(filters), optionsIn(about)];
  /** @type {Record<string, Attributes>} */
  const looks = {
    player: { list: "players", placeholder: about.usual ?? t("You") },
    since: { type: "date" },
    until: { type: "date" },
  };
  /** @param {string} name */
  const input = (name) => {
    if (!options[name])
      return draft.text(name, labelOf(name), looks[name] ?? { placeholder: EXAMPLES[name] });
    const all = [["", t("Any")], ...options[name]];
    return select(labelOf(name), all, draft.get(name) ?? "", (value) => draft.set(name, value));
  };
  sheet(t("Filters"), "filtering", (close) => {
    const apply = async () => {
      const edits = Object.fromEntries(Object.entries(draft.edits).map(([k, v]) => [k, v.trim()]));
      const replaced = Object.keys(edits).map((name) => REPLACED[name] ?? name);
      edits.only = subsets()
        .filter((subset) => !replaced.includes(subset.split(":")[0]))
        .join();
      await ask(address("/hands", edits));
      go(here(edits));
      close();
    };
    const names = about.players.map((name) => h("option", {}, name));
    const fields = Object.keys(about.labels).filter((name) => name !== "limit" && name !== "sort");
    return draft.form(
      t("Show"),
      apply,
      h("div", { class: "inputs" }, fields.map(input)),
      h("datalist", { id: "players" }, names),
    );
  });
}
