// Choosing a move before one's turn.

import { h } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { chips, MOVES, t } from "../common/words.js";
import { actionButton } from "./betting.js";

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
      notify(
        t(
          `It now costs ${chips(price)} to call. Choose again.`,
          `Колл теперь стоит ${chips(price)}. Выберите заново.`,
        ),
      );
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

  view() {
    const { street } = this;
    const price = this.price ?? 0;
    /** @param {"fold" | "call"} move @param {string} label @param {number} [amount] */
    const option = (move, label, amount) => {
      const isChosen = this.chosen?.move === move;
      const choose = () => {
        this.chosen = isChosen ? null : { move, price, street };
      };
      const key = move === "fold" ? "F" : "C";
      return actionButton("ahead", key, choose, label, amount, { "aria-pressed": isChosen });
    };
    return h(
      "div",
      {
        class: "actions",
        key: street,
        role: "group",
        "aria-label": t("Act in advance", "Ход заранее"),
      },
      option("fold", price ? MOVES.fold : t("Check / fold", "Чек / фолд")),
      price ? option("call", MOVES.call, price) : option("call", MOVES.check),
    );
  }
}
