// The table itself: seats, board and pots. A live game and a replay draw it alike.

import { classes, h, redraw } from "../common/dom.js";
import { brief, chips, inContext, t } from "../common/words.js";
import { card } from "./cards.js";
import { shorten } from "./names.js";
import { formFor, leastHeight, places } from "./places.js";
import { marksOf, seatView } from "./seat.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** In ems of a name's own font. */
const NAME_ROOM = 8.2;
const MARK_WIDTH = 1.2;

/** It fills the box that it is put in. */
export class Felt {
  width = 0;
  height = 0;
  /** @type {Scene | null} */
  shown = null;
  /** @type {HTMLElement | null} */
  element = null;

  constructor(label = t("Table")) {
    this.label = label;
    this.sizer = new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      redraw();
    });
  }

  /** @param {Scene} scene */
  view(scene) {
    /** Another felt may have been drawn in this element before. @param {HTMLElement} element */
    const drawn = (element) => {
      if (element !== this.element) {
        // The one before has left the page, and would be reported as having no size.
        this.sizer.disconnect();
        this.sizer.observe(element);
      }
      this.element = element;
      const before = this.shown;
      this.shown = scene;
      if (before?.number === scene.number && before.hand && scene.hand) {
        moveChips(element, before.hand, scene.hand);
      }
    };
    const style = { "min-height": `${leastHeight(scene.seats.length)}px` };
    return h(
      "section",
      { class: "felt", "aria-label": this.label, style, drawn },
      this.width > 0 && this.stage(scene),
    );
  }

  /** Everything on it is measured in ems, so one font size scales it all. @param {Scene} scene */
  stage(scene) {
    const count = scene.seats.length;
    const form = formFor(count, this.width, this.height);
    const grid = places(count, form.look.includes("wide"));
    const names = shorten(
      scene.seats.map((seat) => seat?.name ?? ""),
      scene.seats.map((seat) => NAME_ROOM - MARK_WIDTH * marksOf(seat).length),
    );
    const seats = scene.seats.map((_, index) => {
      const place = grid.seats[(index - (scene.mine ?? 0) + count) % count];
      return seatView(scene, index, names[index], place, form.look);
    });
    const style = {
      "font-size": `${form.em}px`,
      "grid-template-rows": form.rows,
      "max-height": `${form.height + (form.look.includes("wide") ? 5 : 12)}em`,
      "--least-width": `${form.width}em`,
    };
    return h(
      "div",
      { class: `stage ${form.look}`, style },
      h("div", { class: "cloth" }),
      h("div", { class: "middle", style: { "grid-row": grid.board } }, middle(scene)),
      h("ol", { class: "seats", "aria-label": t("Players") }, seats),
    );
  }
}

/** @param {Scene} scene */
function middle({ hand, outcome, number, amount }) {
  const pots = hand?.pots ?? [];
  const total = hand?.verdicts ? pots.reduce((sum, each) => sum + each, 0) : (hand?.pot ?? 0);
  const boards = hand?.boards ?? [[]];
  const rows = boards.map((faces, at) => {
    const isChosen = outcome?.board === at;
    const five = isChosen ? outcome.best_five : [];
    const missed = hand?.rabbit?.[at] ?? [];
    const slots = [0, 1, 2, 3, 4].map((slot) => {
      const face = faces[slot] ?? missed[slot - faces.length];
      const look = faces[slot] ? "slot" : face ? "slot missed" : "slot";
      return h("span", { class: look, key: `${number} ${slot} ${face}` }, face && card(face, five));
    });
    const label =
      boards.length > 1
        ? t("Board {number}", { number: at + 1 })
        : inContext("for beginners", "Board");
    const look = classes({ board: true, aside: outcome?.best_five.length && !isChosen });
    return h(
      "div",
      { class: look, role: "group", "aria-label": label },
      slots,
      boards.length > 1 && h("small", { "aria-hidden": true }, `${at + 1}`),
    );
  });
  const name = hand?.bomb_pot ? t("Bomb pot ") : t("Pot ");
  const missed = t("These would have come");
  return [
    h(
      "div",
      { class: "total" },
      total > 0 && h("span", {}, h("small", {}, name), (amount ?? chips)(total)),
    ),
    h("div", { class: boards.length > 1 ? "boards two" : "boards" }, rows),
    h(
      "div",
      { class: "pots" },
      hand?.rabbit
        ? h("span", {}, h("small", {}, missed))
        : pots.length > 1 && potLabels(pots, outcome?.pot ?? -1, amount),
    ),
  ];
}

/**
 * There is room for four, so the last side pots may share a label.
 * @param {number[]} pots @param {number} chosen
 */
function potLabels(pots, chosen, amount = brief) {
  const rest = pots.slice(3);
  const groups = [...pots.slice(0, 3).map((pot) => [pot]), rest].filter((group) => group.length);
  return groups.map((group, at) =>
    h(
      "span",
      { class: at === Math.min(chosen, 3) && "chosen" },
      h("small", {}, at ? t("Side ") : t("Main ")),
      amount(group.reduce((sum, pot) => sum + pot)),
      group.length > 1 && ` (${group.length})`,
    ),
  );
}

/**
 * Bets slide into the pot, and the pot to its winners.
 * @param {HTMLElement} felt @param {Hand} was @param {Hand} now
 */
function moveChips(felt, was, now) {
  const [stage, total] = [felt.querySelector(".stage"), felt.querySelector(".total")];
  if (calm.matches || document.hidden || was === now || !stage || !total) return;
  for (const [at, player] of now.players.entries()) {
    const seat = stage.querySelector(`[data-seat="${player.seat}"]`);
    const [front, plate] = [seat?.querySelector(".front"), seat?.querySelector(".plate")];
    if (front && was.players[at]?.bet && !player.bet) slide(stage, front, total, 0);
    if (plate && player.payout && !was.verdicts) {
      for (const delay of [350, 430, 510]) slide(stage, total, plate, delay);
    }
  }
}

/** @param {Element} stage @param {Element} from @param {Element} to @param {number} delay */
function slide(stage, from, to, delay) {
  const origin = stage.getBoundingClientRect();
  const [start, end] = [from, to].map((element) => {
    const box = element.getBoundingClientRect();
    return `${box.x + box.width / 2 - origin.x}px ${box.y + box.height / 2 - origin.y}px`;
  });
  const chip = stage.appendChild(document.createElement("i"));
  chip.className = "chip sliding";
  const path = { translate: [start, end], opacity: [1, 1, 0.3] };
  chip.animate(path, { duration: 450, delay, easing: "ease-in-out" }).onfinish = () =>
    chip.remove();
}
