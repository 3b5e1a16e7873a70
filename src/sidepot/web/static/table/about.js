// What is being played: the terms, and a tournament's clock, results, prizes and schedule.

import { figures, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { blinds, chips, chipValue, counted, duration, STRUCTURES, t } from "../common/words.js";
import { levelTable, prizeList } from "../terms/schedule.js";

/** "Level 2 (4:05)", or "Break (1:30)". @param {Game} game */
export function clockText({ table, elapsed }) {
  if (!table.tournament) return "";
  const { level, on_break, left, running } = table.tournament.clock;
  const name = on_break ? t("Break", "Перерыв") : t(`Level ${level}`, `Уровень ${level}`);
  return left === null ? name : `${name} (${duration(left - (running ? elapsed : 0))})`;
}

/** @param {Game} game */
export function showAbout(game) {
  const title = game.table.tournament ? t("Tournament", "Турнир") : t("This game", "Об игре");
  sheet(title, "about", () => {
    const { tournament, terms } = game.table;
    return [
      terms.title && h("h3", {}, own(terms.title)),
      tournament && !tournament.is_over && clockPanel(game, tournament),
      tournament && results(tournament),
      gameFacts(game),
    ];
  });
}

/** @param {Game} game @param {Tournament} tournament */
function clockPanel(game, { clock, schedule }) {
  const next = clock.next && blinds(clock.next);
  const coming = clock.break_next
    ? t(`Next: a break, then ${next}`, `Далее перерыв, затем ${next}`)
    : t(`Next: ${next}`, `Далее: ${next}`);
  return h(
    "div",
    { class: "level-clock" },
    h("b", {}, clockText(game)),
    !clock.on_break && h("span", {}, blinds(schedule[clock.level - 1])),
    next && hint(coming),
  );
}

/** @param {Tournament} tournament */
function results({ results: present, last_results, by_deal }) {
  const isLast = !present.length;
  const shown = isLast ? last_results : present;
  if (!shown.length) return null;
  const heads = [
    isLast ? t("Last tournament", "Прошлый турнир") : t("Results", "Итоги"),
    by_deal ? t("By the deal", "По дележу") : t("Prize", "Приз"),
  ];
  const rows = shown.map(({ place, name, prize, entries }) => [
    [
      h("span", { class: "place" }, String(place)),
      own(name),
      entries > 1 && h("small", {}, counted(entries, "entry|entries", "вход|входа|входов")),
    ],
    prize ? h("b", {}, chips(prize)) : "—",
  ]);
  return figures("results", heads, rows);
}

/** All that a player should know before taking a seat. @param {Game} game */
export function gameFacts({ table }) {
  const { terms, tournament } = table;
  const unit = terms.chip_value && chipValue(terms);
  /** @type {[string, unknown][]} */
  const facts = [
    [t("Host", "Хозяин"), table.host],
    [t("Betting", "Ставки"), STRUCTURES[terms.structure]],
    ...(tournament ? tournamentFacts(terms, tournament) : cashFacts(terms)),
    [t("Seconds a turn", "Секунд на ход"), terms.turn_seconds],
    [
      tournament ? t("A unit of buy-in", "Единица бай-ина") : t("A chip is worth", "Цена фишки"),
      unit,
    ],
  ];
  const list = facts
    .filter(([, value]) => value)
    .map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, own(String(value)))));
  return [
    h("dl", { class: "facts" }, list),
    tournament &&
      !tournament.is_over && [
        prizeList(tournament.prizes, tournament.entries),
        levelTable(tournament.schedule, tournament.begun ? tournament.clock.level : 0),
      ],
  ];
}

/** @param {Terms} terms @returns {[string, unknown][]} */
function cashFacts(terms) {
  const { min_stack: least, max_stack: most, bomb_every: every } = terms;
  const extras = [
    terms.straddles && t("straddles", "стрэддлы"),
    terms.run_twice && t("running it twice", "раздача дважды"),
    terms.rabbit && t("a look at the cards to come", "просмотр несданных карт"),
  ];
  const ante = `${terms.bomb_blinds}\u00a0${t("BB", "ББ")}`;
  const boards = counted(terms.bomb_boards, "board|boards", "борд|борда|бордов");
  return [
    [t("Blinds", "Блайнды"), blinds(terms)],
    [t("Buy-in", "Бай-ин"), least < most ? `${chips(least)} – ${chips(most)}` : chips(most)],
    [t("Allowed", "Разрешены"), extras.filter(Boolean).join(", ")],
    [
      t("Bomb pots", "Бомб-поты"),
      every && `${t(`1 hand in ${every}`, `1 раздача из ${every}`)}, ${ante}, ${boards}`,
    ],
  ];
}

/** @param {Terms} terms @param {Tournament} tournament @returns {[string, unknown][]} */
function tournamentFacts({ buy_in, stack, late_levels: late, reentries }, { pool, entry_open }) {
  const until = t(`to the end of level ${late}`, `до конца уровня ${late}`);
  return [
    [t("Buy-in", "Бай-ин"), chips(buy_in)],
    [t("Starting stack", "Начальный стек"), chips(stack)],
    [t("Prize pool", "Призовой фонд"), pool && chips(pool)],
    [t("Late entry", "Поздняя регистрация"), late && (entry_open ? until : t("closed", "закрыта"))],
    [t("Re-entries each", "Повторных входов"), reentries],
  ];
}
