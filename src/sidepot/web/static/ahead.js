// Choosing a move before one's turn.

import { actionButton } from "./betting.js";
import { h } from "./dom.js";
import { announce } from "./notices.js";
import { MOVES, t } from "./words.js";

export class Ahead {
  /** @type {{ move: "fold" | "call", price: number, street: string } | null} */
  chosen = null;

  /**
   * A check or a call holds only at the price that it was chosen for. A fold needs no price.
   * @param {string} street @param {number} price
   */
  review(street, price) {
    const chosen = this.chosen;
    if (chosen?.street !== street) this.chosen = null;
    else if (chosen.move === "call" && chosen.price !== price) {
      this.chosen = null;
      announce(t("The price has changed: choose again.", "Ставка изменилась: выберите заново."));
    }
  }

  /** The move to make now, if one was chosen. @param {Legal} legal */
  take(legal) {
    const chosen = this.chosen;
    this.chosen = null;
    if (!chosen || legal.can_show) return null;
    if (legal.can_check) return "check";
    return chosen.move === "fold" || chosen.price === legal.call ? chosen.move : null;
  }

  /** @param {string} street @param {number} price @param {() => void} redraw */
  controls(street, price, redraw) {
    /** @param {"fold" | "call"} move @param {string} label @param {number} [amount] */
    const option = (move, label, amount) => {
      const isChosen = this.chosen?.move === move;
      const choose = () => {
        this.chosen = isChosen ? null : { move, price, street };
        redraw();
      };
      const element = actionButton("ahead", move === "fold" ? "F" : "C", choose, label, amount);
      element.setAttribute("aria-pressed", String(isChosen));
      return element;
    };
    return h(
      "div",
      { class: "actions", role: "group", "aria-label": t("Act in advance", "Ход заранее") },
      option("fold", price ? MOVES.fold : t("Check / fold", "Чек / фолд")),
      price ? option("call", MOVES.call, price) : option("call", MOVES.check),
    );
  }
}
