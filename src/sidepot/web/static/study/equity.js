// The form for the equity of hands and ranges.

import { button, choice, figures, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";
import { share } from "../review/figures.js";
import { Grid } from "../review/grid.js";
import { KeptDraft } from "../review/kept.js";
import { boardPicker, Ranges, rangesIn, scrolledTo } from "./inputs.js";
import { panel } from "./terms.js";
import { ask } from "./waiting.js";

const MOST_PLAYERS = 10;
const EXAMPLE = { "ranges.0": "AhKh", "ranges.1": "TT+, AQ+", board: "", dead: "", players: 2 };

export class EquityScreen {
  draft = new KeptDraft("equity", () => EXAMPLE);
  ranges = new Ranges();
  grid = new Grid();
  /** @type {Equities | null} */
  found = null;
  answers = 0;
  shown = 0;

  async count() {
    const { draft } = this;
    const ranges = rangesIn(draft, draft.get("players")).map((text) => text.trim() || "random");
    this.found = null;
    /** @type {Equities} */
    const found = await ask("/equity", {
      ranges,
      board: draft.get("board"),
      dead: draft.get("dead"),
    });
    const sizes = found.players.map(({ cells }) => Object.keys(cells).length);
    this.found = found;
    this.shown = sizes.indexOf(Math.max(...sizes));
    this.answers++;
  }

  view() {
    const { draft, found } = this;
    const players = draft.get("players");
    const labels = Array.from({ length: players }, (_, at) =>
      t("Player {number}", { number: at + 1 }),
    );
    /** @param {string} label @param {number} count */
    const resize = (label, count) => {
      const change = () => draft.set("players", count);
      return button(label, change, "small", { disabled: count < 2 || count > MOST_PLAYERS });
    };
    const form = draft.form(
      t("Calculate"),
      () => this.count(),
      hint(t("Give each player a hand or a range. An empty field is any hand.")),
      this.ranges.view(draft, labels),
      h(
        "div",
        { class: "row" },
        resize(t("Add a player"), players + 1),
        resize(t("Remove one"), players - 1),
      ),
      h(
        "div",
        { class: "inputs" },
        draft.text("board", t("Board"), { placeholder: "Qh 7h 2c" }),
        draft.text("dead", t("Dead cards")),
      ),
      boardPicker(draft),
    );
    return [panel(t("Equity"), form), found && scrolledTo(this.answers, this.told(found))];
  }

  /** @param {Equities} found */
  told({ players, error }) {
    const rows = players.map(({ range, share: part, wins, ties }, at) => [
      [`${at + 1}. `, own(range.length > 60 ? `${range.slice(0, 60)}…` : range)],
      h("b", {}, share(part, 1)),
      share(wins, 1),
      share(ties, 1),
    ]);
    const heads = [t("Player"), t("Equity"), t("Wins"), t("Ties")];
    const { cells } = players[this.shown];
    /** @param {string} cell @returns {import("../review/grid.js").Paint} */
    const paint = (cell) => {
      if (!(cell in cells)) return { height: 0 };
      const colour = `color-mix(in srgb, #1c865c ${Math.round(100 * cells[cell])}%, #8f322d)`;
      return { bands: [[colour, 1]], figure: share(cells[cell]), told: share(cells[cell], 1) };
    };
    const pick = (/** @type {number} */ player) => {
      this.shown = player;
    };
    const label = t("Each hand's equity, for player");
    const { pointed } = this.grid;
    const sampled = t("Sampled, with an error of {error}.", { error: share(error, 2) });
    return panel(
      t("The answer"),
      h(
        "div",
        { class: "pair" },
        h(
          "div",
          { class: "stack-up" },
          figures("", heads, rows),
          hint(error ? sampled : t("Counted exactly.")),
        ),
        h(
          "div",
          { class: "stack-up" },
          choice(label, [...players.map((_, at) => `${at + 1}`).entries()], this.shown, pick),
          this.grid.view(label, paint),
          pointed && pointed in cells && hint(`${pointed}: ${share(cells[pointed], 1)}`),
        ),
      ),
    );
  }
}
