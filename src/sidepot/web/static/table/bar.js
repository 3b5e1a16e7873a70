// Above the felt: what is being played, and the ways into the sheets.

import { iconButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { brand } from "../common/frame.js";
import { blinds, brief, STRUCTURES, t } from "../common/words.js";
import { clockText, showAbout } from "./about.js";
import { showHands } from "./hands.js";
import { showHosting } from "./host.js";
import { showLedger } from "./ledger.js";
import { showInvitation } from "./links.js";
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
      { type: "button", key: "about", class: "stakes", onclick: () => showAbout(game) },
      h(
        "b",
        { role: "heading", "aria-level": 1 },
        blindsOf(game.table),
        h("span", {}, STRUCTURES[game.table.structure]),
      ),
      h("small", {}, progressOf(game)),
    ),
    h(
      "nav",
      {},
      iconButton("invite", t("Invite", "Позвать"), () => showInvitation(game), "roomy-only"),
      iconButton("hands", t("Hands", "Раздачи"), () => showHands(game), "not-narrow"),
      iconButton("ledger", t("Ledger", "Расчёты"), () => showLedger(game), "roomy-only"),
      iconButton("stats", t("Statistics", "Статистика"), () => showStats(game), "roomy-only"),
      game.me.is_host && iconButton("host", t("Host", "Управление"), () => showHosting(game)),
      side.opener(),
      iconButton("menu", t("Menu", "Меню"), () => showMenu(game)),
    ),
  );

/** The most pressing first, since a phone has room for only some. @param {Game} game */
function progressOf(game) {
  const { table } = game;
  const { next_stakes: next, tournament } = table;
  const parts = [
    table.closed && t("Closed", "Стол закрыт"),
    table.closing && t("Last hand", "Последняя раздача"),
    game.isHalted && !table.closed && t("Paused", "Пауза"),
    tournament && !tournament.is_over && clockText(game),
    tournament?.offer && t("A deal is offered", "Предложен делёж"),
    table.bomb_next && t("Bomb pot next", "Дальше бомб-пот"),
    next && t(`Next hand: ${blinds(next)}`, `Дальше: ${blinds(next)}`),
    table.ante && t(`Ante ${brief(table.ante)}`, `Анте ${brief(table.ante)}`),
    tournament?.clock.next &&
      !tournament.is_over &&
      t(`Next ${blinds(tournament.clock.next)}`, `Далее ${blinds(tournament.clock.next)}`),
    table.hands_dealt && t(`Hand ${table.hands_dealt}`, `Раздача ${table.hands_dealt}`),
    table.watching && t(`${table.watching} watching`, `Зрителей: ${table.watching}`),
    table.terms.title,
  ];
  return parts.map((part) => (part ? h("span", {}, part, " ") : null));
}
