// The question of "Who wins?". All of it is kept in the address, so it can be reloaded or sent.

import { wholeNumber } from "../common/forms.js";

/** @typedef {{ cards: Face[], paid: string, folded: boolean }} Entry `paid` is as it was typed. */
/** @typedef {{ board: Face[], players: Entry[] }} Showdown */

export const MOST_PLAYERS = 10;

/** @returns {Entry} */
export const newcomer = (paid = "100") => ({ cards: [null, null], paid, folded: false });

/** Anything unreadable is left empty. @param {string} text @returns {Showdown} */
export function parse(text) {
  const seen = new Set();
  /** @param {string} run @param {number} count @returns {Face[]} */
  const faces = (run, count) =>
    Array.from({ length: count }, (_, at) => {
      const face = run.slice(2 * at, 2 * at + 2);
      return /^[2-9TJQKA][shdc]$/.test(face) && !seen.has(face) && seen.add(face) ? face : null;
    });
  const [run, ...hands] = text.split("-");
  const board = faces(run, 5);
  const players = hands.slice(0, MOST_PLAYERS).map((hand) => {
    const [cards, ...paid] = hand.split(".");
    return { cards: faces(cards, 2), paid: paid.join("."), folded: cards === "fold" };
  });
  while (players.length < 2) players.push(newcomer());
  return { board, players };
}

/** @param {Face[]} cards */
export const runOf = (cards) => cards.map((face) => face ?? "__").join("");

/** @param {Showdown} showdown */
export function address({ board, players }) {
  const hands = players.map(({ cards, paid, folded }) => {
    const amount = wholeNumber(paid);
    return `${folded ? "fold" : runOf(cards)}.${Number.isNaN(amount) ? "" : amount}`;
  });
  return [runOf(board), ...hands].join("-");
}

/** Every place for a card, in the order in which they are filled. @param {Showdown} showdown */
export const slotsOf = ({ board, players }) =>
  [board, ...players.filter((each) => !each.folded).map((each) => each.cards)].flatMap((cards) =>
    cards.map((face, at) => ({ cards, at, face })),
  );
