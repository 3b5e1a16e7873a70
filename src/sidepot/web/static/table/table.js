// A table's page: it puts the parts together.

import { hint } from "../common/controls.js";
import { classes, h, redraw } from "../common/dom.js";
import { deadEnd } from "../common/frame.js";
import { closeLayers } from "../common/layers.js";
import { announce, notify } from "../common/notices.js";
import { prefs } from "../common/prefs.js";
import { inBlinds, say, t } from "../common/words.js";
import { cardName } from "../felt/cards.js";
import { Felt } from "../felt/felt.js";
import { Verdicts } from "../felt/verdicts.js";
import { bar, titleOf } from "./bar.js";
import { Coach } from "./coach.js";
import { Dock } from "./dock.js";
import { Game } from "./game.js";
import { addBot, requestRows } from "./host.js";
import { takeSeat } from "./joining.js";
import { offerLinkedSeat } from "./links.js";
import { tellNews } from "./news.js";
import { tellOfSeat } from "./queue.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Side } from "./side.js";

/** @param {string} tableId */
export function tablePage(tableId) {
  const game = new Game(tableId, onWelcome, onState);
  const [felt, verdicts, side] = [new Felt(), new Verdicts(), new Side(game)];
  const [dock, coach] = [new Dock(game, verdicts), new Coach(game)];
  const told = new Set();
  /** After a reconnection or a change of table, the next state does not follow from the last. */
  let isAfresh = false;

  /** @param {LogLine[]} log */
  function onWelcome(log) {
    side.reset(log);
    isAfresh = true;
  }

  /** @param {LogLine[]} log @param {State | null} before */
  function onState(log, before) {
    const { table, me } = game;
    if (isAfresh && before && me.moved && me.moved.n !== before.me.moved?.n) side.keepEarlier();
    side.add(log);
    if (!before) offerLinkedSeat(game);
    if (me.cards?.every(Boolean) && String(me.cards) !== String(before?.me.cards)) {
      announce(`${t("Your cards")}: ${me.cards.map(cardName).join(", ")}.`);
    }
    if (before && me.notice && me.status !== before.me.status) {
      if (me.status !== "asking" && me.status !== "claiming") notify(say(me.notice));
    }
    if (isAfresh) felt.cut();
    if (isAfresh || !table.hand?.verdicts || !before?.table.hand?.verdicts) {
      verdicts.restart(table.hand?.verdicts);
    }
    isAfresh = false;
    if (before) tellNews(game, before);
    if (before) tellOfSeat(game, before);
    explain();
    dock.review();
    document.title = game.legal ? t("● Your turn · Sidepot") : `${titleOf(table)} · Sidepot`;
    document.body.classList.toggle("to-act", Boolean(game.legal));
  }

  /** Each bomb pot is explained. Straddles come often, so only the first is. */
  function explain() {
    const { hand_rule: rule, hand, hands_dealt: number } = game.table;
    const topic = hand?.bomb_pot ? number : "straddle";
    if (!rule || told.has(topic)) return;
    told.add(topic);
    notify(say(rule), "rule");
  }

  setInterval(() => {
    if (!game.heardAt || game.connection.down) return;
    dock.warnIfLate();
    const { tournament } = game.table;
    const isTicking = game.timeLeft || tournament?.clock.running || tournament?.offer;
    if (isTicking || game.hasManyTables || game.table.queue[0]?.held) redraw();
  }, 500);
  addEventListener("hashchange", () => game.heardAt && offerLinkedSeat(game));
  listenForShortcuts(() => side.write());

  return () => {
    const { down, isFinal, trouble } = game.connection;
    if (isFinal) {
      closeLayers();
      return deadEnd(down);
    }
    if (!game.heardAt) return h("main", { class: "loading" }, hint(down));
    return h(
      "div",
      { class: classes({ room: true, down }) },
      bar(game, side),
      h("div", { class: "requests" }, requestRows(game)),
      h("main", {}, felt.view(sceneOf(game, verdicts))),
      coach.view(),
      dock.view(),
      h("div", { class: "trouble", role: "status" }, trouble && h("p", {}, trouble)),
      side.view(),
    );
  };
}

/** @param {Game} game @param {Verdicts} verdicts @returns {Scene} */
function sceneOf(game, verdicts) {
  const { table, me } = game;
  /** @type {Scene["vacancy"]} */
  const vacancy = game.may("join")
    ? { kind: "sit", take: (seat) => takeSeat(game, seat) }
    : game.may("add_bot")
      ? { kind: "bot", take: (seat) => addBot(game, seat) }
      : null;
  return {
    ...table,
    number: table.hands_dealt,
    mine: me.seat,
    cards: me.cards,
    outcome: verdicts.chosen(table.hand?.verdicts),
    amount: prefs.inBlinds ? (units) => inBlinds(units, table.big_blind) : undefined,
    timeLeft: game.timeLeft,
    // Where seats are drawn, there is none to pick.
    vacancy: game.hasManyTables ? null : vacancy,
  };
}
