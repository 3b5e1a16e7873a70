// The home page.

import { ask, Fetched, openTable } from "../common/api.js";
import { choice, gain, own } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { page } from "../common/frame.js";
import { icon } from "../common/icons.js";
import { prefs, remember } from "../common/prefs.js";
import { BOT_LEVELS, blinds, counted, handCount, ordinal, STRUCTURES, t } from "../common/words.js";
import { card } from "../felt/cards.js";
import { unlessGuest } from "./owner.js";

const STATUS = {
  waiting: t("not started"),
  playing: "",
  paused: t("paused"),
  over: t("finished"),
  closed: t("closed"),
};
/** How many tables of a list are shown before it is opened. */
const LATEST = 2;
export const when = new Intl.DateTimeFormat(prefs.lang, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export function homePage() {
  /** @type {Fetched<Listed[]>} */
  const tables = new Fetched();
  let visits = 0;
  // Back brings the page out of the browser's cache, as it was.
  addEventListener("pageshow", (event) => {
    if (event.persisted) visits++;
    redraw();
  });
  return () => {
    tables.follow(visits, () => ask("/tables"));
    const all = (tables.isCurrent && tables.value) || [];
    const [first, second] = [
      tableList(
        t("Your tables"),
        all.filter((each) => !each.against_bots),
      ),
      tableList(
        t("Without friends"),
        all.filter((each) => each.against_bots),
      ),
    ].filter(Boolean);
    // One who has a table comes back for it, so it takes the place of the introduction.
    return page(
      "home",
      !first &&
        h(
          "div",
          { class: "fan", "aria-hidden": true },
          ["Tc", "Jd", "Qs", "Kh", "As"].map((face) => card(face)),
        ),
      h("h1", {}, t("Hold'em with friends, from one link")),
      first ||
        h(
          "p",
          { class: "lead" },
          t("No accounts, and play chips only. The dealer explains every pot."),
        ),
      unlessGuest(ways),
      tables.isCurrent && tables.view(() => second),
    );
  };
}

function ways() {
  const playBots = (learn = false) =>
    openTable({
      name: prefs.name || t("Guest"),
      against_bots: true,
      turn_seconds: 0,
      bot_level: prefs.botLevel,
      learn,
    });
  /** @param {import("../common/icons.js").Icon} name @param {string} title @param {string} more */
  const way = (name, title, more) => [
    icon(name),
    h("span", {}, h("b", {}, title), h("small", {}, more)),
  ];
  return h(
    "div",
    { class: "ways" },
    h(
      "a",
      { class: "way primary", href: "/new" },
      way("invite", t("Create a table"), t("A cash game or a tournament")),
    ),
    h(
      "button",
      { type: "button", class: "way", onclick: () => playBots() },
      way("bot", t("Play against bots now"), t("Five opponents, no clock")),
    ),
    h(
      "button",
      { type: "button", class: "way", onclick: () => playBots(true) },
      way("book", t("Learn to play"), t("A guided hand, then hints")),
    ),
    choice(t("The bots' level"), BOT_LEVELS, prefs.botLevel, (botLevel) => remember({ botLevel })),
    h("a", { class: "aside-link", href: "/who-wins" }, t("Who wins? Settle a showdown")),
  );
}

/** @param {string} title @param {Listed[]} tables */
function tableList(title, tables) {
  if (!tables.length) return null;
  const rows = tables.map(tableRow);
  const more = rows.splice(LATEST);
  const label = t("Earlier tables: {count}", { count: more.length });
  return h(
    "section",
    { class: "recent" },
    h("h2", {}, title),
    h("ul", {}, rows),
    more.length > 0 && h("details", {}, h("summary", {}, label), h("ul", {}, more)),
  );
}

/** @param {Listed} table */
export const gameOf = (table) =>
  `${table.tournament ? t("Tournament") : blinds(table)} · ${STRUCTURES[table.structure]}`;

/** @param {Listed} table */
function tableRow(table) {
  const game = gameOf(table);
  const bots = table.bots > 0 && counted(t("{n} {n:bot|bots}"), table.bots);
  const facts = [
    table.title && game,
    [...table.players, bots].filter(Boolean).join(", "),
    table.hands_dealt && handCount(table.hands_dealt),
    STATUS[table.status],
    when.format(table.changed_at * 1000),
  ];
  return h(
    "li",
    { key: table.id },
    h(
      "a",
      { href: `/t/${table.id}` },
      h("b", {}, own(table.title || game), table.is_host && icon("host")),
      h("b", {}, table.place ? ordinal(table.place) : table.net ? gain(table.net) : null),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
  );
}
