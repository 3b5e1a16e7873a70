// Tournaments in money: the totals, the graph and the list, for one currency at a time.

import { Fetched } from "../common/api.js";
import { lineChart } from "../common/chart.js";
import { figures, hint, own, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, counted, inContext, t } from "../common/words.js";
import { fixed, share } from "../review/figures.js";
import { address, go, here, link, query } from "./address.js";
import { answerAt } from "./library.js";
import { PAGE, pager } from "./listing.js";
import { coloured, day, ORDERS, paid, panel, result } from "./terms.js";

/** Of an address. The other filters are for hands alone. */
const USED = ["player", "site", "since", "until", "type", "order", "start"];
/** @type {Record<string, string>} */
const UNITS = { "play money": t("Play money"), "": t("Unknown currency") };
/** An address cannot hold the unit that has no name. */
const NO_UNIT = "?";

export class TournamentsScreen {
  /** @type {Fetched<TournamentList>} */
  found = new Fetched();

  view() {
    const used = Object.entries(query()).filter(([name]) => USED.includes(name));
    const search = new URLSearchParams(used.map(([k, v]) => [k, v === NO_UNIT ? "" : v]));
    return answerAt(this.found, `/tournaments?${search}`, (list) => {
      if (list.is_empty) {
        const where = t("Add your tournaments' summaries or hands, and their results appear here.");
        return panel(t("Tournaments"), hint(where), link(address("/add"), {}, t("Add hands")));
      }
      const { shown } = list;
      if (!shown) return [choices(list), hint(t("No tournament was found."))];
      return [choices(list), winnings(shown), listed(shown, list.players.length > 1)];
    });
  }
}

/** @param {string} name */
const change = (name) => (/** @type {string} */ value) =>
  go(here({ [name]: value }), { staysPut: true });

/** @param {TournamentList} list */
function choices({ sites, players, units, shown }) {
  const chosen = query();
  /** @param {string} label @param {string} name @param {string[]} names */
  const among = (label, name, names, usual = t("All")) =>
    (names.length > 1 || Boolean(chosen[name])) &&
    select(label, [["", usual], ...names.map((n) => [n, n])], chosen[name] ?? "", change(name));
  /** @param {string} label @param {string} name */
  const date = (label, name) =>
    h(
      "label",
      { class: "field", key: name },
      h("span", {}, label),
      h("input", {
        drawn: (/** @type {HTMLInputElement} */ input) => {
          if (input !== document.activeElement) input.value = chosen[name] ?? "";
        },
        placeholder: "2025-01-31",
        size: 10,
        onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
          change(name)(target.value.trim()),
      }),
    );
  const options = units.map((unit) => [unit || NO_UNIT, UNITS[unit] ?? unit]);
  return h(
    "div",
    { class: "choices" },
    units.length > 1 &&
      select(t("Currency"), options, shown?.totals.unit || NO_UNIT, change("type")),
    among(t("Site"), "site", sites),
    among(t("Player"), "player", players, t("You")),
    date(inContext("a date", "From"), "since"),
    date(t("Until"), "until"),
  );
}

/** Without a sign. @param {number | null} amount @param {string} unit */
const money = (amount, unit) => paid(amount, unit || NO_UNIT);

/** @param {number | null} net @param {string} unit */
const gained = (net, unit) => (net === null ? "?" : coloured(net, result(net, unit || NO_UNIT)));

/** @param {TournamentsInUnit} shown */
function winnings({ totals, curve }) {
  const { unit, tournaments, roi, unknown } = totals;
  const left =
    unknown > 0 &&
    hint(
      t(
        "Not in the totals, as the buy-in or the prize is not known: {n}. Add the room's summaries.",
        {
          n: chips(unknown),
        },
      ),
    );
  if (!tournaments) return left;
  /** @type {[string, Child][]} */
  const main = [
    [t("Tournaments"), chips(tournaments)],
    [t("Net"), gained(totals.net, unit)],
    ["ROI", roi === null ? "–" : coloured(roi, `${fixed(100 * roi, 1, true)}%`)],
    [t("In the money"), share(totals.in_the_money / tournaments)],
  ];
  const parts = t("Buy-ins {buy_in}, of which fees {fee}. Prizes {prize}.", {
    buy_in: money(totals.buy_in, unit),
    fee: money(totals.fee, unit),
    prize: money(totals.prize, unit),
  });
  const cells = main.map(([name, figure]) =>
    h("div", {}, h("small", {}, name), h("b", {}, figure)),
  );
  const captions = [chips(0), counted(t("{n} {n:tournament|tournaments}"), tournaments)];
  const line = { look: "line-3 main", values: curve.net };
  return panel(
    t("Winnings"),
    h("div", { class: "totals in-money" }, cells),
    lineChart(t("Winnings over tournaments"), curve.places, [line], { captions, leastStep: 0.01 }),
    hint(parts),
    left,
  );
}

/** @param {TournamentsInUnit} shown @param {boolean} namesPlayers */
function listed({ results, count, start }, namesPlayers) {
  /** @param {unknown[]} facts */
  const small = (...facts) => h("small", { class: "meaning" }, facts.filter(Boolean).join(" · "));
  const rows = results.map((each) => [
    [
      own(each.name || `#${each.id}`),
      small(day(each.start), each.site, namesPlayers && each.player, each.name && `#${each.id}`),
    ],
    [each.place ? chips(each.place) : "?", small(each.entrants && `/ ${chips(each.entrants)}`)],
    [
      money(each.buy_in, each.unit),
      small(each.entries > 1 && counted(t("{n} {n:entry|entries}"), each.entries)),
    ],
    [
      money(each.prize, each.prize_unit),
      small(
        each.bounties && t("bounties {amount}", { amount: money(each.bounties, each.prize_unit) }),
        each.tickets && t("ticket {amount}", { amount: money(each.tickets, each.prize_unit) }),
      ),
    ],
    gained(each.net, each.unit),
  ]);
  const orders = ["newest", "oldest", "win", "loss"].map((name) => [name, ORDERS[name]]);
  const heads = [t("Tournament"), t("Place"), t("Buy-in"), t("Prize"), t("Net")];
  return panel(
    counted(t("{n} {n:tournament|tournaments}"), count),
    h(
      "div",
      { class: "choices" },
      select(t("Sort"), orders, query().order ?? "newest", change("order")),
    ),
    figures("tournaments", heads, rows),
    count > PAGE && pager(start, count),
  );
}
