// Everyone at the table, and what the host can do about each.

import { button, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { confirmSheet, sheet } from "../common/sheet.js";
import { brief, chips, ordinal, signed, t } from "../common/words.js";

/** @type {Record<string, string>} */
const BOTS = {
  regular: t("easy bot", "простой бот"),
  strong: t("strong bot", "сильный бот"),
  expert: t("expert bot", "бот-эксперт"),
};

/** @param {Game} game @param {string} name */
const whoIs = ({ table }, name) => ({
  seat: table.seats.find((each) => each?.name === name),
  person: table.people.find((each) => each.name === name),
});

/** @param {Game} game */
export function roster(game) {
  const { seats, people } = game.table;
  const here = people.filter((each) => each.online || !each.declined);
  const names = new Set([...seats, ...here].flatMap((each) => (each ? [each.name] : [])));
  const rows = [...names].map((name) => {
    const { seat } = whoIs(game, name);
    return h(
      "li",
      { key: name },
      h(
        "button",
        { type: "button", key: name, onclick: () => showPerson(game, name) },
        h("span", {}, own(name), " ", h("small", {}, standing(game, name))),
        seat && h("b", {}, brief(seat.stack)),
        icon("forward"),
      ),
    );
  });
  return h("ul", { class: "roster", "aria-label": t("People", "Участники") }, rows);
}

/** @param {Game} game @param {string} name */
function standing(game, name) {
  const { seat, person } = whoIs(game, name);
  const pending = seat?.pending || person?.pending;
  const facts = [
    name === game.me.name && t("you", "вы"),
    seat?.is_bot && BOTS[seat.bot_level ?? ""],
    person?.removed ? t("removed", "вне игры") : !seat && person && unseated(person),
    seat?.sitting_out && !seat.place && t("sitting out", "пропускает раздачи"),
    seat?.leaving && t("leaving", "уходит"),
    seat?.place && ordinal(seat.place),
    person && !person.online && t("offline", "не в сети"),
    pending &&
      (seat && !seat.leaving
        ? t(`${signed(pending)} after this hand`, `${signed(pending)} после раздачи`)
        : t(`${signed(pending)} on coming back`, `${signed(pending)} по возвращении`)),
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {Person} person */
function unseated({ asking, declined, invited, online }) {
  if (asking) return t("asks for a seat", "просит место");
  if (declined) return t("turned down", "заявка отклонена");
  if (invited) return t("invited", "приглашение отправлено");
  return online && t("watching", "наблюдает");
}

/** @param {Game} game @param {string} name */
function showPerson(game, name) {
  const draft = new Draft(() => ({ amount: game.table.terms.stack, sign: 1 }));
  sheet(name, "", (close) => {
    const { seat, person } = whoIs(game, name);
    if (!game.me.is_host || !(seat || person)) return null;
    const isOther = name !== game.me.name;
    /** @param {string} type */
    const order = (type) => () => game.send(type, { name }).then(close);
    /** @param {string} type @param {string} label @param {string} effect */
    const asked = (type, label, effect, look = "") => {
      const effectNow = () => (game.may(type) ? effect : null);
      return button(
        label,
        () => confirmSheet(`${name}: ${label.toLowerCase()}?`, label, order(type), effectNow),
        look,
      );
    };
    const handing = t(
      "They become the host. Only they can give the role back.",
      "Управление столом перейдёт к этому игроку. Вернуть его сможет только он.",
    );
    const adjust = () =>
      game
        .send("adjust_stack", { name, amount: draft.get("sign") * draft.get("amount") })
        .then(close);
    const isSeated = seat && !seat.leaving;
    return [
      hint(
        [
          seat && t(`Stack: ${chips(seat.stack)}`, `Стек: ${chips(seat.stack)}`),
          standing(game, name),
        ]
          .filter(Boolean)
          .join(" · "),
      ),
      isSeated &&
        game.may("adjust_stack") &&
        draft.form(
          t("Change the stack", "Изменить стек"),
          adjust,
          draft.choice("sign", t("Change", "Изменение"), [
            [1, t("Add", "Добавить")],
            [-1, t("Take away", "Забрать")],
          ]),
          draft.number("amount", t("Chips", "Фишки"), 1),
          hint(
            t(
              "It goes into the ledger. During a hand, it waits for the end.",
              "Изменение попадёт в расчёты, а во время раздачи дождётся её конца.",
            ),
          ),
        ),
      h(
        "div",
        { class: "tiles" },
        isSeated &&
          !(seat.online || seat.sitting_out || seat.place) &&
          game.may("sit_out_player") &&
          button(t("Sit them out", "Пусть пропускает раздачи"), order("sit_out_player")),
        isOther &&
          isSeated &&
          person &&
          !person.removed &&
          game.may("make_host") &&
          asked("make_host", t("Hand over the table", "Передать стол"), handing),
        person?.removed
          ? game.may("readmit") &&
              button(t("Undo the removal", "Отменить удаление"), order("readmit"), "primary")
          : isOther &&
              game.may("remove") &&
              asked("remove", t("Remove", "Убрать"), removal(game, seat), "grave"),
      ),
    ];
  });
}

/** @param {Game} game @param {Seat | null | undefined} seat */
function removal({ table }, seat) {
  if (!seat) {
    return t(
      "They can no longer chat, and need your approval to sit down.",
      "Писать в чат будет нельзя, а сесть за стол — только с вашего одобрения.",
    );
  }
  const folded = t(
    " A hand in play is folded at their turn, and that cannot be undone.",
    " Карты в текущей раздаче будут сброшены в свой ход, и этого уже не отменить.",
  );
  const effect = table.tournament?.begun
    ? t(
        "Their chips stay, and go on paying the blinds.",
        "Фишки останутся на столе и будут уходить на блайнды.",
      )
    : t(
        "Their chips are cashed out, and they need your approval to return.",
        "Фишки запишутся в расчёты; вернуться можно будет с вашего одобрения.",
      );
  return seat.dealt_in && !table.hand?.verdicts ? effect + folded : effect;
}
