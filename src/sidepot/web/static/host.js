// The host's dialog, and the requests for seats.

import { button, field, fill, form, h, numberInput, toggle } from "./dom.js";
import { isClosed } from "./readings.js";
import { confirmSheet, sheet } from "./sheet.js";
import { brief, t } from "./words.js";

const HAND_OVER = t("Hand over the table", "Передать стол");

/** @param {string[]} names @param {Send} send */
export const requestRows = (names, send) =>
  names.map((name) =>
    h(
      "div",
      { class: "request" },
      h("span", {}, h("bdi", {}, name), t(" asks for a seat", " просит место")),
      button(t("Decline", "Отказать"), () => send("decline", { name }), "small"),
      button(t("Let in", "Впустить"), () => send("approve", { name }), "small primary"),
    ),
  );

/** @param {{ small_blind: number, big_blind: number, ante: number }} stakes */
export const blindFields = (stakes) => [
  field(t("Small blind", "Малый блайнд"), numberInput("small_blind", stakes.small_blind, 0)),
  field(t("Big blind", "Большой блайнд"), numberInput("big_blind", stakes.big_blind, 1)),
  field(t("Ante", "Анте"), numberInput("ante", stakes.ante, 0)),
];

/**
 * Opens the dialog, and returns what keeps it up to date.
 * @param {State} first @param {Send} send @returns {(state: State) => void}
 */
export function showHosting(first, send) {
  const running = h("div", { class: "tiles" });
  const players = h("ul", { class: "roster" });
  const changeBlinds = async () => {
    const entries = [...new FormData(blinds)].map(([name, value]) => [name, Number(value)]);
    if (await send("change_stakes", Object.fromEntries(entries))) dialog.close();
  };
  const blinds = form(
    changeBlinds,
    "stack-up",
    h("div", { class: "fields" }, ...blindFields(first.table)),
    h("button", { class: "button" }, t("Change the blinds", "Изменить блайнды")),
  );
  const dialog = sheet(
    t("Host", "Управление"),
    "hosting",
    running,
    toggle(
      t("I approve each seat", "Сажать только с моего одобрения"),
      first.table.approval,
      (on) => send("set_approval", { on }),
    ),
    players,
    !first.table.tournament && blinds,
    h(
      "p",
      { class: "hint" },
      t(
        "Everything you do here goes into the open log.",
        "Всё, что вы здесь делаете, видно в общем журнале.",
      ),
    ),
  );

  /** @param {State} state */
  function draw(state) {
    const { table, me } = state;
    if (!me.is_host) return dialog.close();
    const seats = table.seats.flatMap((seat) => (seat && !seat.leaving ? [seat] : []));
    const heirs = seats.filter((seat) => !seat.is_bot && seat.name !== me.name);
    const names = me.name === table.host ? heirs.map((seat) => seat.name) : [];
    const free = isClosed(table) ? -1 : table.seats.indexOf(null);
    const [label, order] = !table.started
      ? [t("Start the game", "Начать игру"), "start"]
      : table.paused
        ? [t("Resume", "Продолжить"), "resume"]
        : [t("Pause", "Пауза"), "pause"];
    fill(running, [order, free, names], () => [
      button(label, async () => (await send(order)) && dialog.close(), "primary"),
      free >= 0 && button(t("Add a bot", "Добавить бота"), () => send("add_bot", { seat: free })),
      names.length > 0 && button(HAND_OVER, () => chooseHost(names, send)),
    ]);
    const playing = seats.filter((seat) => !seat.place);
    fill(
      players,
      playing.map((seat) => [seat.name, seat.stack]),
      () => playing.map((seat) => playerRow(seat, state, send)),
    );
  }
  draw(first);
  return draw;
}

/** @param {string[]} names @param {Send} send */
function chooseHost(names, send) {
  const effect = t(
    "Choose the new host. Only they can give the role back.",
    "Выберите нового хозяина. Вернуть вам управление сможет только он.",
  );
  const heirs = names.map((name) =>
    button(name, async () => (await send("make_host", { name })) && dialog.close()),
  );
  const dialog = sheet(HAND_OVER, "", h("p", {}, effect), h("div", { class: "tiles" }, ...heirs));
}

/** @param {Seat} seat @param {State} state @param {Send} send */
function playerRow(seat, { table, me }, send) {
  const { name } = seat;
  const adjust = () => {
    const amount = numberInput("amount", table.stack, 1);
    /** @param {number} sign */
    const change = async (sign) => {
      if (!amount.reportValidity() || !dialog.open) return;
      if (await send("adjust_stack", { name, amount: sign * amount.valueAsNumber })) dialog.close();
    };
    const dialog = sheet(
      t(`Stack: ${name}`, `Стек: ${name}`),
      "",
      field(t("Chips", "Фишки"), amount),
      h(
        "div",
        { class: "tiles" },
        button(t("Take away", "Забрать"), () => change(-1)),
        button(t("Add", "Добавить"), () => change(1), "primary"),
      ),
      h(
        "p",
        { class: "hint" },
        t(
          "It goes into the ledger. During a hand, it waits for the end.",
          "Изменение попадёт в расчёты, а во время раздачи дождётся её конца.",
        ),
      ),
    );
  };
  const remove = () => {
    const effect = isClosed(table)
      ? t(
          "Their chips stay, and go on paying the blinds.",
          "Фишки останутся на столе и будут уходить на блайнды.",
        )
      : t(
          "Their chips are cashed out, and they need your approval to return.",
          "Фишки запишутся в расчёты; вернуться можно будет с вашего одобрения.",
        );
    const question = t(`Remove ${name}?`, `${name}: убрать из-за стола?`);
    confirmSheet(question, effect, t("Remove", "Убрать"), () => send("remove", { name }));
  };
  return h(
    "li",
    {},
    h("bdi", {}, name),
    h("b", {}, brief(seat.stack)),
    !table.tournament && button(t("Stack", "Стек"), adjust, "small"),
    name === me.name
      ? h("small", {}, t("you", "вы"))
      : button(t("Remove", "Убрать"), remove, "small"),
  );
}
