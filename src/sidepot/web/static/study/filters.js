// The filters: those in force, and the form that changes them.

import { ask } from "../common/api.js";
import { button, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { sheet } from "../common/sheet.js";
import { capital, t } from "../common/words.js";
import { address, filters, go, here, link } from "./address.js";
import { nameOf } from "./library.js";
import { select } from "./select.js";
import { POTS, STATS, unitName } from "./terms.js";

/** @type {Record<string, string>} */
const LABELS = {
  player: t("Player", "Игрок"),
  hand: t("Hand number", "Номер раздачи"),
  since: t("From", "С даты"),
  until: t("Until", "По дату"),
  site: t("Site", "Рум"),
  unit: t("Currency", "Валюта"),
  stakes: t("Stakes", "Блайнды"),
  game: t("Game", "Игра"),
  position: t("Position", "Позиция"),
  cards: t("Cards", "Карты"),
  players: t("Players", "Игроков"),
  stack: t("Stack, bb", "Стек, бб"),
  pot: t("Pot", "Банк"),
  street: t("Got as far as", "Дошёл до улицы"),
  won: t("Won at least, bb", "Выигрыш от, бб"),
  lost: t("Lost at least, bb", "Проигрыш от, бб"),
  chance: t("Had the chance", "Была возможность"),
  did: t("Did", "Сделал"),
  missed: t("Did not", "Не сделал"),
  limit: t("At most, hands", "Не больше, раздач"),
};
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
      ["plain", t("No-limit, no antes", "Безлимит без анте")],
      ["other", t("Other", "Другая")],
    ],
    position: [...named(POSITIONS), ["late", "CO, BTN"], ["blinds", "SB, BB"]],
    pot: Object.entries(POTS),
    street: [
      ...named(["flop", "turn", "river"], (street) => capital(nameOf(street))),
      ["showdown", t("Showdown", "Вскрытие")],
      ["preflop-river", t("No showdown", "Без вскрытия")],
    ],
    chance: stats,
    did: stats,
    missed: stats,
  };
}

/** @param {About} about */
export function filterBar(about) {
  const options = optionsIn(about);
  const inForce = Object.entries(filters()).map(([name, text]) => {
    const value = options[name]?.find(([each]) => each === text)?.[1] ?? text;
    const label = LABELS[name] ?? name;
    const told = t(`Remove the filter ${label}: ${value}`, `Убрать фильтр ${label}: ${value}`);
    const look = { class: "filter", key: name, "aria-label": told, staysPut: true };
    return link(here({ [name]: null }), look, h("small", {}, label), own(value), icon("close"));
  });
  return h(
    "div",
    { class: "filters" },
    button(t("Filters", "Фильтры"), () => showFilters(about), "small"),
    about.usual &&
      !filters().player &&
      h("span", { class: "hint" }, `${LABELS.player}: `, own(about.usual)),
    inForce,
    inForce.length > 1 && link(location.pathname, { class: "hint" }, t("Clear all", "Убрать все")),
  );
}

/** @param {About} about */
function showFilters(about) {
  const [draft, options] = [new Draft(filters), optionsIn(about)];
  /** @type {Record<string, Attributes>} */
  const looks = {
    player: { list: "players", placeholder: about.usual ?? t("You", "Вы") },
    since: { type: "date" },
    until: { type: "date" },
  };
  /** @param {string} name */
  const input = (name) => {
    if (!options[name])
      return draft.text(name, LABELS[name], looks[name] ?? { placeholder: EXAMPLES[name] });
    const all = [["", t("Any", "Неважно")], ...options[name]];
    return select(LABELS[name], all, draft.get(name) ?? "", (value) => draft.set(name, value));
  };
  sheet(t("Filters", "Фильтры"), "filtering", (close) => {
    const apply = async () => {
      const edits = Object.fromEntries(Object.entries(draft.edits).map(([k, v]) => [k, v.trim()]));
      await ask(address("/hands", edits));
      go(here(edits));
      close();
    };
    const names = about.players.map((name) => h("option", {}, name));
    const fields = Object.keys(LABELS).filter((name) => name !== "limit");
    return draft.form(
      t("Show", "Показать"),
      apply,
      h("div", { class: "inputs" }, fields.map(input)),
      h("datalist", { id: "players" }, names),
    );
  });
}
