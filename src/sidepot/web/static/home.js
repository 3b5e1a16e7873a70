// The home page, and the form for a new table.

import { openTable } from "./api.js";
import { card } from "./cards.js";
import { choice, field, form, h, numberInput, toggle } from "./dom.js";
import { page } from "./frame.js";
import { blindFields } from "./host.js";
import { icon } from "./icons.js";
import { nameInput } from "./nickname.js";
import { prefs, remember } from "./prefs.js";
import { STRUCTURES, t } from "./words.js";

export function homePage() {
  const playBots = () =>
    openTable({ name: prefs.name || t("Guest", "Гость"), against_bots: true, turn_seconds: 0 });
  /** @param {import("./icons.js").Icon} name @param {string} title @param {string} more */
  const way = (name, title, more) => [
    icon(name),
    h("span", {}, h("b", {}, title), h("small", {}, more)),
  ];
  const when = new Intl.DateTimeFormat(prefs.lang, { dateStyle: "medium", timeStyle: "short" });
  const tables = prefs.tables.map(({ id, title, at }) =>
    h(
      "li",
      {},
      h("a", { href: `/t/${id}` }, h("span", {}, title), h("small", {}, when.format(at))),
    ),
  );
  return page(
    "home",
    h("div", { class: "fan", "aria-hidden": true }, ...["Tc", "Jd", "Qs", "Kh", "As"].map(card)),
    h("h1", {}, t("Hold'em with friends, from one link", "Холдем с друзьями по одной ссылке")),
    h(
      "p",
      { class: "lead" },
      t(
        "No accounts, and play chips only. The dealer explains every pot.",
        "Без регистрации, на игровые фишки. Дилер объясняет, кому и почему достался каждый банк.",
      ),
    ),
    form(
      playBots,
      "ways",
      h(
        "a",
        { class: "way primary", href: "/new" },
        ...way(
          "invite",
          t("Create a table", "Создать стол"),
          t("A cash game or a tournament", "Кэш-игра или турнир"),
        ),
      ),
      h(
        "button",
        { class: "way" },
        ...way(
          "bot",
          t("Play against bots now", "Сыграть с ботами"),
          t("Five opponents, no clock", "Пять соперников, без таймера"),
        ),
      ),
    ),
    h(
      "a",
      { class: "aside-link", href: "/who-wins" },
      t("Who wins? Settle a showdown", "Кто выиграл? Разобрать вскрытие"),
    ),
    tables.length > 0 &&
      h(
        "section",
        { class: "recent" },
        h("h2", {}, t("Your tables", "Ваши столы")),
        h("ul", {}, ...tables),
      ),
  );
}

export function newTablePage() {
  const title = t("Create a table", "Создать стол");
  document.title = `${title} · Sidepot`;
  const name = nameInput();
  const approval = toggle(t("I approve each seat", "Сажать только с моего одобрения"), false);
  const levels = h(
    "fieldset",
    { class: "fields", hidden: true, disabled: true },
    field(t("Minutes a level", "Минут на уровень"), numberInput("level_minutes", 10, 1, 240)),
    field(t("Buy-in", "Бай-ин"), numberInput("buy_in", 100, 0)),
  );
  const seats = [2, 3, 4, 5, 6, 7, 8, 9, 10].map(String);
  const submit = () => {
    const { name: _, game, structure, ...numbers } = Object.fromEntries(new FormData(terms));
    remember({ name: name.value });
    return openTable({
      ...Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, Number(value)])),
      name: name.value,
      structure,
      tournament: game === "tournament",
      approval: approval.querySelector("input")?.checked,
    });
  };
  const terms = form(
    submit,
    "stack-up panel",
    field(t("Your nickname", "Ваше имя"), name),
    choice(
      t("Game", "Игра"),
      "game",
      [
        ["cash", t("Cash game", "Кэш-игра")],
        ["tournament", t("Tournament", "Турнир")],
      ],
      "cash",
    ),
    levels,
    choice(t("Betting", "Ставки"), "structure", Object.entries(STRUCTURES), "no-limit"),
    h(
      "div",
      { class: "fields four" },
      ...blindFields({ small_blind: 5, big_blind: 10, ante: 0 }),
      field(t("Starting stack", "Начальный стек"), numberInput("stack", 1000, 1)),
    ),
    choice(
      t("Seats", "Мест за столом"),
      "seats",
      seats.map((count) => [count, count]),
      "6",
    ),
    choice(
      t("Seconds a turn", "Секунд на ход"),
      "turn_seconds",
      [
        ["15", "15"],
        ["30", "30"],
        ["60", "60"],
        ["120", "120"],
        ["0", t("No clock", "Без таймера")],
      ],
      "30",
    ),
    approval,
    h("button", { class: "button primary" }, title),
  );
  terms.addEventListener("change", () => {
    levels.hidden = levels.disabled = new FormData(terms).get("game") !== "tournament";
  });
  return page("new", h("h1", {}, title), terms);
}
