// What the forms for solving, equity, ranges and drills share.

import { button, hint, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";
import { deck } from "../felt/cards.js";
import { share } from "../review/figures.js";
import { combosOf, RangeField } from "../review/range.js";

/** The ranges of a form, as `ranges.0` and so on. */
export class Ranges {
  /** @type {RangeField[]} */
  fields = [];

  /** @param {Draft} draft @param {string[]} labels */
  view(draft, labels) {
    const views = labels.map((label, at) => {
      const name = `ranges.${at}`;
      this.fields[at] ??= new RangeField();
      const change = (/** @type {string} */ text) => draft.set(name, text);
      const [input, grid] = this.fields[at].view(label, name, draft.get(name) ?? "", change, {
        fault: draft.fault(name),
      });
      const summary = h("summary", {}, t("Paint it on the grid"));
      const tools = this.tools(this.fields[at], change);
      const painter = h("details", {}, summary, h("div", { class: "stack-up" }, grid, tools));
      return h("div", {}, input, painter);
    });
    return h("div", { class: "pair ranges" }, views);
  }

  /** @param {RangeField} field @param {(text: string) => unknown} change */
  tools(field, change) {
    const weights = [1, 0.75, 0.5, 0.25].map((weight) => [weight, share(weight)]);
    const weigh = (/** @type {string} */ weight) => {
      field.weight = Number(weight);
    };
    const cells = Object.entries(field.cells.value ?? {});
    const combos = cells.reduce((sum, [cell, part]) => sum + part * combosOf(cell), 0);
    return h(
      "div",
      { class: "choices" },
      select(t("Brush"), weights, field.weight, weigh),
      button(t("All hands"), () => change("random"), "small"),
      button(t("Clear"), () => change(""), "small"),
      hint(t("{share} of all hands", { share: share(combos / 1326, 1) })),
    );
  }
}

/** @param {Draft} draft @param {number} count @returns {string[]} */
export const rangesIn = (draft, count) =>
  Array.from({ length: count }, (_, at) => draft.get(`ranges.${at}`) ?? "");

/** @param {Draft} draft @param {string} name @param {string} label */
export const amountField = (draft, name, label, placeholder = "") =>
  draft.text(name, label, { inputmode: "decimal", placeholder });

/** @param {Draft} draft @param {string} name @param {string} label @param {(string | number)[][]} options */
export const oneOf = (draft, name, label, options) =>
  select(label, options, draft.get(name) ?? "", (value) => draft.set(name, value));

/** A deck that puts cards into the form's `board`, and takes them out. @param {Draft} draft */
export function boardPicker(draft) {
  const typed = `${draft.get("board")}`.replaceAll("10", "T").match(/[2-9tjqka][shdc]/gi) ?? [];
  const chosen = typed.map((face) => face[0].toUpperCase() + face[1].toLowerCase());
  /** @param {string} face */
  const pick = (face) => {
    const cards = chosen.includes(face)
      ? chosen.filter((each) => each !== face)
      : [...chosen, face];
    draft.set("board", cards.slice(0, 5).join(" "));
  };
  return folded(t("Pick the cards"), !draft.get("board"), deck(pick, { chosen }));
}

/** @param {string} title @param {boolean} startsOpen @param {...Child} children */
export function folded(title, startsOpen, ...children) {
  /** @param {Element} element @param {boolean} isNew */
  const drawn = (element, isNew) => isNew && element.toggleAttribute("open", startsOpen);
  const body = h("div", { class: "stack-up" }, children);
  return h("details", { drawn, key: title }, h("summary", {}, title), body);
}

/** An answer comes into sight when it first appears. @param {number} key @param {Tag} tag @returns {Tag} */
export function scrolledTo(key, tag) {
  /** @param {Element} element @param {boolean} isNew */
  const drawn = (element, isNew) => isNew && element.scrollIntoView({ block: "start" });
  return h("div", { key: `answer ${key}`, drawn }, tag);
}
