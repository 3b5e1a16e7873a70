// Walking through a solution: each decision as a grid of what every hand does.

import { button, choice, figures, hint, own, REPEATS, toggle } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, inContext, say, t } from "../common/words.js";
import { card, cardRow, deck } from "../felt/cards.js";
import { bands, coloursOf, meter, mixText, share } from "./figures.js";
import { cellOf, Grid, LEAST_HEIGHT, RARE } from "./grid.js";
import { combosOf } from "./range.js";

/** A card has no label. @typedef {{ move: string, label?: Said }} Step */

export class Explorer {
  grid = new Grid();
  /** Whose range is shown, where that is not the player to act. @type {number | null} */
  player = null;
  /** Otherwise a cell's height shows how often the hand comes here. */
  isFilled = false;
  cell = "";

  /**
   * @param {Point} point
   * @param {object} terms
   * @param {(line: string[]) => Promise<Point>} terms.load
   * @param {(line: Step[]) => unknown} [terms.moved]
   * @param {string[]} terms.names In the order of play on a street.
   * @param {(units: number) => string} terms.amount
   * @param {(units: number) => string} terms.value
   * @param {(string | null)[]} [terms.holes] By player, cards that are known, such as "AhKh".
   * @param {Step[]} [line] The steps that lead to the point.
   */
  constructor(point, terms, line = []) {
    this.point = point;
    this.line = line;
    this.terms = terms;
  }

  get moves() {
    return this.line.map(({ move }) => move);
  }

  /** @param {Step[]} line */
  async go(line) {
    const point = await this.terms.load(line.map(({ move }) => move));
    Object.assign(this, { point, line, player: null });
    this.terms.moved?.(line);
  }

  view() {
    const { point, line } = this;
    const { names, amount } = this.terms;
    const player = this.player ?? point.player ?? 0;
    const steps = trail(
      line.map(({ move, label }) => (label ? say(label) : card(move))),
      (length) => this.go(line.slice(0, length)),
    );
    const pick = (/** @type {number} */ chosen) => {
      this.player = chosen;
    };
    const named = point.stacks.map((stack, at) => `${names[at]} ${amount(stack)}`);
    const behind = named.length > 2 ? named.join(" / ") : amount(Math.min(...point.stacks));
    const pot = amount(point.pot);
    return h(
      "div",
      { class: "explorer", tabindex: -1 },
      h(
        "div",
        { class: "spot" },
        h(
          "div",
          { class: "faces" },
          point.board.map((face) => card(face)),
        ),
        h("p", {}, t("Pot {pot} · Behind {behind}", { pot, behind })),
        steps,
      ),
      h("div", { class: "next" }, this.next()),
      this.gridView(player),
      h(
        "div",
        { class: "stack-up" },
        choice(t("Whose range"), [...names.entries()], player, pick, "whose"),
        this.combos(player),
        this.kinds(player),
      ),
    );
  }

  next() {
    const { point, line } = this;
    if (point.needs_card) {
      const pick = (/** @type {string} */ face) => this.go([...line, { move: face }]);
      return [hint(t("Choose the next card.")), deck(pick, { barred: point.board })];
    }
    if (point.player === null) return hint(t("The hand is over."));
    const buttons = moveButtons(point.actions, line.length, ({ move, label }) =>
      this.go([...line, { move, label }]),
    );
    const name = own(this.terms.names[point.player]);
    const note = point.note && h("p", { class: "hint", role: "note" }, say(point.note));
    return [hint(t("To act: "), name), buttons, note];
  }

  /** @param {number} player */
  gridView(player) {
    const { actions, ranges } = this.point;
    const { hands } = ranges[player];
    /** @type {Record<string, Combo[]>} */
    const cells = {};
    for (const hand of hands)
      cells[cellOf(hand.hand)] = [...(cells[cellOf(hand.hand)] ?? []), hand];
    /** @param {string} cell */
    const presence = (cell) =>
      (cells[cell] ?? []).reduce((sum, hand) => sum + hand.weight, 0) / combosOf(cell);
    const most = Math.max(1e-12, ...Object.keys(cells).map(presence));
    const hole = this.terms.holes?.[player];
    const mine = hole && cellOf(hole);
    /** @param {string} cell @returns {import("./grid.js").Paint} */
    const paint = (cell) => {
      /** @param {(hand: Combo) => number} figure */
      const sum = (figure) => (cells[cell] ?? []).reduce((s, c) => s + c.weight * figure(c), 0);
      const weight = sum(() => 1);
      const part = presence(cell) / most;
      if (!weight || (part < RARE && cell !== mine)) return { height: 0 };
      const height = this.isFilled ? 1 : Math.max(LEAST_HEIGHT, part);
      if (player !== this.point.player) {
        const equity = share(sum((hand) => hand.equity ?? 0) / weight);
        return { bands: [["#8a7436", 1]], height, figure: equity, told: equity };
      }
      const parts = actions.map((_, at) => sum((hand) => hand.frequencies?.[at] ?? 0) / weight);
      const told = mixText(actions, parts);
      return { bands: bands(coloursOf(actions), parts), height, told };
    };
    const fill = (/** @type {boolean} */ isFilled) => {
      this.isFilled = isFilled;
    };
    return h(
      "div",
      {},
      this.grid.view(t("Strategy"), paint, { own: mine }),
      toggle(t("Fill the cells of rare hands too"), this.isFilled, fill),
    );
  }

  /** Those of the last cell in the range that was pointed at. @param {number} player */
  combos(player) {
    const [hole, { hands }] = [this.terms.holes?.[player], this.point.ranges[player]];
    const inRange = hands.map(({ hand }) => cellOf(hand));
    const wanted = [this.grid.pointed, this.cell, hole && cellOf(hole), inRange.at(-1)];
    this.cell = wanted.find((cell) => cell && inRange.includes(cell)) ?? "";
    /** @param {Combo} combo */
    const isOwn = ({ hand }) =>
      Number([hand, hand.slice(2) + hand.slice(0, 2)].includes(hole ?? ""));
    const rows = hands
      .filter((_, at) => inRange[at] === this.cell)
      .sort((a, b) => isOwn(b) - isOwn(a))
      .map(({ hand, frequencies = [], values = [], equity, ev }) => [
        cardRow([hand.slice(0, 2), hand.slice(2)], "faces"),
        this.plays(frequencies, values),
        ...this.cells({ frequencies, equity, ev }).slice(1),
      ]);
    return h("div", { class: "combos", tabindex: 0 }, figures("", heads(this.cell), rows));
  }

  /** How often a combo takes each action, and what that is worth. @param {number[]} frequencies @param {(number | null)[]} values */
  plays(frequencies, values) {
    const { actions } = this.point;
    const colours = coloursOf(actions);
    const plays = frequencies.map((often, at) => {
      const value = values[at];
      const worth = value === null ? "–" : this.terms.value(value);
      const told = `${say(actions[at].label)} ${share(often)}, EV ${worth}`;
      const look = { role: "img", title: told, "aria-label": told };
      const style = { background: colours[at] };
      return h("span", { ...look, style }, h("b", {}, share(often)), worth);
    });
    return h("span", { class: "mix" }, plays);
  }

  /** @param {number} player */
  kinds(player) {
    const range = this.point.ranges[player];
    const rows = range.kinds.map((kind) => [
      [capital(say(kind.name)), h("small", {}, share(kind.chance))],
      ...this.cells(kind),
    ]);
    const whole = [t("The whole range"), ...this.cells(range)];
    return figures("", heads(t("Kind of hand")), rows, whole);
  }

  /** @param {{ frequencies: number[], equity: number | null, ev: number | null }} means */
  cells({ frequencies, equity, ev }) {
    const { actions } = this.point;
    const told = mixText(actions, frequencies);
    return [
      told &&
        h(
          "span",
          { role: "img", title: told, "aria-label": told },
          meter(bands(coloursOf(actions), frequencies)),
        ),
      equity === null ? "" : share(equity),
      ev === null ? "" : this.terms.value(ev),
    ];
  }
}

/** The moves so far. Each leads back to the point after it. @param {Child[]} labels @param {(length: number) => unknown} back */
export function trail(labels, back) {
  const steps = [t("Start"), ...labels].map((label, length) => {
    const look = { type: "button", "aria-current": length === labels.length };
    return h("button", { ...look, onclick: () => back(length), ...REPEATS }, label);
  });
  return h("nav", { class: "trail", "aria-label": t("The line") }, steps);
}

/**
 * @template {{ move: string | number, kind: ActionKind, label: Said, frequency: number }} T
 * @param {T[]} actions @param {number} depth In the line. @param {(action: T) => unknown} take
 */
export function moveButtons(actions, depth, take) {
  const colours = coloursOf(actions);
  const buttons = actions.map((action, at) =>
    button(`${capital(say(action.label))} · ${share(action.frequency)}`, () => take(action), "", {
      style: { background: colours[at] },
      key: `${depth} ${action.move}`,
    }),
  );
  return h("div", { class: "moves" }, buttons);
}

/** @param {string} first */
const heads = (first) => [first, inContext("how a hand is played", "Play"), t("Equity"), "EV"];
