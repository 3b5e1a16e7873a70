// The host's sheets, and the requests that wait for the host.

import { button, hint, own, toggle } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { confirmSheet, sheet } from "../common/sheet.js";
import { blinds, t } from "../common/words.js";
import {
  blindFields,
  cashSections,
  entryFields,
  otherSection,
  STAKES,
  TermsDraft,
  tournamentSections,
  turnChoice,
} from "../terms/fields.js";
import { Preview } from "../terms/preview.js";
import { roster } from "./roster.js";
import { buyInText } from "./seating.js";

export const STAND_IN = t("Stand in for the host", "Заменить хозяина");
const TERMS = t("Terms of the game", "Условия игры");
export const PLAY_AGAIN = t("Play again", "Сыграть ещё");

/** @param {Game} game */
export function playAgain(game) {
  const others = t(
    "Each friend chooses whether to enter. These results and payments stay.",
    "Каждый из друзей сам решит, играть ли. Итоги и расчёты этого турнира сохранятся.",
  );
  confirmSheet(
    `${PLAY_AGAIN}?`,
    PLAY_AGAIN,
    () => game.send("play_again"),
    () => (game.may("play_again") ? `${game.seat ? buyInText(game) : ""} ${others}` : null),
    "primary",
  );
}

/** For a turn that nothing else may end. One who is not the host can stand in first. @param {Game} game */
export function timeOutButton(game) {
  const { table, me } = game;
  const seat = table.seats[table.hand?.to_act ?? -1];
  if (!table.can_time_out || !seat || seat.name === me.name || game.isHalted) return false;
  if (!me.is_host) {
    const isNeeded = !seat.online && game.may("stand_in");
    return isNeeded && button(STAND_IN, () => game.send("stand_in"), "small");
  }
  const label = t(`Check or fold for ${seat.name}`, `Чек или фолд: ${seat.name}`);
  const { moment } = table;
  const effect = t(
    "They check if that is free, or else fold, and sit out until they come back.",
    "Будет сделан чек, если это бесплатно, иначе фолд. Затем игрок пропускает раздачи, пока не вернётся.",
  );
  const ask = () =>
    confirmSheet(
      `${label}?`,
      t("Check or fold", "Чек или фолд"),
      () => game.send("time_out", { moment }),
      () => (game.table.moment === moment ? effect : null),
    );
  return button(label, ask, "small quiet");
}

/** @param {Game} game */
export function requestRows(game) {
  const { claims, requests } = game.table;
  /** @param {string} key @param {Child} text @param {...Child} buttons */
  const row = (key, text, ...buttons) =>
    h("div", { class: "request", key }, h("span", {}, text), buttons);
  const decline = t("Decline", "Отказать");
  const seats = requests.map((name) =>
    row(
      name,
      [own(name), t(" asks for a seat", " просит место")],
      button(decline, () => game.send("decline", { name }), "small"),
      game.may("approve") &&
        button(t("Let in", "Впустить"), () => game.send("approve", { name }), "small primary"),
    ),
  );
  const names = claims.map((claim) =>
    row(
      `${claim.name} ${claim.code}`,
      [own(claim.name), t(" is back on a new device?", " — с нового устройства?")],
      button(decline, () => game.send("refuse_claim", claim), "small"),
      button(t("Check", "Проверить"), () => checkClaim(game, claim), "small primary"),
    ),
  );
  return game.me.is_host ? [...seats, ...names] : [];
}

/** @param {Game} game @param {Table["claims"][0]} claim */
function checkClaim(game, { name, code }) {
  const effect = t(
    `Ask ${name} whether their screen shows the code ${code}. If so, that browser gets their name, seat and chips, and sees no cards dealt before.`,
    `Пусть ${name} подтвердит, что видит на экране код ${code}. Тогда тот браузер получит имя, место и фишки, а розданных раньше карт не увидит.`,
  );
  confirmSheet(
    t("Give the seat back?", "Вернуть место?"),
    t("Give it back", "Вернуть"),
    () => game.send("restore", { name, code }),
    () => (game.table.claims.some((each) => each.code === code) ? effect : null),
    "primary",
  );
}

/** @param {Game} game */
export function showHosting(game) {
  const stakes = new Draft(() => game.table.terms);
  sheet(t("Host", "Управление"), "hosting", (close) => {
    const { table, me } = game;
    if (!me.is_host) return null;
    /** @param {string} type @param {string} label */
    const order = (type, label) =>
      game.may(type) && button(label, () => game.send(type).then(close), "primary");
    const again = () => {
      close();
      playAgain(game);
    };
    const free = table.seats.indexOf(null);
    const bomb = t("Bomb pot next hand", "Следующая раздача — бомб-пот");
    const approval = t("I approve each seat", "Сажать только с моего одобрения");
    return [
      h(
        "div",
        { class: "tiles" },
        order("reopen_table", t("Open the table again", "Открыть стол снова")) ||
          (game.may("play_again") && button(PLAY_AGAIN, again, "primary")) ||
          (table.started
            ? game.isHalted
              ? order("resume", t("Resume", "Продолжить"))
              : order("pause", t("Pause", "Пауза"))
            : order("start", t("Start the game", "Начать игру"))),
        game.may("add_bot") &&
          free >= 0 &&
          button(t("Add a bot", "Добавить бота"), () => game.send("add_bot", { seat: free })),
        game.may("set_terms") && button(TERMS, () => showTerms(game)),
      ),
      h(
        "div",
        {},
        game.may("set_approval") &&
          toggle(approval, table.approval, (on) => game.send("set_approval", { on })),
        game.may("bomb_pot") &&
          toggle(bomb, table.bomb_next, (on) => game.send("bomb_pot", { on })),
      ),
      requestRows(game),
      roster(game),
      game.may("change_stakes") && stakesForm(game, stakes, close),
      endings(game),
      hint(
        t(
          "Everything you do here goes into the open log.",
          "Всё, что вы здесь делаете, видно в общем журнале.",
        ),
      ),
    ];
  });
}

/** @param {Game} game @param {Draft} draft @param {() => void} close */
function stakesForm(game, draft, close) {
  const next = game.table.next_stakes;
  const stakes = Object.fromEntries(STAKES.map((name) => [name, draft.get(name)]));
  return draft.form(
    t("Change the blinds", "Изменить блайнды"),
    () => game.send("change_stakes", stakes).then(close),
    h("div", { class: "fields" }, blindFields(draft)),
    next &&
      h(
        "p",
        { class: "pending" },
        t(`From the next hand: ${blinds(next)}.`, `Со следующей раздачи: ${blinds(next)}.`),
      ),
  );
}

/** @param {Game} game */
function showTerms(game) {
  const draft = new TermsDraft(() => game.table.terms);
  const preview = new Preview();
  sheet(TERMS, "", (close) => {
    if (!game.may("set_terms")) return null;
    const { tournament, terms } = game.table;
    const isOpen = tournament && !tournament.begun;
    if (isOpen) {
      const { min_stack: _least, max_stack: _most, ...present } = terms;
      preview.follow(() => ({ ...present, ...draft.changes() }));
    }
    const form = draft.form(
      t("Save", "Сохранить"),
      () => game.send("set_terms", draft.changes()).then(close),
      (isOpen || !tournament) && draft.number("stack", t("Starting stack", "Начальный стек"), 1),
      isOpen && entryFields(draft),
      turnChoice(draft),
      h(
        "div",
        {},
        isOpen ? tournamentSections(draft, preview.levels) : !tournament && cashSections(draft),
        otherSection(draft, Boolean(tournament)),
      ),
    );
    return [form, isOpen && preview.view()];
  });
}

/** @param {Game} game */
function endings(game) {
  /** @param {string} type @param {string} label @param {string} effect */
  const ending = (type, label, effect) => {
    const effectNow = () => (game.may(type) ? effect : null);
    const ask = () => confirmSheet(`${label}?`, label, () => game.send(type), effectNow);
    return game.may(type) && button(label, ask, "grave");
  };
  const refund = game.table.tournament?.is_over === false;
  const closing = t(
    "Play ends after the hand in play. The ledger, the hands and the chat stay.",
    "Игра закончится после текущей раздачи. Расчёты, раздачи и чат сохранятся.",
  );
  const refunded = t(" The buy-ins are paid back.", " Бай-ины вернутся игрокам.");
  const deleting = t(
    "The table, its hands, its ledger and its chat are erased for everyone. This cannot be undone.",
    "Стол, его раздачи, расчёты и чат будут стёрты у всех. Отменить это нельзя.",
  );
  return h(
    "div",
    { class: "tiles" },
    ending("close_table", t("Close the table", "Закрыть стол"), closing + (refund ? refunded : "")),
    ending("delete_table", t("Delete the table", "Удалить стол"), deleting),
  );
}
