// The table's small dialogs: a nickname, the invitation, the ledger and the menu.

import { ask } from "./api.js";
import { button, field, form, h, toggle } from "./dom.js";
import { languageSwitch, nameInput } from "./frame.js";
import { toast } from "./notices.js";
import { prefs, remember } from "./prefs.js";
import { sheet } from "./sheet.js";
import { chips, signed, t } from "./words.js";

/**
 * Resolves to whether `use` accepted a name before the dialog closed.
 * @param {string} title @param {string} known @param {(name: string) => Promise<boolean>} use
 * @returns {Promise<boolean>}
 */
export function askName(title, known, use) {
  const input = nameInput(known);
  const submit = async () => {
    if (!(await use(input.value))) return;
    remember({ name: input.value });
    dialog.close("done");
  };
  const go = h("button", { class: "button primary" }, title);
  const dialog = sheet(
    title,
    "",
    form(submit, "stack-up", field(t("Your nickname", "Ваше имя"), input), go),
  );
  input.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")),
  );
}

/** @param {string} tableId @param {string | null} sharedUrl */
export function showInvitation(tableId, sharedUrl) {
  const url = new URL(`/t/${tableId}`, sharedUrl ?? location.origin);
  const link = h("input", { readonly: true, value: url.href, "aria-label": t("Link", "Ссылка") });
  const copy = async () => {
    link.select();
    // The clipboard API exists only over HTTPS, and a table at home is plain HTTP.
    if (navigator.clipboard) await navigator.clipboard.writeText(url.href);
    else document.execCommand("copy");
    toast(t("The link is copied.", "Ссылка скопирована."), "news");
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const advice = isLocal
    ? t(
        "This link works only on this computer. For friends, restart the server with --host 0.0.0.0; the table will still be here.",
        "Эта ссылка работает только на этом компьютере. Для друзей перезапустите сервер с --host 0.0.0.0; стол сохранится.",
      )
    : t(
        "Anyone with the link can watch, and take a free seat.",
        "По ссылке можно наблюдать за игрой и занять свободное место.",
      );
  sheet(
    t("Invite friends", "Позвать друзей"),
    "invitation",
    h("img", {
      src: `/api/tables/${tableId}/qr`,
      alt: t("The link as a QR code", "Ссылка в виде QR-кода"),
    }),
    h("div", { class: "row" }, link, button(t("Copy", "Копировать"), copy, "primary")),
    h("p", { class: "hint" }, advice),
  );
}

/** @param {number} net */
export const gain = (net) =>
  h("span", { class: net > 0 ? "up" : net < 0 ? "down" : "" }, signed(net));

/** @param {string} tableId @param {boolean} isTournament */
export async function showLedger(tableId, isTournament) {
  /** @type {Ledger | undefined} */
  const ledger = await ask(`/tables/${tableId}/ledger`);
  if (!ledger) return;
  /** @param {string} name @param {number} paid @param {number} held */
  const row = (name, paid, held) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, chips(paid)),
      h("td", {}, chips(held)),
      h("td", {}, gain(held - paid)),
    );
  const accounts = [...ledger.accounts].sort((one, other) => other.net - one.net);
  const paid = accounts.reduce((sum, each) => sum + each.bought_in, 0);
  const held = accounts.reduce((sum, each) => sum + each.cashed_out + each.stack, ledger.house);
  const heads = [
    t("Player", "Игрок"),
    t("Bought in", "Бай-ин"),
    isTournament ? t("Prize", "Приз") : t("Chips", "Фишки"),
    t("Net", "Итог"),
  ];
  const payments = ledger.payments.map(({ payer, payee, amount }) =>
    h(
      "li",
      {},
      h("span", {}, h("bdi", {}, payer), h("i", {}, t(" pays ", " → ")), h("bdi", {}, payee)),
      " ",
      h("b", {}, chips(amount)),
    ),
  );
  const nothing = ledger.house
    ? t("That is known when the tournament ends.", "Это станет ясно в конце турнира.")
    : t("Everyone is even.", "Никто никому не должен.");
  sheet(
    t("Ledger", "Расчёты"),
    "ledger",
    h(
      "table",
      { class: paid >= 1e5 && "long" },
      h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
      h(
        "tbody",
        {},
        ...accounts.map((each) => row(each.name, each.bought_in, each.cashed_out + each.stack)),
        ledger.house > 0 && row(t("Prize pool", "Призовой фонд"), 0, ledger.house),
      ),
      h("tfoot", {}, row(t("Total", "Всего"), paid, held)),
    ),
    h("h3", {}, t("Who pays whom", "Кто кому платит")),
    payments.length ? h("ul", { class: "payments" }, ...payments) : h("p", {}, nothing),
    h(
      "p",
      { class: "hint" },
      t("Play chips, as of the last finished hand.", "Игровые фишки, на конец последней раздачи."),
      !isTournament &&
        accounts.some((each) => each.cashed_out) &&
        t(" Chips taken off the table count too.", " Снятые со стола фишки тоже учтены."),
    ),
  );
}

/** @param {State} state @param {Send} send @param {Record<string, () => void>} doors */
export function showMenu({ table, me }, send, doors) {
  const seat = me.seat === null ? null : table.seats[me.seat];
  /** @param {string} label @param {() => unknown} act */
  const item = (label, act) =>
    button(label, () => {
      dialog.close();
      act();
    });
  /** @param {string} label @param {"fourColours" | "sound" | "shortcuts" | "alwaysShow"} name */
  const option = (label, name) => toggle(label, prefs[name], (on) => remember({ [name]: on }));
  const rebuy = async () => {
    if ((await send("rebuy")) && seat?.dealt_in && !table.hand?.verdicts) {
      toast(t("Your chips come when this hand ends.", "Фишки добавятся после раздачи."), "news");
    }
  };
  const isLive =
    seat?.dealt_in &&
    !table.hand?.verdicts &&
    table.hand?.players.some((each) => each.seat === me.seat && each.live && !each.all_in);
  /** @param {string} label @param {string} type @param {unknown} foldsHand */
  const stepAway = (label, type, foldsHand) =>
    item(label, () => {
      if (!foldsHand) return send(type);
      const confirm = async () => (await send(type)) && question.close();
      const question = sheet(
        `${label}?`,
        "",
        h("p", {}, t("You give up the hand in play.", "Ваши карты в этой раздаче будут сброшены.")),
        button(label, confirm, "danger"),
      );
    });
  const isIn = seat && !seat.place && !seat.leaving;
  const canRebuy = isIn && !table.tournament && seat.stack < table.stack && !me.rebuying;
  const keys = [
    ["F", t("fold", "фолд")],
    ["C", t("check or call", "чек или колл")],
    ["R", t("bet or raise", "ставка или рейз")],
    ["B", t("type an amount", "ввести сумму")],
    ["1–4", t("preset sizes", "готовые размеры")],
    ["A", t("all-in, then R", "олл-ин, затем R")],
    ["S", t("show", "показать")],
    ["M", t("muck", "не показывать")],
    ["N", t("next hand", "следующая раздача")],
    ["T", t("chat", "чат")],
  ];
  const dialog = sheet(
    t("Menu", "Меню"),
    "menu",
    h(
      "div",
      { class: "tiles" },
      item(t("Invite friends", "Позвать друзей"), doors.invite),
      item(t("Ledger", "Расчёты"), doors.ledger),
      canRebuy &&
        item(t(`Top up to ${chips(table.stack)}`, `Докупить до ${chips(table.stack)}`), rebuy),
      isIn && seat.sitting_out && item(t("I'm back", "Вернуться в игру"), () => send("sit_in")),
      isIn &&
        !seat.sitting_out &&
        stepAway(t("Sit out", "Пропустить раздачи"), "sit_out", isLive && table.tournament),
      isIn &&
        !(table.tournament && table.hands_dealt) &&
        stepAway(t("Leave the seat", "Выйти из-за стола"), "leave", isLive),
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
    h(
      "ul",
      { class: "keys" },
      ...keys.map(([key, what]) => h("li", {}, h("kbd", {}, key), ` ${what}`)),
    ),
  );
}
