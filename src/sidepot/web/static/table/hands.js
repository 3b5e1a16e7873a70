// Past hands: the list, the downloads, and the way into a replay.

import { ask, Fetched, request, saveFile } from "../common/api.js";
import { button, choice, gain, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { chips, t } from "../common/words.js";
import { cardRow } from "../felt/cards.js";
import { showReplay } from "./replay.js";

const IN_A_PAGE = 30;

/** @param {Game} game */
export function showHands(game) {
  let table = game.isAway ? game.table.number : 0;
  let list = handList(game, table);
  /** @param {number} chosen */
  const choose = (chosen) => {
    table = chosen;
    list = handList(game, table);
  };
  sheet(t("Past hands"), "hands", () => {
    const { tournament, terms } = game.table;
    // Those that have closed have hands too.
    const opened = Math.ceil((tournament?.entrants ?? 0) / terms.seats);
    const count = Math.max(opened, ...(tournament?.tables ?? []));
    /** @type {[number, string][]} */
    const tables = Array.from({ length: count }, (_, at) => [
      at + 1,
      count > 2 && at ? String(at + 1) : t("Table {number}", { number: at + 1 }),
    ]);
    /** @type {[number, string][]} */
    const options = [[0, game.me.entered ? t("My hands") : t("All tables")], ...tables];
    return [
      game.hasManyTables && choice(t("Whose hands"), options, table, choose, "wrapped"),
      list(),
    ];
  });
}

/** @param {Game} game @param {number} table Its number, or 0 for the server's choice. */
function handList(game, table) {
  const query = table ? `table=${table}&` : "";
  let hasEarlier = true;
  /** @type {Fetched<Summary[]>} */
  const latest = new Fetched();
  /** @type {Map<number, Summary>} */
  const known = new Map();
  /** @param {number} [last] */
  const load = async (last) => {
    /** @type {Summary[]} */
    const found = await ask(`${game.path}/hands?${query}${last ? `last=${last}` : ""}`);
    hasEarlier &&= found.length >= IN_A_PAGE;
    for (const hand of found) known.set(hand.number, hand);
    return found;
  };
  const view = () => {
    const hands = [...known.values()].sort((one, other) => other.number - one.number);
    if (!hands.length) return hint(t("No hand has finished yet."));
    const [newest, oldest] = [hands[0].number, hands[hands.length - 1].number];
    /** @param {string} label @param {string} form */
    const saver = (label, form) =>
      button(label, () => download(`${game.path}/download/${form}?${query}`, newest), "slow");
    return [
      h(
        "div",
        { class: "tiles" },
        saver(t("Download PHH"), "phh"),
        saver(t("PokerStars text"), "pokerstars"),
      ),
      hint(t("Give either file to sidepot study for your results, reviews and drills.")),
      h(
        "ol",
        { class: "past" },
        hands.map((hand) => h("li", { key: hand.number }, summary(hand, game))),
      ),
      oldest > 1 && hasEarlier && button(t("Earlier hands"), () => load(oldest - 1)),
    ];
  };
  return () => latest.follow(game.table.books, load).view(view);
}

/** A long history takes seconds, and several files. @param {string} path @param {number} newest */
async function download(path, newest) {
  for (let last = newest; last > 0; ) last = await request(`${path}last=${last}`, save);
}

/** Gives the last hand that is left for another file, or 0. @param {Response} response */
async function save(response) {
  const name = response.headers.get("Content-Disposition")?.split("''")[1] ?? "";
  saveFile(await response.blob(), decodeURIComponent(name));
  return Number(response.headers.get("Sidepot-Earlier-Hand"));
}

/** @param {Summary} hand @param {Game} game */
function summary(hand, game) {
  const pot = hand.bomb_pot ? t("Bomb pot") : t("Pot");
  const outcome = hand.damaged
    ? t("This hand cannot be read.")
    : `${pot} ${chips(hand.pot)} · ${hand.winners.join(", ")}`;
  return h(
    "button",
    { type: "button", disabled: hand.damaged, onclick: () => showReplay(game, hand.number) },
    h("span", { class: "number" }, t("#{number}", { number: hand.number })),
    h(
      "span",
      { class: "cards" },
      cardRow(hand.cards),
      h(
        "span",
        { class: "runs" },
        hand.boards.map((board) => cardRow(board)),
      ),
    ),
    h("small", {}, outcome),
    hand.net !== null && h("b", {}, gain(hand.net)),
  );
}
