// The table itself: seats, board and pots. A live game and a replay draw it alike.

import { card, highlight } from "./cards.js";
import { fill, h, put } from "./dom.js";
import { places } from "./places.js";
import { SeatView, timeLeft } from "./seat.js";
import { brief, t } from "./words.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Felt {
  /** @param {(seat: number) => void} [onVacancy] */
  constructor(onVacancy = () => {}) {
    this.onVacancy = onVacancy;
    /** @type {SeatView[]} */
    this.seats = [];
    /** @type {Scene | null} */
    this.scene = null;
    this.drawnAt = 0;
    this.isWide = false;
    this.chosenPot = 0;
    this.total = h("div", { class: "total" });
    this.slots = [0, 1, 2, 3, 4].map(() => h("span", { class: "slot" }));
    const label = t("Board", "Общие карты");
    this.board = h("div", { class: "board", role: "group", "aria-label": label }, ...this.slots);
    this.pots = h("div", { class: "pots" });
    this.list = h("ol", { class: "seats", "aria-label": t("Players", "Игроки") });
    const middle = h("div", { class: "middle" }, this.total, this.board, this.pots);
    this.stage = h("div", { class: "stage" }, h("div", { class: "cloth" }), middle, this.list);
    this.element = h("section", { class: "felt", "aria-label": t("Table", "Стол") }, this.stage);
    new ResizeObserver(() => this.arrange()).observe(this.element);
  }

  /** Everything on the felt is measured in ems, so one font size scales it all. */
  arrange() {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.isWide = width > 1.3 * height;
    const [least, most] = this.isWide
      ? [
          [54, 34],
          [62, 38],
        ]
      : [
          [27.5, 33],
          [33, 46],
        ];
    const em = Math.min(width / least[0], height / least[1], 22);
    this.stage.className = this.isWide ? "stage wide" : "stage tall";
    this.stage.classList.toggle("roomy", this.seats.length <= 6);
    this.stage.style.fontSize = `${em}px`;
    this.stage.style.width = `${Math.min(width, most[0] * em)}px`;
    this.stage.style.height = `${Math.min(height, most[1] * em)}px`;
    const count = this.seats.length;
    const spots = count ? places(count, this.isWide) : [];
    for (const { index, element } of this.seats) {
      const [x, y, side] = spots[(index - (this.scene?.mine ?? 0) + count) % count];
      element.style.left = `${x}%`;
      element.style.top = `clamp(${count > 6 && !this.isWide ? 4.8 : 5.3}em, ${y}%, 100% - 2.7em)`;
      element.dataset.side = side;
      element.dataset.board = y > 35 && y < 50 ? "below" : y > 50 && y < 65 ? "above" : "";
    }
  }

  /** @param {Scene} scene */
  draw(scene) {
    const before = this.scene;
    const hand = scene.hand;
    this.scene = scene;
    this.drawnAt = performance.now();
    if (this.seats.length !== scene.seats.length) {
      this.seats = scene.seats.map((_, index) => new SeatView(index, this.onVacancy));
      put(this.list, ...this.seats.map((seat) => seat.element));
    }
    if (before?.mine !== scene.mine) this.arrange();
    if (before?.number !== scene.number) this.chosenPot = 0;
    else if (before.hand && hand) this.moveChips(before.hand, hand);
    for (const seat of this.seats) seat.draw(scene);
    for (const [at, slot] of this.slots.entries()) {
      const face = hand?.board[at];
      fill(slot, face, () => [face && card(face)]);
    }
    const pots = hand?.pots ?? [];
    const total = hand?.verdicts ? pots.reduce((sum, pot) => sum + pot, 0) : (hand?.pot ?? 0);
    fill(this.total, total, () => [
      total > 0 && h("span", {}, h("small", {}, t("Pot ", "Банк ")), brief(total)),
    ]);
    fill(this.pots, pots, () => (pots.length > 1 ? potLabels(pots) : []));
    this.pots.classList.toggle("many", pots.length > (this.seats.length > 6 ? 2 : 3));
    this.choosePot(this.chosenPot);
    this.tick();
  }

  /** Show the five cards that win one of the pots. @param {number} pot */
  choosePot(pot) {
    this.chosenPot = pot;
    highlight(this.stage, this.scene?.hand?.verdicts?.[pot]?.best_five ?? []);
  }

  /** Redraw the clock, and return what is left on it. */
  tick() {
    const scene = this.scene;
    const since = scene?.paused ? 0 : (performance.now() - this.drawnAt) / 1000;
    const left = scene?.clock ? timeLeft(scene.clock, since) : null;
    for (const seat of this.seats) seat.drawClock(seat.index === scene?.hand?.to_act ? left : null);
    return left;
  }

  /** Bets slide into the pot, and the pot to its winners. @param {Hand} was @param {Hand} now */
  moveChips(was, now) {
    if (calm.matches || document.hidden) return;
    for (const [at, player] of now.players.entries()) {
      const seat = this.seats[player.seat];
      if (was.players[at].bet && !player.bet) this.slide(seat.bet, this.total, 0);
      if (player.payout && !was.verdicts) {
        for (const delay of [350, 430, 510]) this.slide(this.total, seat.plate, delay);
      }
    }
  }

  /** @param {Element} from @param {Element} to @param {number} delay */
  slide(from, to, delay) {
    const origin = this.stage.getBoundingClientRect();
    const [start, end] = [from, to].map((element) => {
      const box = element.getBoundingClientRect();
      return `${box.x + box.width / 2 - origin.x}px ${box.y + box.height / 2 - origin.y}px`;
    });
    const chip = h("i", { class: "chip sliding" });
    this.stage.append(chip);
    const path = { translate: [start, end], opacity: [1, 1, 0.3] };
    chip.animate(path, { duration: 450, delay, easing: "ease-in-out" }).onfinish = () =>
      chip.remove();
  }
}

/** There is room for four, so the last side pots may share a label. @param {number[]} pots */
function potLabels(pots) {
  const rest = pots.slice(3);
  const groups = [...pots.slice(0, 3).map((pot) => [pot]), rest].filter((group) => group.length);
  return groups.map((group, at) =>
    h(
      "span",
      {},
      h("small", {}, at ? t("Side ", "Поб. ") : t("Main ", "Осн. ")),
      brief(group.reduce((sum, pot) => sum + pot)),
      group.length > 1 && ` (${group.length})`,
    ),
  );
}
