// What the dock says while there is no move to make.

import { button, h } from "./dom.js";
import { canStandIn, isClosed, myPlayer, mySeat } from "./readings.js";
import { chips, ordinal, STAND_IN, t } from "./words.js";

/** @typedef {[label: string, act: () => unknown, look?: string]} Offer */

/**
 * The facts that it shows, and how to build it.
 * @param {State} state @param {Send} send @param {Errands} errands
 * @returns {[unknown, () => Child[]]}
 */
export function waitingPanel(state, send, errands) {
  const [text, ...offers] = situation(state, send, errands);
  const build = () => [
    (text || offers.length > 0) &&
      h(
        "div",
        { class: "waiting" },
        text && h("p", {}, text),
        offers.length > 0 && h("div", { class: "row" }, ...offers.map((offer) => button(...offer))),
      ),
  ];
  return [[text, offers], build];
}

/**
 * @param {State} state @param {Send} send @param {Errands} errands
 * @returns {[string, ...Offer[]]}
 */
function situation(state, send, errands) {
  const { table, me } = state;
  const seat = mySeat(state);
  const inPlay = table.hand && !table.hand.verdicts;
  /** @type {Offer} */
  const invite = [t("Invite friends", "Позвать друзей"), errands.invite];
  const winner = table.seats.find((each) => each?.place === 1);
  if (winner) {
    const won = t(`${winner.name} wins the tournament.`, `${winner.name} выигрывает турнир.`);
    return [won, [t("Results", "Итоги"), errands.ledger, "primary"]];
  }
  if (me.name && table.requests.includes(me.name)) {
    const waits = t("Waiting for the host to let you in.", "Ждём, когда хозяин вас впустит.");
    return [waits, [t("Cancel", "Отменить"), () => send("leave")]];
  }
  if (table.paused && (seat || me.is_host)) {
    const paused = t("The game is paused.", "Игра на паузе.");
    if (me.is_host) return [paused, [t("Resume", "Продолжить"), () => send("resume"), "primary"]];
    if (!canStandIn(state)) return [paused];
    const alone = t("The game is paused, and the host is away.", "Игра на паузе, а хозяина нет.");
    return [alone, [STAND_IN, () => send("stand_in")]];
  }
  if (!table.started && me.is_host) {
    if (table.seats.filter((each) => each && !each.sitting_out).length < 2) {
      const alone = t(
        "Send the link to friends, or tap a seat to add a bot.",
        "Отправьте ссылку друзьям или посадите бота на свободное место.",
      );
      return [alone, [invite[0], errands.invite, "primary"]];
    }
    const ready = t("Start when everyone has a seat.", "Начинайте, когда все рассядутся.");
    return [ready, invite, [t("Start the game", "Начать игру"), () => send("start"), "primary"]];
  }
  if (!seat) {
    if (isClosed(table)) return [t("The tournament is under way.", "Турнир уже идёт.")];
    if (!table.seats.includes(null)) return [t("All seats are taken.", "Все места заняты.")];
    const hosted = t(`${table.host} is hosting this table.`, `Хозяин стола — ${table.host}.`);
    return [hosted, [t("Take a seat", "Сесть за стол"), errands.sit, "primary"]];
  }
  if (!table.started)
    return [t("Waiting for the host to start.", "Ждём, когда хозяин начнёт игру.")];
  if (seat.place)
    return [t(`You finish in ${ordinal(seat.place)}.`, `У вас ${ordinal(seat.place)}.`)];
  if (seat.leaving) return [t("You leave when this hand ends.", "Вы выйдете после этой раздачи.")];
  if (!seat.stack) {
    const rebuy = t(`Rebuy ${chips(table.stack)}`, `Докупить ${chips(table.stack)}`);
    return [
      t("You are out of chips.", "Фишки закончились."),
      [rebuy, () => send("rebuy"), "primary"],
    ];
  }
  if (seat.sitting_out) {
    const out = t("You are sitting out.", "Вы пропускаете раздачи.");
    return [out, [t("I'm back", "Вернуться в игру"), () => send("sit_in"), "primary"]];
  }
  if (!inPlay) return table.clock ? [""] : [t("Waiting for players.", "Ждём игроков."), invite];
  if (!seat.dealt_in) return [t("You will be dealt in soon.", "Скоро вам раздадут карты.")];
  const player = myPlayer(state);
  if (player?.all_in) return [t("You are all-in. Good luck!", "Вы в олл-ине. Удачи!")];
  if (!player?.live) return [t("You are out of this hand.", "Вы вышли из этой раздачи.")];
  return [t("The betting is over.", "Торговля окончена.")];
}
