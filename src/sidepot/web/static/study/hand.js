// One hand: its replay, its review, and the solver's grid from a decision.

import { Fetched } from "../common/api.js";
import { button, hint, own, select } from "../common/controls.js";
import { h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { sheet } from "../common/sheet.js";
import { t } from "../common/words.js";
import { Explorer } from "../review/explorer.js";
import { bb, fixed } from "../review/figures.js";
import { ReviewedHand } from "../review/panel.js";
import { address, go, link, query } from "./address.js";
import { handTools, replayerOf } from "./hand-tools.js";
import { changes } from "./library.js";
import { listing } from "./listing.js";
import { solver } from "./solve.js";
import { coloured, day, inUnits, result, TOURNAMENT } from "./terms.js";
import { ask } from "./waiting.js";

/**
 * @param {number} number @param {Query[string]} seat @param {number} [at] The decision to open at.
 * @param {boolean} [keepsEdits] Edited ranges and prizes outlast a reload.
 */
export async function openHand(number, seat, at, keepsEdits = false) {
  /** @type {OpenHand} */
  const hand = await ask(`/hands/${number}${seat || seat === 0 ? `?seat=${seat}` : ""}`);
  const path = `/hands/${number}/${hand.replay.seat}`;
  /** @param {Assumptions} assumed */
  const load = async (assumed) => {
    const review = await ask(`${path}/review`, assumed);
    changes.reviews++;
    return review;
  };
  const reviewed = new ReviewedHand(replayerOf(hand), load, {
    at,
    keptAs: keepsEdits ? `${path} ${hand.summary.hand}` : undefined,
    hasPrizes: hand.summary.unit === TOURNAMENT,
    explore: (decision, assumed) => explore(hand, path, decision, assumed),
  });
  return { hand, reviewed };
}

/** @param {OpenHand} hand @param {string} path @param {Decision} decision @param {Assumptions} assumed */
function explore(hand, path, decision, assumed) {
  /** @param {string[]} line */
  const load = (line) => ask(`${path}/explore`, { at: decision.at, line, ...assumed });
  const form = () => ask(`${path}/form`, { at: decision.at, ...assumed });
  return openSolver(hand, decision, load, form, Boolean(assumed.prizes));
}

/**
 * @param {Pick<OpenHand, "replay" | "money" | "big_blind">} hand @param {Decision} decision
 * @param {(line: string[]) => Promise<{ seats: number[], point: Point, by_prizes?: boolean }>} load
 * @param {() => Promise<Record<string, string>>} form The fields of the solver's form for it.
 * @param {boolean} byPrizes
 */
export function openSolver(hand, { seat, facts }, load, form, byPrizes) {
  const start = async () => {
    const { seats, point, by_prizes = byPrizes } = await load([]);
    const shown = new Explorer(point, {
      load: async (line) => (await load(line)).point,
      names: seats.map((each) => hand.replay.steps[0].hand.players[each].name),
      holes: seats.map((each) => (each === seat ? facts.cards.join("") : null)),
      amount: inUnits(hand.money),
      value: (units) => (by_prizes ? fixed(units, 2) : bb(units / hand.big_blind)),
    });
    const unit = by_prizes && hint(t("Each EV is the player's worth in prizes, by ICM."));
    return () => [unit, shown.view()];
  };
  const toForm = async () => {
    solver.fill(await form());
    go(address("/solve"));
  };
  /** @type {Fetched<() => Child>} */
  const explorer = new Fetched();
  const path = location.pathname;
  const body = () =>
    location.pathname === path ? explorer.follow("first", start).view((draw) => draw()) : null;
  sheet(t("The solver"), "exploring", body, () => button(t("Edit the spot"), toForm, "small"));
}

export class HandScreen {
  /** @type {Fetched<Awaited<ReturnType<typeof openHand>>>} */
  opened = new Fetched();

  view() {
    const [number, { seat, at }] = [Number(location.pathname.split("/")[2]), query()];
    const open = () => openHand(number, seat, at ? Number(at) : undefined, true);
    return this.opened
      .follow([number, seat, at, changes.prizes], open)
      .view(({ hand, reviewed }) =>
        h(
          "div",
          { class: "one-hand", key: this.opened.answered },
          heading(hand),
          handTools(hand),
          reviewed.view(),
        ),
      );
  }

  /** @param {string} key */
  async press(key) {
    const replayer = this.opened.value?.reviewed.replayer;
    replayer?.press(key);
    const step = { p: -1, n: 1 }[key];
    if (!step) return;
    if (!listing.neighbour(step)) await listing.growing;
    const next = listing.neighbour(step);
    if (next) go(next);
  }
}

/** @param {OpenHand} hand */
function heading({ summary, known, replay }) {
  const { hand: id, site, stakes, time, net, net_bb, unit } = summary;
  /** @param {number} by @param {"back" | "forward"} sign @param {string} label */
  const step = (by, sign, label) => {
    const href = listing.neighbour(by);
    return (
      href && link(href, { class: "icon-button", "aria-label": label, title: label }, icon(sign))
    );
  };
  const seat = replay.seat ?? 0;
  const seats = known.some(([each]) => each === seat)
    ? known
    : [...known, [seat, replay.steps[0].hand.players[seat].name]];
  /** @param {string} value */
  const change = (value) => go(address(location.pathname, { seat: value }));
  return h(
    "div",
    { class: "hand-top" },
    h(
      "h1",
      {},
      own(id ? t("Hand {id}", { id }) : t("Hand")),
      h("small", {}, own([site, stakes, day(time)].filter(Boolean).join(" · "))),
    ),
    h("b", { class: "net" }, coloured(net, result(net, unit)), h("small", {}, bb(net_bb, true))),
    seats.length > 1 && select(t("Reviewed player"), seats, seat, change),
    step(-1, "back", t("Previous hand (P)")),
    step(1, "forward", t("Next hand (N)")),
  );
}
