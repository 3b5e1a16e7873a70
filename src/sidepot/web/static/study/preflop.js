// The ranges before the flop at any table, browsed by clicking through the action.

import { button, choice, figures, hint, REPEATS, toggle } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { capital, positionName, say, t } from "../common/words.js";
import { moveButtons, trail } from "../review/explorer.js";
import { bands, bb, coloursOf, fixed, meter, mixText, share } from "../review/figures.js";
import { Grid, LEAST_HEIGHT, RARE } from "../review/grid.js";
import { keep, kept } from "../review/kept.js";
import { address, go } from "./address.js";
import { folded, scrolledTo } from "./inputs.js";
import { OwnPlayOverlay } from "./own-play.js";
import { solver } from "./solve.js";
import { fillTable, table, tableFields, typedTable } from "./table-form.js";
import { panel } from "./terms.js";
import { ask } from "./waiting.js";

const BROWSED = "browsed ranges";

/** @typedef {{ table: object, line: number[] }} Browsed */

/** @param {object} one @param {object | null} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class PreflopScreen {
  grid = new Grid();
  overlay = new OwnPlayOverlay();
  /** @type {{ table: { push_fold?: boolean }, point: PreflopPoint } | null} */
  shown = null;
  /** What is shown, or is being fetched after Back or a reload. @type {Browsed | null} */
  browsed = null;
  /** Whose range is drawn once the betting is over. @type {number | null} */
  seat = null;
  /** The cell whose hands are listed. A click chooses it, so the pointer can go to the list. @type {string | null} */
  picked = null;
  tables = 0;
  steps = 0;

  /** False if a later step has overtaken it. @param {Browsed} browsed */
  async load(browsed) {
    const step = ++this.steps;
    const point = await ask("/preflop", browsed);
    if (step !== this.steps) return false;
    this.shown = { table: browsed.table, point };
    keep(BROWSED, browsed);
    return true;
  }

  /** Each step has an entry in the browser's history, so Back takes it back. @param {object} typed @param {number[]} line */
  async open(typed, line) {
    const [browsed, path] = [{ table: typed, line }, location.pathname];
    if (!(await this.load(browsed))) return;
    const isStep = this.browsed && !isSame(browsed, this.browsed);
    this.browsed = browsed;
    if (isStep && location.pathname === path) history.pushState({ browsed }, "");
  }

  /** An entry that a link made has no point of its own yet, and takes the latest. */
  followHistory() {
    const own = history.state?.browsed;
    const browsed = own ?? this.browsed ?? kept(BROWSED);
    if (!browsed) return;
    if (!own) history.replaceState({ ...history.state, browsed }, "");
    if (isSame(browsed, this.browsed)) return;
    if (this.browsed && !isSame(browsed.table, this.browsed.table)) fillTable(browsed.table);
    this.browsed = browsed;
    this.load(browsed).finally(redraw);
  }

  /** @param {About} about */
  view(about) {
    this.followHistory();
    const solve = () => {
      this.shown = null;
      this.tables++;
      return this.open(typedTable(about), []);
    };
    const only = table.toggle("push_fold", t("Push or fold only"));
    const form = table.form(t("Solve"), solve, tableFields(about), only);
    return [
      panel(t("Ranges before the flop"), form),
      this.shown && scrolledTo(this.tables, this.told(this.shown, about)),
    ];
  }

  /** @param {NonNullable<PreflopScreen["shown"]>} shown @param {About} about */
  told({ table: typed, point }, about) {
    const { seat, actions, tournament, flop } = point;
    const names = point.positions.map(positionName);
    const line = point.trail.map(({ move }) => move);
    const walk = (/** @type {number[]} */ moves) => this.open(typed, moves);
    const steps = point.trail.map((step) => `${names[step.seat]} ${say(step.label)}`);
    const toFlop = () => {
      solver.fill({ ...flop, board: "" });
      go(address("/solve"));
    };
    const next =
      seat === null
        ? [
            hint(t("The betting before the flop is over.")),
            flop && h("div", {}, button(t("Go on to a flop"), toFlop, "primary")),
          ]
        : [
            hint(t("To act: "), `${names[seat]} · ${bb(point.behind[seat])}`),
            moveButtons(actions, line.length, ({ move }) => walk([...line, move])),
          ];
    const own = seat !== null && !about.is_empty ? this.overlay.follow(point) : null;
    // A bound is rounded up.
    const error = fixed(Math.ceil(point.error * 1000) / 1000, 3);
    return panel(
      t("The ranges"),
      tournament && hint(say(tournament)),
      h(
        "div",
        { class: "explorer", tabindex: -1 },
        h(
          "div",
          { class: "spot" },
          h("p", {}, `${t("Pot")} ${bb(point.pot)}`),
          trail(steps, (length) => walk(line.slice(0, length))),
        ),
        h("div", { class: "next" }, next, point.note && hint(say(point.note))),
        seat === null ? this.ranges(point, names) : this.strategy(point, own),
        h(
          "div",
          { class: "stack-up" },
          seat !== null && this.pointed(point),
          seat !== null && !about.is_empty && this.ownPlay(point, about),
          this.firstIn(point, names, walk),
          actions.length > 0 && this.asText(point),
          hint(t("No seat can gain more than {error} bb a hand by playing otherwise.", { error })),
        ),
      ),
    );
  }

  /** @param {PreflopPoint} point @param {OwnPlay | null} own */
  strategy({ seat, actions, ranges }, own) {
    const weights = ranges.find((each) => each.seat === seat)?.cells ?? {};
    const colours = coloursOf(actions);
    const hasGains = !own && actions.length === 2 && this.shown?.table.push_fold;
    /** @param {string} cell */
    const gain = (cell) => {
      const more = actions[1].values[cell] - actions[0].values[cell];
      return { figure: fixed(more, Math.abs(more) < 10 ? 2 : 0) };
    };
    /** @param {string} cell @returns {import("../review/grid.js").Paint} */
    const paint = (cell) => {
      const mine = own ? this.overlay.paint(own, cell) : {};
      if (weights[cell] < RARE) return { height: 0, ...mine };
      const parts = actions.map(({ frequencies }) => frequencies[cell]);
      const told = mixText(actions, parts);
      const height = Math.max(LEAST_HEIGHT, weights[cell]);
      const all = mine.told ? `${told}. ${mine.told}` : told;
      return { bands: bands(colours, parts), height, ...(hasGains ? gain(cell) : mine), told: all };
    };
    const pick = (/** @type {string} */ cell) => {
      this.picked = cell;
    };
    return h(
      "div",
      { class: "stack-up" },
      this.grid.view(t("Strategy"), paint, own ? { pick, own: this.picked } : {}),
      hasGains && hint(t("A hand's figure is what it gains over a fold.")),
    );
  }

  /** @param {PreflopPoint} point @param {string[]} names */
  ranges({ ranges }, names) {
    const { seat, cells } = ranges.find((each) => each.seat === this.seat) ?? ranges[0];
    const pick = (/** @type {number} */ chosen) => {
      this.seat = chosen;
    };
    /** @type {[number, string][]} */
    const seats = ranges.map((each) => [each.seat, names[each.seat]]);
    return h(
      "div",
      { class: "stack-up" },
      choice(t("Whose range"), seats, seat, pick, "whose"),
      this.grid.view(names[seat], (cell) => ({
        bands: [["#22825c", 1]],
        height: cells[cell] < RARE ? 0 : cells[cell],
        told: share(cells[cell]),
      })),
    );
  }

  /** The hand under the pointer or the keys. @param {PreflopPoint} point */
  pointed({ actions, tournament }) {
    const [cell, colours] = [this.grid.pointed ?? "AA", coloursOf(actions)];
    const rows = actions.map(({ label, frequencies, values }, at) => [
      capital(say(label)),
      [
        meter([[colours[at], frequencies[cell]]]),
        h("span", { class: "share" }, share(frequencies[cell])),
      ],
      fixed(values[cell], 2, true),
    ]);
    const worth = tournament ? t("Worth, in prizes") : t("Worth, bb");
    return figures("options", [cell, t("How often"), worth], rows);
  }

  /** @param {PreflopPoint} point @param {About} about */
  ownPlay(point, about) {
    const { overlay } = this;
    return [
      toggle(t("Lay my own play over it"), overlay.isOn, (isOn) => overlay.turn(isOn)),
      overlay.isOn && overlay.view(point, about, this.picked),
    ];
  }

  /** @param {PreflopPoint} point @param {string[]} names @param {(line: number[]) => unknown} walk */
  firstIn({ first_in, stacks }, names, walk) {
    const rows = first_in.map(({ seat, line, share: part }) => [
      button(names[seat], () => walk(line), "small", REPEATS),
      fixed(stacks[seat]),
      share(part, 1),
    ]);
    return figures("first-in", [t("Folded to"), t("Stack, bb"), t("Enters")], rows);
  }

  /** @param {PreflopPoint} point */
  asText({ actions }) {
    const lines = actions
      .filter(({ kind, hands }) => kind !== "fold" && hands)
      .map(({ label, hands }) => h("p", {}, h("b", {}, `${capital(say(label))}: `), hands));
    return folded(t("The hands that mostly take each action"), false, lines);
  }
}
