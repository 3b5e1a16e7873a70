// Playing cards.

import { REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { pip } from "../common/icons.js";
import { t } from "../common/words.js";

export const RANKS = "AKQJT98765432";
export const SUITS = "shdc";

const RANK_NAMES = t("ace king queen jack ten nine eight seven six five four three two").split(" ");
const SUIT_NAMES = t("of spades,of hearts,of diamonds,of clubs").split(",");

/** @param {string} face */
export const cardName = (face) =>
  `${RANK_NAMES[RANKS.indexOf(face[0])]} ${SUIT_NAMES[SUITS.indexOf(face[1])]}`;

/** @param {Face} face @param {string[]} [five] The cards that win. They stand out, and the rest dim. */
export function card(face, five = []) {
  if (!face) return h("span", { class: "card back", "aria-hidden": true });
  const light = five.includes(face) ? "plays" : five.length ? "dim" : "";
  return h(
    "span",
    {
      class: `card suit-${face[1]} ${light}`,
      role: "img",
      "aria-label": cardName(face),
      "data-face": face,
    },
    h("b", {}, face[0].replace("T", "10")),
    pip(face[1]),
    pip(face[1]),
  );
}

/** @param {Face[]} faces @param {string} [look] */
export const cardRow = (faces, look) =>
  h(
    "span",
    { class: look },
    faces.map((face) => card(face)),
  );

/** A sentence from the dealer, with its cards in their suits' colours. @param {string} text */
export function withSuits(text) {
  return text.split(/((?:10|[2-9JQKA])[♠♥♦♣])/).map((part, at) => {
    if (at % 2 === 0) return part;
    const suit = SUITS["♠♥♦♣".indexOf(part.slice(-1))];
    const label = cardName(part[0].replace("1", "T") + suit);
    const look = { class: `inline-card suit-${suit}`, role: "img", "aria-label": label };
    return h("span", look, part.slice(0, -1), pip(suit));
  });
}

const FACES = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** The 52 cards, to pick from. @param {(face: string) => unknown} pick @param {{ barred?: string[], chosen?: string[] }} cards */
export function deck(pick, { barred = [], chosen }) {
  const buttons = FACES.map((face) => {
    const state = { disabled: barred.includes(face), "aria-pressed": chosen?.includes(face) };
    const look = { type: "button", "aria-label": cardName(face), ...(chosen && REPEATS) };
    return h("button", { ...look, ...state, onclick: () => pick(face) }, card(face));
  });
  return h("div", { class: "deck", role: "group", "aria-label": t("Deck") }, buttons);
}
