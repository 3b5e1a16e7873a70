// Choosing a move before one's turn.

import { h } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { confirmSheet } from "../common/sheet.js";
import { chips, MOVES, t } from "../common/words.js";
import { actionButton, CALL_ALL_IN, priced } from "./betting.js";

export class Ahead {
  /** @type {{ move: "fold" | "call", price: number, street: string } | null} */
  chosen = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  get street() {
    const { table } = this.game;
    return `${table.hands_dealt}.${table.hand?.board.length}`;
  }

  get price() {
    return this.game.seat?.call;
  }

  /** A check or a call holds only at the price that it was chosen for. A fold needs no price. */
  review() {
    const { chosen, price } = this;
    if (chosen?.street !== this.street || typeof price !== "number") this.chosen = null;
    else if (chosen.move === "call" && chosen.price !== price) {
      this.chosen = null;
      notify(t("It now costs {price} to call. Choose again.", { price: chips(price) }));
    }
  }

  /** The move to make now, if one was chosen. @param {Legal} legal */
  take(legal) {
    const chosen = this.chosen;
    this.chosen = null;
    if (!chosen || !(legal.can_check || legal.call)) return null;
    if (legal.can_check) return "check";
    return chosen.move === "fold" || chosen.price === legal.call ? chosen.move : null;
  }

  /** The question goes away when the turn comes, or the price changes. @param {() => void} choose */
  confirmAllIn(choose) {
    const [street, price] = [this.street, this.price ?? 0];
    const effect = t("When your turn comes, you call {price}, which is all your chips.", {
      price: chips(price),
    });
    const isSame = () => !this.game.legal && this.street === street && this.price === price;
    confirmSheet(`${CALL_ALL_IN}?`, CALL_ALL_IN, choose, () => (isSame() ? effect : null));
  }

  view() {
    const { game, street } = this;
    const price = this.price ?? 0;
    const isAll = price === game.player?.stack;
    /** @param {"fold" | "call"} move @param {Child} label */
    const option = (move, label) => {
      const isChosen = this.chosen?.move === move;
      const choose = () => {
        this.chosen = isChosen ? null : { move, price, street };
      };
      const asksFirst = move === "call" && isAll && !isChosen;
      const onclick = asksFirst ? () => this.confirmAllIn(choose) : choose;
      const key = move === "fold" ? "F" : "C";
      return actionButton("ahead", key, onclick, label, { "aria-pressed": isChosen });
    };
    return h(
      "div",
      {
        class: "actions",
        key: street,
        role: "group",
        "aria-label": t("Act in advance"),
      },
      option("fold", price ? MOVES.fold : t("Check / fold")),
      option("call", price ? priced(game, isAll ? CALL_ALL_IN : MOVES.call, price) : MOVES.check),
    );
  }
}
