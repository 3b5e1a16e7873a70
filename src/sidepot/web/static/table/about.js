// What is being played: the terms, and a tournament's clock, results, prizes and schedule.

import { hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import {
  blinds,
  chips,
  chipValue,
  counted,
  duration,
  inContext,
  STRUCTURES,
  t,
  withWorth,
} from "../common/words.js";
import { levelTable, prizeList, resultList } from "../terms/schedule.js";

/** "Level 2 (4:05)", or "Break (1:30)". @param {Game} game */
export function clockText({ table, elapsed }) {
  if (!table.tournament) return "";
  const { level, on_break, left, running } = table.tournament.clock;
  const name = on_break ? t("Break") : t("Level {level}", { level });
  return left === null ? name : `${name} (${duration(left - (running ? elapsed : 0))})`;
}

/** @param {Game} game */
export function showAbout(game) {
  const title = game.table.tournament ? t("Tournament") : t("This game");
  sheet(title, "about", () => {
    const { tournament, terms } = game.table;
    return [
      terms.title && h("h3", {}, own(terms.title)),
      tournament && !tournament.is_over && clockPanel(game, tournament),
      tournament && results(game, tournament),
      gameFacts(game),
      h("a", { class: "button", href: `/new?like=${game.id}` }, t("A new table on these terms")),
    ];
  });
}

/** @param {Game} game @param {Tournament} tournament */
export function clockPanel(game, { clock, schedule }) {
  const next = clock.next && blinds(clock.next);
  const coming = clock.break_next
    ? t("Next: a break, then {next}", { next })
    : t("Next: {next}", { next });
  return h(
    "div",
    { class: "level-clock" },
    h("b", {}, clockText(game)),
    !clock.on_break && h("span", {}, blinds(schedule[clock.level - 1])),
    next && hint(coming),
  );
}

/** @param {Game} game @param {Tournament} tournament */
function results({ me, table }, { results: present, last_results, by_deal }) {
  if (!present.length) return resultList(t("Last tournament"), last_results, by_deal, me.name);
  return resultList(t("Results"), present, by_deal, me.name, table.terms);
}

/** All that a player should know before taking a seat. @param {Game} game */
export function gameFacts({ table }) {
  const { terms, tournament } = table;
  const unit = terms.chip_value && chipValue(terms);
  /** @param {{ name: string }[]} people */
  const names = (people) => people.map((each) => each.name).join(", ");
  /** @type {[string, unknown][]} */
  const facts = [
    [t("Host"), table.host],
    [t("Co-hosts"), names(table.people.filter((each) => each.is_cohost))],
    [t("Waiting list"), names(table.queue)],
    [t("Betting"), STRUCTURES[terms.structure]],
    ...(tournament ? tournamentFacts(terms, tournament) : cashFacts(terms)),
    [t("Seconds a turn"), terms.turn_seconds],
    [tournament ? t("A unit of buy-in") : t("A chip is worth"), unit],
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
    terms.straddles && t("straddles"),
    terms.run_twice && t("running it twice"),
    terms.rabbit && t("a look at the cards to come"),
  ];
  const ante = `${terms.bomb_blinds}\u00a0${t("BB")}`;
  const boards = counted(t("{n} {n:board|boards}"), terms.bomb_boards);
  return [
    [t("Blinds"), blinds(terms)],
    [t("Buy-in"), least < most ? `${chips(least)} – ${chips(most)}` : chips(most)],
    [t("Allowed"), extras.filter(Boolean).join(", ")],
    [t("Bomb pots"), every && `${t("1 hand in {every}", { every })}, ${ante}, ${boards}`],
  ];
}

/** @param {Terms} terms @param {Tournament} tournament @returns {[string, unknown][]} */
function tournamentFacts(terms, { pool, entry_open }) {
  const { buy_in, stack, late_levels: late, reentries, players, seats, bounty } = terms;
  const addOn = { more: chips(terms.add_on_chips), price: chips(terms.add_on_price) };
  const until = t("to the end of level {late}", { late });
  return [
    [
      t("Players"),
      players && players > seats && t("up to {players}, {seats} to a table", { players, seats }),
    ],
    [t("Buy-in"), withWorth(buy_in, terms)],
    [t("Of that, the bounty"), bounty && chips(bounty)],
    [t("Add-on"), terms.add_on_chips && t("{more} in chips for {price}", addOn)],
    [t("Starting stack"), chips(stack)],
    [t("Prize pool"), pool && withWorth(pool, terms)],
    [t("Late entry"), late && (entry_open ? until : inContext("registration", "closed"))],
    [t("Re-entries each"), reentries],
  ];
}
