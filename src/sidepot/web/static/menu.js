// The table's menu.

import { button, h, toggle } from "./dom.js";
import { languageSwitch } from "./frame.js";
import { toast } from "./notices.js";
import { prefs, remember } from "./prefs.js";
import { canStandIn, isClosed, myPlayer, mySeat } from "./readings.js";
import { confirmSheet, sheet } from "./sheet.js";
import { shortcutList } from "./shortcuts.js";
import { chips, STAND_IN, t } from "./words.js";

/** @param {State} state @param {Send} send @param {Errands} errands */
export function showMenu(state, send, errands) {
  const { table, me } = state;
  const seat = mySeat(state);
  const player = table.hand?.verdicts ? undefined : myPlayer(state);
  /** @param {string} label @param {() => unknown} act */
  const item = (label, act) =>
    button(label, () => {
      dialog.close();
      act();
    });
  /** @param {string} label @param {"fourColours" | "sound" | "shortcuts" | "alwaysShow"} name */
  const option = (label, name) => toggle(label, prefs[name], (on) => remember({ [name]: on }));
  const rebuy = async () => {
    if ((await send("rebuy")) && player) {
      toast(t("Your chips come when this hand ends.", "Фишки добавятся после раздачи."), "news");
    }
  };
  const isLive = player?.live && !player.all_in;
  const loss = t("You give up the hand in play.", "Ваши карты в этой раздаче будут сброшены.");
  /** @param {string} label @param {string} type @param {unknown} foldsHand */
  const stepAway = (label, type, foldsHand) =>
    item(label, () =>
      foldsHand ? confirmSheet(`${label}?`, loss, label, () => send(type)) : send(type),
    );
  const isIn = seat && !seat.place && !seat.leaving;
  const canRebuy = isIn && !table.tournament && seat.stack < table.stack && !me.rebuying;
  const dialog = sheet(
    t("Menu", "Меню"),
    "menu",
    h(
      "div",
      { class: "tiles" },
      item(t("Invite friends", "Позвать друзей"), errands.invite),
      item(t("Ledger", "Расчёты"), errands.ledger),
      canRebuy &&
        item(t(`Top up to ${chips(table.stack)}`, `Докупить до ${chips(table.stack)}`), rebuy),
      isIn && seat.sitting_out && item(t("I'm back", "Вернуться в игру"), () => send("sit_in")),
      isIn &&
        !seat.sitting_out &&
        stepAway(t("Sit out", "Пропустить раздачи"), "sit_out", isLive && table.tournament),
      isIn &&
        !isClosed(table) &&
        stepAway(t("Leave the seat", "Выйти из-за стола"), "leave", isLive),
      (seat || me.is_host) && item(t("Move my seat", "Перенести моё место"), errands.moveSeat),
      canStandIn(state) && item(STAND_IN, () => send("stand_in")),
      h(
        "a",
        { class: "button", href: "/who-wins", target: "_blank" },
        t("Who wins?", "Кто выиграл?"),
      ),
    ),
    h(
      "div",
      {},
      h("div", { class: "toggle" }, h("span", {}, t("Language", "Язык")), languageSwitch()),
      option(t("Four-colour deck", "Четырёхцветная колода"), "fourColours"),
      option(t("Sound on my turn", "Звук, когда мой ход"), "sound"),
      option(t("Always show at a showdown", "Всегда показывать на вскрытии"), "alwaysShow"),
      option(t("Keyboard shortcuts", "Горячие клавиши"), "shortcuts"),
    ),
    shortcutList(),
  );
}
