// Above the felt: what is being played, and the ways into the sheets.

import { iconButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { brand } from "../common/frame.js";
import { blinds, brief, inContext, STRUCTURES, t } from "../common/words.js";
import { clockText, showAbout } from "./about.js";
import { showHands } from "./hands.js";
import { showHosting } from "./host.js";
import { showLedger } from "./ledger.js";
import { showInvitation } from "./links.js";
import { headcount, LOBBY, showLobby, tableName } from "./lobby.js";
import { showMenu } from "./menu.js";
import { showStats } from "./stats.js";

/** @param {Table} table */
const blindsOf = (table) => `${brief(table.small_blind)}/${brief(table.big_blind)} `;

/** @param {Table} table */
export const titleOf = (table) =>
  table.terms.title || blindsOf(table) + STRUCTURES[table.structure];

/** @param {Game} game @param {import("./side.js").Side} side */
export const bar = (game, side) =>
  h(
    "header",
    { class: "bar" },
    brand(),
    h(
      "button",
      {
        type: "button",
        key: "about",
        class: "stakes",
        onclick: () => (game.hasManyTables ? showLobby(game) : showAbout(game)),
      },
      h(
        "b",
        { role: "heading", "aria-level": 1 },
        blindsOf(game.table),
        h(
          "span",
          {},
          game.hasManyTables
            ? `· ${tableName(game, game.table.number)}`
            : STRUCTURES[game.table.structure],
        ),
      ),
      h("small", {}, progressOf(game)),
    ),
    h(
      "nav",
      {},
      iconButton("invite", t("Invite"), () => showInvitation(game), "roomy-only"),
      game.hasManyTables && iconButton("lobby", LOBBY, () => showLobby(game), "not-narrow"),
      iconButton(
        "hands",
        t("Past hands"),
        () => showHands(game),
        game.hasManyTables ? "roomy-only" : "not-narrow",
      ),
      iconButton("ledger", t("Ledger"), () => showLedger(game), "roomy-only"),
      iconButton("stats", t("Statistics"), () => showStats(game), "roomy-only"),
      game.me.is_host &&
        iconButton("host", inContext("the host's controls", "Host"), () => showHosting(game)),
      side.opener(),
      iconButton("menu", t("Menu"), () => showMenu(game)),
    ),
  );

/** The most pressing first, since a phone has room for only some. @param {Game} game */
function progressOf(game) {
  const { table } = game;
  const { next_stakes: next, tournament } = table;
  const parts = [
    table.closed && t("Closed"),
    table.closing && t("Last hand"),
    game.isHalted && !table.closed && t("Paused"),
    tournament && !tournament.is_over && clockText(game),
    tournament?.offer && t("A deal is offered"),
    tournament?.hand_for_hand && t("Hand for hand"),
    game.hasManyTables && !tournament?.is_over && headcount(table),
    table.bomb_next && t("Bomb pot next"),
    next && t("Next hand: {blinds}", { blinds: blinds(next) }),
    table.ante && t("Ante {ante}", { ante: brief(table.ante) }),
    table.big_blind_ante && t("BB ante {ante}", { ante: brief(table.big_blind_ante) }),
    tournament?.clock.next &&
      !tournament.is_over &&
      (tournament.clock.break_next
        ? t("Break next")
        : t("Next {blinds}", { blinds: blinds(tournament.clock.next) })),
    table.started && table.hands_dealt && t("Hand {number}", { number: table.hands_dealt }),
    table.watching && t("{n} watching", { n: table.watching }),
    table.terms.title,
  ];
  return parts.map((part) => (part ? h("span", {}, part, " ") : null));
}
