// The 169 starting hands, 13 by 13: pairs on the diagonal, and suited hands above it.

import { classes, h } from "../common/dom.js";
import { RANKS } from "../felt/cards.js";

const SIDE = RANKS.length;
/** A hand with less of the likeliest hand's weight is greyed. */
export const RARE = 0.005;
export const LEAST_HEIGHT = 0.15;

/** Row by row: "AA", "AKs" and so on. */
export const CELLS = [...RANKS].flatMap((across, row) =>
  [...RANKS].map((down, column) =>
    row === column ? across + down : row < column ? `${across}${down}s` : `${down}${across}o`,
  ),
);

/** The cell of two cards, such as "KhAh". @param {string} hole */
export function cellOf(hole) {
  const [high, low] = [hole[0], hole[2]].map((rank) => RANKS.indexOf(rank)).sort((a, b) => a - b);
  return CELLS[hole[1] === hole[3] ? high * SIDE + low : low * SIDE + high];
}

/**
 * @typedef {object} Paint
 * @property {[colour: string, share: number][]} [bands] From left to right.
 * @property {number} [height] How much of the cell they fill. With 0, the hand is greyed.
 * @property {[colour: string, share: number][]} [over] Over the lower half, to compare with.
 * @property {string} [figure] Shown under the name.
 * @property {string} [told] What the paint says, in words.
 */

/** Side by side, as a CSS image. @param {[string, number][]} bands */
export function stripes(bands) {
  let edge = 0;
  const stops = bands.map(([colour, share]) => {
    edge += 100 * share;
    return `${colour} 0 ${edge.toFixed(1)}%`;
  });
  return `linear-gradient(to right, ${[...stops, "transparent 0"].join(", ")})`;
}

/** It is one stop for Tab, and the arrow keys move within it. */
export class Grid {
  /** Under the pointer or the keys. It stays when they leave. @type {string | null} */
  pointed = null;
  /** @type {Set<string> | null} */
  stroke = null;

  /**
   * @param {string} label @param {(cell: string) => Paint} paint
   * @param {object} [more]
   * @param {string | null} [more.own] The player's own hand, which is ringed.
   * @param {(cell: string) => unknown} [more.pick] For a click or Enter.
   * @param {(cell: string, isFirst: boolean) => unknown} [more.brush] For each cell dragged over.
   */
  view(label, paint, { own, pick, brush } = {}) {
    const stop = this.pointed ?? own ?? CELLS[0];
    /** @param {string} cell */
    const cellView = (cell) => {
      const { bands = [], height = 1, over, figure, told } = paint(cell);
      return h(
        "div",
        {
          role: "gridcell",
          class: classes({
            absent: !height,
            overlaid: over,
            own: cell === own,
            pointed: cell === this.pointed,
          }),
          "data-cell": cell,
          "aria-label": told ? `${cell}: ${told}` : cell,
          tabindex: cell === stop ? 0 : -1,
          style: {
            "--paint": stripes(bands),
            "--height": `${Math.ceil(100 * height)}%`,
            "--over": over && stripes(over),
          },
        },
        h("span", {}, cell.slice(0, 2), h("i", {}, cell.slice(2))),
        figure && figureView(figure),
      );
    };
    /** @param {PointerEvent} event */
    const onpointerover = (event) => {
      const cell = cellAt(event);
      if (!event.buttons) this.stroke = null;
      if (!cell) return;
      this.pointed = cell;
      if (brush && this.stroke?.has(cell) === false) {
        brush(cell, this.stroke.size === 0);
        this.stroke.add(cell);
      }
    };
    /** @param {PointerEvent} event */
    const onpointerdown = (event) => {
      // A finger's events would otherwise stay with the cell that it first touched.
      /** @type {Element} */ (event.target).releasePointerCapture(event.pointerId);
      this.stroke = event.button ? null : new Set();
      onpointerover(event);
    };
    /** @param {Event} event */
    const onclick = (event) => {
      const cell = cellAt(event);
      return cell && pick?.(cell);
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const cell = cellAt(event) ?? stop;
      const next = neighbour(cell, event.key);
      if (event.altKey || (!next && event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      event.stopPropagation();
      if (!next) return brush ? brush(cell, true) : pick?.(cell);
      const grid = /** @type {Element} */ (event.currentTarget);
      /** @type {HTMLElement} */ (grid.querySelector(`[data-cell="${next}"]`)).focus();
    };
    /** @param {Event} event */
    const onfocusin = (event) => {
      this.pointed = cellAt(event) ?? this.pointed;
    };
    return h(
      "div",
      {
        class: classes({ "hand-grid": true, picks: pick, paints: brush }),
        role: "grid",
        "aria-label": label,
        ...{ onpointerover, onpointerdown, onclick, onkeydown, onfocusin },
      },
      [...RANKS].map((_, row) =>
        h("div", { role: "row" }, CELLS.slice(row * SIDE, (row + 1) * SIDE).map(cellView)),
      ),
    );
  }
}

/** A narrow cell drops what is marked as <i>, and squeezes the rest. @param {string} figure */
function figureView(figure) {
  const parts = figure.split(/(^\+|%$|(?<!\d)0(?=[.,]))/);
  const { length } = parts.filter((_, at) => at % 2 === 0).join("");
  return h(
    "small",
    { style: { "--squeeze": Math.min(1, 2.8 / length).toFixed(2) } },
    parts.map((part, at) => (at % 2 ? h("i", {}, part) : part)),
  );
}

/** @param {Event} event */
const cellAt = ({ target }) =>
  /** @type {Element} */ (target).closest("[data-cell]")?.getAttribute("data-cell");

/** Where a key leads, or null if it is no key for moving. @param {string} cell @param {string} key */
function neighbour(cell, key) {
  const [down, across] = {
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    Home: [0, -SIDE],
    End: [0, SIDE],
  }[key] ?? [0, 0];
  if (!down && !across) return null;
  const at = CELLS.indexOf(cell);
  /** @param {number} place */
  const within = (place) => Math.max(0, Math.min(SIDE - 1, place));
  return CELLS[within(Math.floor(at / SIDE) + down) * SIDE + within((at % SIDE) + across)];
}
