// A range: typed as text, or painted on the grid.

import { Fetched } from "../common/api.js";
import { field } from "../common/forms.js";
import { RANKS } from "../felt/cards.js";
import { share } from "./figures.js";
import { CELLS, Grid } from "./grid.js";

/** The hands that one run, such as "A5s-A2s", can span. Each row starts with its best. */
const ROWS = [
  [...RANKS].map((rank) => rank + rank),
  ...[..."so"].flatMap((kind) =>
    [...RANKS].map((high, at) => [...RANKS.slice(at + 1)].map((low) => high + low + kind)),
  ),
];

/** Of a range as a review writes it: "77+, A5s-A3s:0.5". The server reads the rest. @param {string} text */
export function cellsIn(text) {
  /** @type {Cells} */
  const cells = {};
  for (const part of text.split(/[\s,]+/)) {
    const [run, weight = 1] = part.split(":");
    const [first, last = first] = run.replace("+", "").split("-");
    const row = ROWS.find((each) => each.includes(first)) ?? [];
    const ends = [run.endsWith("+") ? 0 : row.indexOf(first), row.indexOf(last)];
    const span = run === "100%" ? CELLS : row.slice(Math.min(...ends), Math.max(...ends) + 1);
    for (const cell of span) cells[cell] = Number(weight);
  }
  return cells;
}

/** @param {Cells} cells */
function textOf(cells) {
  const runs = ROWS.flatMap((row) =>
    row.map((first, at) => {
      const weight = cells[first];
      if (!weight || cells[row[at - 1]] === weight) return "";
      const rest = row.slice(at);
      const last = rest.find((_, place) => cells[rest[place + 1]] !== weight);
      const run = last === first ? first : at ? `${first}-${last}` : `${last}+`;
      return weight < 1 ? `${run}:${weight}` : run;
    }),
  );
  return runs.filter(Boolean).join(", ");
}

/** How many pairs of cards a starting hand stands for. @param {string} cell */
export const combosOf = (cell) => ({ s: 4, o: 12 })[cell[2]] ?? 6;

export class RangeField {
  grid = new Grid();
  /** @type {Fetched<Cells>} */
  cells = new Fetched();
  isPainting = true;

  /** @param {(text: string) => Promise<Cells>} [read] */
  constructor(read = async (text) => cellsIn(text)) {
    this.read = read;
  }

  /**
   * Its text field and its grid.
   * @param {string} label @param {string} name @param {string} text
   * @param {(text: string) => unknown} change @param {{ fault?: string, own?: string }} [more]
   */
  view(label, name, text, change, { fault = "", own } = {}) {
    const cells =
      this.cells.follow(text, async () => (text.trim() ? this.read(text) : {})).value ?? {};
    /** @param {string} cell @param {boolean} isFirst */
    const brush = (cell, isFirst) => {
      if (isFirst) this.isPainting = !cells[cell];
      cells[cell] = Number(this.isPainting);
      // The grid is ahead of the text here, so there is nothing to ask.
      this.cells.answered = JSON.stringify(textOf(cells));
      change(textOf(cells));
    };
    /** @param {string} cell @returns {import("./grid.js").Paint} */
    const paint = (cell) => {
      const height = cells[cell] ?? 0;
      return { bands: [["#22825c", 1]], height, told: share(height) };
    };
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => change(target.value);
    const input = { name, value: text, oninput, spellcheck: "false", autocapitalize: "off" };
    return [field(label, input, fault), this.grid.view(label, paint, { brush, own })];
  }
}
