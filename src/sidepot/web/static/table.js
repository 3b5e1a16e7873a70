// A table's page: it puts the parts together, and hands each new state to them.

import { cardName } from "./cards.js";
import { connect } from "./connection.js";
import { Dock } from "./dock.js";
import { fill, h, put } from "./dom.js";
import { Felt } from "./felt.js";
import { brand, deadEnd } from "./frame.js";
import { showHands } from "./history.js";
import { requestRows, showHosting } from "./host.js";
import { showLedger } from "./ledger.js";
import { offerLinkedSeat, showInvitation, showSeatLink } from "./links.js";
import { showMenu } from "./menu.js";
import { askName } from "./nickname.js";
import { announce, announcer } from "./notices.js";
import { prefs, remember } from "./prefs.js";
import { isClosed } from "./readings.js";
import { iconButton } from "./sheet.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Side } from "./side.js";
import { brief, STRUCTURES, t } from "./words.js";

/** @param {string} tableId */
export function tablePage(tableId) {
  /** @type {State | undefined} */
  let state;
  let link = new URL(`/t/${tableId}`, location.origin);
  /** @type {((state: State) => void) | undefined} */
  let drawHosting;
  /** @type {HTMLDialogElement | undefined} */
  let seatLink;

  const send = connect(tableId, {
    welcome(sharedUrl, log) {
      link = new URL(link.pathname, sharedUrl ?? location.origin);
      side.reset(log);
    },
    state(next, log) {
      side.add(log);
      draw(next);
    },
    down(why, isFinal) {
      if (isFinal) put(document.body, ...deadEnd(why));
      fill(trouble, why, () => [h("p", {}, why)]);
      room.classList.add("offline");
      dock.element.inert = true;
    },
  });

  /** @param {number | null} seat */
  const sit = (seat) =>
    askName(t("Take a seat", "Сесть за стол"), state?.me.name ?? "", (name) =>
      send("join", { name, seat }),
    );
  /** @type {Errands} */
  const errands = {
    sit: () => sit(null),
    invite: () => showInvitation(link),
    moveSeat: async () => {
      seatLink = await showSeatLink(link, send);
    },
    ledger: () => showLedger(tableId, Boolean(state?.table.tournament)),
    choosePot: (pot) => felt.choosePot(pot),
  };
  const felt = new Felt((seat) =>
    state?.me.seat === null ? sit(seat) : send("add_bot", { seat }),
  );
  const dock = new Dock(send, errands);
  const side = new Side(async (text) => {
    const isKnown =
      state?.me.name ||
      (await askName(t("Join the chat", "Войти в чат"), "", (name) => send("set_name", { name })));
    return Boolean(isKnown) && send("chat", { text });
  });
  const hosting = iconButton("host", t("Host", "Управление"), () => {
    drawHosting = state && showHosting(state, send);
  });
  hosting.hidden = true;
  const inviting = iconButton("invite", t("Invite", "Позвать"), errands.invite);
  const reckoning = iconButton("ledger", t("Ledger", "Расчёты"), errands.ledger);
  for (const each of [inviting, reckoning]) each.classList.add("roomy-only");
  const stakes = h("h1", {});
  const progress = h("p", {});
  const trouble = h("div", { class: "trouble", role: "status" });
  const requests = h("div", { class: "requests" });
  const room = h(
    "div",
    { class: "room" },
    h(
      "header",
      { class: "bar" },
      brand(),
      h("div", { class: "stakes" }, stakes, progress),
      h(
        "nav",
        {},
        inviting,
        iconButton("hands", t("Hands", "Раздачи"), () => showHands(tableId)),
        reckoning,
        hosting,
        side.opener,
        iconButton("menu", t("Menu", "Меню"), () => state && showMenu(state, send, errands)),
      ),
    ),
    h("main", {}, felt.element, dock.element, requests, trouble),
    side.element,
  );

  /** @param {State} next */
  function draw(next) {
    const { table, me } = next;
    const title = `${brief(table.small_blind)}/${brief(table.big_blind)} ${STRUCTURES[table.structure]}`;
    if (!state) {
      const others = prefs.tables.filter((each) => each.id !== tableId).slice(0, 4);
      remember({
        tables: [{ id: tableId, title: `${title} · ${table.host}`, at: Date.now() }, ...others],
      });
      offerLinkedSeat(send);
    }
    if (me.cards && String(me.cards) !== String(state?.me.cards)) {
      announce(`${t("Your cards", "Ваши карты")}: ${me.cards.map(cardName).join(", ")}.`);
    }
    const becomesMyTurn = me.legal && !state?.me.legal;
    state = next;
    fill(trouble, null, () => []);
    room.classList.remove("offline");
    dock.element.inert = false;
    hosting.hidden = !me.is_host;
    stakes.textContent = title;
    document.title = me.legal
      ? t("● Your turn · Sidepot", "● Ваш ход · Sidepot")
      : `${title} · Sidepot`;
    document.body.classList.toggle("to-act", Boolean(me.legal));
    const vacancy = isClosed(table) ? null : me.seat === null ? "sit" : me.is_host ? "bot" : null;
    felt.draw({ ...table, number: table.hands_dealt, mine: me.seat, cards: me.cards, vacancy });
    dock.draw(next);
    const asking = me.is_host ? table.requests.slice(0, 2) : [];
    fill(requests, asking, () => requestRows(asking, send));
    drawHosting?.(next);
    if (!me.name) seatLink?.close();
    tick();
    if (becomesMyTurn && document.activeElement === document.body) dock.element.focus();
  }

  function tick() {
    if (!state || room.classList.contains("offline")) return;
    dock.tick(felt.tick());
    const text = progressOf(state.table, (performance.now() - felt.drawnAt) / 1000);
    fill(progress, text, () => [text]);
  }
  setInterval(tick, 200);

  addEventListener("hashchange", () => state && offerLinkedSeat(send));
  listenForShortcuts(dock.element, side);
  return [room, announcer];
}

/** @param {Table} table @param {number} since */
function progressOf(table, since) {
  const parts = [];
  if (table.paused) parts.push(t("Paused", "Пауза"));
  const tournament = table.tournament;
  if (tournament && !tournament.is_over) {
    const left = Math.ceil(
      Math.max(0, (tournament.rises_in ?? 0) - (table.paused || !table.hands_dealt ? 0 : since)),
    );
    const time =
      tournament.rises_in === null
        ? ""
        : ` (${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")})`;
    parts.push(t(`Level ${tournament.level}`, `Уровень ${tournament.level}`) + time);
  }
  if (table.ante) parts.push(t(`Ante ${brief(table.ante)}`, `Анте ${brief(table.ante)}`));
  if (table.hands_dealt) parts.push(t(`Hand ${table.hands_dealt}`, `Раздача ${table.hands_dealt}`));
  if (table.watching) parts.push(t(`${table.watching} watching`, `Зрителей: ${table.watching}`));
  return parts.map((part) => part.replaceAll(" ", "\u00a0")).join("\u00a0· ");
}
