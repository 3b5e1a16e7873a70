// The reader's own play at a point before the flop, beside the solution's.

import { Fetched } from "../common/api.js";
import { figures, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, counted, t } from "../common/words.js";
import { bands, coloursOf, fixed, share } from "../review/figures.js";
import { keep, kept } from "../review/kept.js";
import { address, link } from "./address.js";
import { filterBar } from "./filters.js";
import { changes } from "./library.js";
import { ask } from "./waiting.js";

/** Sizes are not told apart. @type {{ kind: ActionKind, name: string }[]} */
const KINDS = [
  { kind: "fold", name: t("Fold") },
  { kind: "check_or_call", name: t("Check or call") },
  { kind: "raise_to", name: t("Raise") },
];
const MOST_LINKS = 8;
const IS_ON = "own play";

/** @param {OwnPlay["hands"]} hands */
const partsOf = (hands) =>
  KINDS.map(({ kind }) => hands.filter((hand) => hand.kind === kind).length / hands.length);

export class OwnPlayOverlay {
  isOn = Boolean(kept(IS_ON));
  /** @type {Fetched<OwnPlay>} */
  found = new Fetched();

  /** @param {boolean} isOn */
  turn(isOn) {
    this.isOn = isOn;
    keep(IS_ON, isOn);
  }

  /** Null until the answer for this very point has come. @param {PreflopPoint} point */
  follow({ seat, stacks, trail }) {
    if (!this.isOn || seat === null) return null;
    const depth = Math.min(stacks[seat], Math.max(...stacks.filter((_, at) => at !== seat)));
    const form = { players: stacks.length, seat, depth, kinds: trail.map(({ kind }) => kind) };
    const path = address("/preflop/own");
    const { found } = this;
    found.follow([path, form, changes.hands], () => ask(path, form));
    return found.isCurrent && !found.refusal ? (found.value ?? null) : null;
  }

  /** @param {OwnPlay} own @param {string} cell @returns {import("../review/grid.js").Paint} */
  paint(own, cell) {
    const hands = own.hands.filter((hand) => hand.cell === cell);
    if (!hands.length) return {};
    const parts = partsOf(hands);
    const play = KINDS.map(({ name }, at) => `${name} ${share(parts[at])}`).join(", ");
    const told = `${counted(t("{n} {n:hand|hands} of yours"), hands.length)}: ${play}`;
    return { over: bands(coloursOf(KINDS), parts), figure: `${hands.length}`, told };
  }

  /** @param {PreflopPoint} point @param {About} about @param {string | null} cell The one that was clicked. */
  view(point, about, cell) {
    const { found } = this;
    const told = found.isCurrent
      ? found.view((own) => this.told(own, point, cell))
      : hint(t("Loading…"));
    return h("div", { class: "stack-up own-play" }, filterBar(about), told);
  }

  /** @param {OwnPlay} own @param {PreflopPoint} point @param {string | null} cell */
  told({ hands, least, most, read }, { actions, seat }, cell) {
    const stacks = `${fixed(least, 0)}${most === null ? "+" : `–${fixed(most, 0)}`}`;
    const counts = hint(
      t(
        "Hands count that had as many players, the same moves before yours in any sizes, and {stacks} bb.",
        { stacks },
      ),
      read !== null &&
        ` ${t("Only the latest {read} in this seat were read.", { read: chips(read) })}`,
    );
    if (!hands.length) return [h("p", {}, t("None of your hands came here.")), counts];
    const parts = partsOf(hands);
    /** With the cards that the reader held. @param {ActionKind} kind */
    const solved = (kind) =>
      actions
        .filter((action) => action.kind === kind)
        .flatMap(({ frequencies }) => hands.map((hand) => frequencies[hand.cell]))
        .reduce((sum, often) => sum + often, 0) / hands.length;
    const rows = KINDS.map(({ kind, name }, at) => [name, share(parts[at]), share(solved(kind))]);
    const total = counted(t("{n} {n:hand|hands} of yours"), hands.length);
    const links = hands
      .filter((hand) => hand.cell === cell)
      .slice(0, MOST_LINKS)
      .map(({ number, kind }) =>
        link(
          address(`/hands/${number}`, { seat }),
          { class: "figure" },
          `${cell}: ${KINDS.find((each) => each.kind === kind)?.name.toLowerCase()}`,
        ),
      );
    return [
      figures("", [total, t("Your play"), t("The solution, with your cards")], rows),
      hint(
        t(
          "A cell's lower half is your play, and its figure is how often you held it. Click it for those hands.",
        ),
      ),
      links.length > 0 && h("p", { class: "choices" }, links),
      counts,
    ];
  }
}
