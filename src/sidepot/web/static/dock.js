// Under the felt: what you hold, and all that you can do now.

import { Ahead } from "./ahead.js";
import { bettingControls, showdownControls } from "./betting.js";
import { button, fill, h } from "./dom.js";
import { announce, chime } from "./notices.js";
import { prefs } from "./prefs.js";
import { myPlayer, mySeat } from "./readings.js";
import { verdictList } from "./verdicts.js";
import { waitingPanel } from "./waiting.js";
import { capital, chips, say, t } from "./words.js";

/** A click this soon after the buttons change was aimed at the ones before. */
const SETTLING = 350;

export class Dock {
  /** @param {Send} send @param {Errands} errands */
  constructor(send, errands) {
    this.send = send;
    this.errands = errands;
    this.ahead = new Ahead();
    this.alerted = "";
    this.settling = 0;
    this.offered = 0;
    this.holding = h("p", { class: "holding" });
    this.clock = h("span", { class: "turn-clock" });
    this.extras = h("div", { class: "extras" });
    this.body = h("div", { class: "dock-body" });
    this.element = h(
      "section",
      { class: "dock", tabindex: -1, "aria-label": t("Your controls", "Ваши действия") },
      h("div", { class: "dock-top" }, this.holding, this.clock, this.extras),
      this.body,
    );
    this.element.addEventListener("refocus", () => this.element.focus());
    this.body.addEventListener("click", (event) => this.settling && event.stopPropagation(), true);
  }

  /** @param {State} state */
  draw(state) {
    this.state = state;
    const { table, me } = state;
    const hand = table.hand;
    const [seat, player] = [mySeat(state), myPlayer(state)];
    const legal = table.paused ? undefined : me.legal;
    const street = `${table.hands_dealt}.${hand?.board.length}`;
    const price = seat?.call ?? 0;
    /** @type {Move} */
    const move = (type, amount = 0) => this.send(type, { moment: table.moment, amount });

    this.ahead.review(street, price);
    if (legal && this.alerted !== table.moment) this.beginTurn(state, legal, move);
    if (!me.legal) this.alerted = "";
    this.element.classList.toggle("my-turn", Boolean(legal));
    const holding = player?.live && me.holding ? capital(say(me.holding)) : "";
    this.holding.textContent =
      holding || (me.seat === null ? t("You are watching", "Вы наблюдаете") : "");
    const extras = legal ? [] : this.extrasFor(state);
    fill(this.extras, [extras, table.hands_dealt, hand?.verdicts && table.moment], () =>
      extras.map(([label, type, fields, key]) => {
        const element = button(label, () => this.send(type, fields), `small ${type}`);
        if (key) element.setAttribute("aria-keyshortcuts", key);
        return element;
      }),
    );

    // One who is away is folded in turn, so a move chosen in advance would never be made.
    const isAway = seat && (seat.leaving || (table.tournament && seat.sitting_out));
    const canBet = typeof seat?.call === "number" && !isAway;
    const verdicts = me.verdicts ?? hand?.verdicts;
    if (legal && player) {
      fill(this.body, ["turn", table.moment], () => {
        this.settle();
        return legal.can_show
          ? showdownControls(legal, move)
          : bettingControls(legal, table, player, move);
      });
    } else if (canBet && !table.paused) {
      const waitingFor = hand?.players.find((each) => each.seat === hand.to_act)?.name;
      fill(this.body, ["ahead", street, price, this.ahead.chosen, waitingFor], () => {
        if (!this.body.querySelector(".ahead") || price !== this.offered) this.settle();
        this.offered = price;
        return [
          h(
            "p",
            { class: "hint" },
            waitingFor && t(`Waiting for ${waitingFor}`, `Ходит ${waitingFor}`),
          ),
          this.ahead.controls(street, price, () => this.draw(this.state ?? state)),
        ];
      });
    } else {
      const [facts, build] = waitingPanel(state, this.send, this.errands);
      const told = verdicts && !table.paused ? verdicts : null;
      fill(this.body, ["waiting", told, facts], () => [
        told && verdictList(told, this.errands.choosePot, true),
        ...build(),
      ]);
    }
  }

  settle() {
    clearTimeout(this.settling);
    this.body.ariaBusy = "true";
    this.settling = setTimeout(() => {
      this.settling = 0;
      this.body.ariaBusy = "false";
    }, SETTLING);
  }

  /** @param {State} state @param {Legal} legal @param {Move} move */
  beginTurn({ table, me }, legal, move) {
    this.alerted = table.moment;
    const planned = this.ahead.take(legal) ?? (legal.can_show && prefs.alwaysShow ? "show" : null);
    if (planned) {
      move(planned);
      return;
    }
    const price = legal.call
      ? t(`${chips(legal.call)} to call.`, `Колл: ${chips(legal.call)}.`)
      : "";
    const holding = me.holding ? `${capital(say(me.holding))}.` : "";
    announce(`${t("Your turn.", "Ваш ход.")} ${holding} ${price}`);
    chime();
  }

  /**
   * The small buttons: a label, a message with its fields, and a key.
   * @param {State} state
   */
  extrasFor(state) {
    const { table, me } = state;
    /** @type {[string, string, object?, string?][]} */
    const extras = [];
    const [seat, player] = [mySeat(state), myPlayer(state)];
    const isOver = table.hand?.verdicts;
    if (isOver && player?.cards.includes(null)) {
      extras.push([t("Show cards", "Показать"), "expose", { number: table.hands_dealt }, "S"]);
    }
    if (isOver && me.is_host && table.clock && !table.paused) {
      extras.push([t("Next hand", "Дальше"), "deal", { moment: table.moment }, "N"]);
    }
    if (!seat || seat.place || seat.leaving || !table.started) return extras;
    const isPlaying = player?.live && !isOver;
    if (seat.sitting_out && isPlaying && !table.tournament)
      extras.push([t("I'm back", "Вернуться"), "sit_in"]);
    // In a tournament, sitting out gives up the hand in play.
    else if (!seat.sitting_out && !isOver && !(table.tournament && isPlaying)) {
      extras.push([t("Sit out", "Отойти"), "sit_out"]);
    }
    return extras;
  }

  /** @param {ReturnType<typeof import("./seat.js").timeLeft>} left */
  tick(left) {
    const isMine = this.element.classList.contains("my-turn");
    const label = left?.inBank ? t("Time bank", "Запас времени") : t("Your turn", "Ваш ход");
    const seconds = left
      ? t(` · ${Math.ceil(left.seconds)} s`, ` · ${Math.ceil(left.seconds)} с`)
      : "";
    const isLate = Boolean(isMine && left?.isLate);
    if (isLate && !this.clock.classList.contains("late")) {
      announce(t("Your time is running out.", "Время на исходе."));
      chime();
    }
    this.clock.classList.toggle("late", isLate);
    fill(this.clock, isMine && label + seconds, () => [isMine && label + seconds]);
  }
}
