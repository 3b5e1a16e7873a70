// A tournament's levels and prizes, in the host's preview and at the table.

import { figures, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { brief, chips, counted, inContext, ordinal, t, worth } from "../common/words.js";

/** @param {number} seconds */
const hoursAndMinutes = (seconds) =>
  `${Math.floor(seconds / 3600)}:${String(Math.floor(seconds / 60) % 60).padStart(2, "0")}`;

/** @param {Level[]} levels @param {number} [current] From 1. */
export function levelTable(levels, current = 0) {
  const hasAntes = levels.some((level) => level.ante || level.big_blind_ante);
  const ante = levels.some((level) => level.big_blind_ante) ? t("BB ante") : t("Ante");
  const heads = [t("Level"), t("Blinds"), ante, t("From")];
  const rows = levels.flatMap((level, at) => {
    const row = [
      h("span", { class: "place", "aria-current": at + 1 === current }, String(at + 1)),
      `${brief(level.small_blind)}/${brief(level.big_blind)}`,
      brief(level.big_blind_ante || level.ante),
      hoursAndMinutes(level.starts_at),
    ];
    if (!level.break_after || !levels[at + 1]) return [row];
    const pause = [
      t("Break"),
      `${level.break_after / 60} ${t("min")}`,
      "",
      hoursAndMinutes(levels[at + 1].starts_at - level.break_after),
    ];
    return [row, pause.map((text) => h("small", {}, text))];
  });
  /** @template T @param {T[]} row */
  const shown = (row) => row.filter((_, column) => hasAntes || column !== 2);
  return figures("levels", shown(heads), rows.map(shown));
}

/**
 * @param {string} title @param {Tournament["results"]} results @param {boolean} isByDeal
 * @param {string | null} viewer @param {Terms} [terms] They give the prizes a worth.
 */
export function resultList(title, results, isByDeal, viewer, terms) {
  /** @param {number} amount */
  const won = (amount) =>
    amount
      ? [h("b", {}, chips(amount)), terms?.chip_value && h("small", {}, own(worth(amount, terms)))]
      : "—";
  const hasBounties = results.some((each) => each.bounties);
  const heads = [title, isByDeal ? t("By the deal") : t("Prize"), t("Bounties")];
  const rows = results.map(({ place, name, prize, entries, bounties }) => [
    [
      h(
        "span",
        { class: place === 1 ? "place first" : "place", "aria-current": name === viewer },
        String(place),
      ),
      own(name),
      entries > 1 && h("small", {}, counted(t("{n} {n:entry|entries}"), entries)),
    ],
    won(prize),
    won(bounties),
  ]);
  /** @template T @param {T[]} row */
  const shown = (row) => row.slice(0, hasBounties ? 3 : 2);
  return results.length > 0 && figures("results", shown(heads), rows.map(shown));
}

/** @param {number[]} prizes @param {number} entries */
export function prizeList(prizes, entries) {
  const many = counted(inContext("players", "{n} {n:entry|entries}"), entries);
  const rows = prizes.map((prize, at) => [ordinal(at + 1), h("b", {}, chips(prize))]);
  return prizes.some(Boolean) && figures("prizes", [t("Prizes"), many], rows);
}
