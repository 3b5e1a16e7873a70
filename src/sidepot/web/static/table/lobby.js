// A tournament's lobby: its tables, the stacks, the prizes and who is out.

import { button, choice, figures, hint, own } from "../common/controls.js";
import { classes, h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { brief, chips, inBlinds, inContext, t } from "../common/words.js";
import { prizeList, resultList } from "../terms/schedule.js";
import { clockPanel, showAbout } from "./about.js";

export const LOBBY = t("Lobby");
export const TO_MY_TABLE = t("Back to my table");

/** @typedef {Lobby["tables"][0]} Listing */

/** @param {Game} game @param {number} number */
export const tableName = ({ table: { tournament, terms } }, number) =>
  tournament?.begun && tournament.tables.length === 1 && tournament.entrants > terms.seats
    ? t("Final table")
    : t("Table {number}", { number });

/** "18 of 25 left", or before the start "12 of 25 entered". @param {Table} table */
export function headcount({ tournament, terms }) {
  if (!tournament) return "";
  const { begun, left, entrants } = tournament;
  return begun
    ? t("{left} of {entrants} left", { left, entrants })
    : t("{entrants} of {most} entered", { entrants, most: terms.players });
}

/** @param {Game} game */
export function showLobby(game) {
  let part = game.table.tournament?.is_over ? "places" : "tables";
  /** @type {[string, string][]} */
  const parts = [
    ["tables", t("Tables")],
    ["stacks", t("Stacks")],
    ["prizes", t("Prizes")],
    ["places", t("Places")],
  ];
  /** @param {string} chosen */
  const choose = (chosen) => {
    part = chosen;
  };
  const body = (/** @type {() => void} */ close) => {
    const { tournament } = game.table;
    if (!tournament) return null;
    /** @param {Lobby} lobby */
    const view = ({ tables, results }) => {
      if (part === "stacks") return stacks(game, tables);
      if (part === "prizes") return prizes(tournament);
      if (part === "places") {
        const { terms } = game.table;
        const list = resultList(t("Player"), results, tournament.by_deal, game.me.name, terms);
        return list || hint(t("Nobody is out yet."));
      }
      const mine = tables.filter((table) => table.number === game.me.table);
      const cards = [...new Set([...mine, ...tables])].map((table) =>
        tableCard(game, table, close),
      );
      const stay = game.me.legal && hint(t("Make your move before you watch another table."));
      return [h("ul", { class: "table-cards" }, cards), stay];
    };
    return [
      !tournament.is_over && summary(game, tournament),
      choice(inContext("a part of the lobby", "Show"), parts, part, choose),
      game.lobby.view(view),
    ];
  };
  const about = () => button(t("Schedule"), () => showAbout(game), "small");
  sheet(LOBBY, "lobby", body, about);
}

/** @param {Game} game @param {Tournament} tournament */
function summary(game, tournament) {
  const facts = [
    headcount(game.table),
    tournament.begun && t("Average stack {stack}", { stack: brief(tournament.average) }),
    game.isHalted && t("Paused"),
    tournament.hand_for_hand && t("Hand for hand"),
  ];
  const list = facts.map((fact) => fact && h("li", {}, fact));
  return [clockPanel(game, tournament), h("ul", { class: "headcount" }, list)];
}

/** @param {Game} game @param {Listing} listing @param {() => void} close */
function tableCard(game, { number, players }, close) {
  const name = tableName(game, number);
  const isMine = number === game.me.table;
  const label = isMine ? t("My table") : t("Watch");
  const go = () => game.watch(isMine ? null : number).then(close);
  const rows = players.map((player) =>
    h(
      "li",
      { key: player.name, class: classes({ me: player.name === game.me.name }) },
      h("span", {}, own(player.name), absence(player)),
      " ",
      h("b", {}, brief(player.stack)),
    ),
  );
  return h(
    "li",
    { key: number, class: classes({ shown: number === game.table.number }) },
    h(
      "header",
      {},
      h("h3", {}, name),
      button(label, go, isMine ? "small primary" : "small", {
        "aria-label": `${label}: ${name}`,
        disabled: !isMine && Boolean(game.me.legal),
      }),
    ),
    h("ul", {}, rows),
  );
}

/** @param {Listing["players"][0]} player */
function absence({ online, sitting_out }) {
  const text = sitting_out ? t("sitting out") : !online && t("offline");
  return text && [" ", h("small", {}, text)];
}

/** The largest first. Equal stacks share a rank. @param {Game} game @param {Listing[]} tables */
function stacks({ table, me }, tables) {
  const all = tables
    .flatMap(({ number, players }) => players.map((player) => ({ ...player, number })))
    .filter((player) => player.stack > 0)
    .sort((one, other) => other.stack - one.stack);
  const rows = all.map(({ name, stack, number }) => {
    const rank = all.findIndex((each) => each.stack === stack) + 1;
    return [
      [h("span", { class: "place", "aria-current": name === me.name }, String(rank)), own(name)],
      String(number),
      [chips(stack), " ", h("small", {}, inBlinds(stack, table.big_blind))],
    ];
  });
  return figures("stacks", [t("Player"), t("Table"), t("Chips")], rows);
}

/** @param {NonNullable<Table["tournament"]>} tournament */
function prizes({ prizes: paid, entries, left, begun, entry_open, is_over }) {
  const more = left - paid.length;
  const note = entry_open
    ? t("The prizes grow with each entry.")
    : more > 0
      ? t("Players to go out before the prizes: {more}.", { more })
      : t("Everyone left wins a prize.");
  if (!paid.length) return hint(begun ? t("There are no prizes.") : note);
  return [!is_over && hint(note), prizeList(paid, entries)];
}
