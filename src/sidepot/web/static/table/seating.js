// What a seated player does between hands. Whatever costs chips or a hand says so first.

import { button, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { sheet } from "../common/sheet.js";
import { chips, t, withWorth } from "../common/words.js";

export const ADD_ON = t("Take the add-on");
export const BACK = t("I'm back");
export const LEAVE = t("Leave the seat");
export const SIT_OUT = t("Sit out");
const GIVES_UP = t("You give up the hand in play.");

/** Where seats are drawn, one only enters. @param {Game} game */
export const joinLabel = (game) =>
  game.hasManyTables ? t("Enter the tournament") : t("Take a seat");

/** @param {NonNullable<Me["owes"]>} owes */
function owedText({ live, dead }) {
  const all = chips(live + dead);
  const lost = t(" Of that, {dead} goes into the pot and does not count as a bet.", {
    dead: chips(dead),
  });
  const price = t(
    "Wait for the big blind, which costs nothing, or post {all} to be dealt in sooner.",
    { all },
  );
  return dead ? price + lost : price;
}

/** @param {NonNullable<Me["owes"]>} owes */
export const postLabel = ({ live, dead }) => t("Post {total}", { total: chips(live + dead) });

/**
 * Every way into a cash game asks this when blinds are owed. Its answer is the draft's `wait`.
 * @param {Game} game @param {Draft} draft
 */
export const blindsChoice = ({ me }, draft) =>
  me.owes && [
    hint(owedText(me.owes)),
    draft.choice("wait", t("Your first hand"), [
      [true, t("Wait")],
      [false, postLabel(me.owes)],
    ]),
  ];

/** What a seat in a tournament costs. @param {Game} game */
export function buyInText({ table: { terms } }) {
  const [price, stack] = [withWorth(terms.buy_in, terms), chips(terms.stack)];
  const cost = t("You pay a buy-in of {price}, and start with {stack}.", { price, stack });
  if (!terms.bounty) return cost;
  const bounty = chips(terms.bounty);
  return `${cost} ${t("Of the buy-in, {bounty} goes to whoever knocks you out.", { bounty })}`;
}

/** @param {Game} game */
export function addOnText({ table: { terms } }) {
  const [more, price] = [chips(terms.add_on_chips), withWorth(terms.add_on_price, terms)];
  return t("You can take one add-on: {more} more in chips, for {price}.", { more, price });
}

/** @param {Game} game */
export function takeAddOn(game) {
  const when = () => (game.isInPlay && game.player ? t("The chips come when this hand ends.") : "");
  game.confirm("add_on", ADD_ON, () => `${addOnText(game)} ${when()}`, "primary");
}

/** @param {Game} game */
export function comeBack(game) {
  // Should a blind be missed just now, waiting for it costs nothing.
  if (!game.me.owes) return game.send("sit_in", { wait: true });
  sheet(BACK, "", (close) => {
    const { owes } = game.me;
    /** @param {boolean} wait */
    const sitIn = (wait) => () => game.send("sit_in", { wait }).then(close);
    const waiting = t("Wait for the big blind");
    return (
      owes && [
        h("p", {}, owedText(owes)),
        h(
          "div",
          { class: "tiles" },
          button(waiting, sitIn(true)),
          button(postLabel(owes), sitIn(false), "primary"),
        ),
      ]
    );
  });
}

/** @param {Game} game */
const canFold = ({ isInPlay, player }) => isInPlay && player?.live && !player.all_in;

/** @param {Game} game */
export function sitOut(game) {
  if (!game.table.tournament) return game.send("sit_out");
  const blinds = t("You go on paying the blinds.");
  game.confirm("sit_out", SIT_OUT, () => `${canFold(game) ? GIVES_UP : ""} ${blinds}`);
}

/** @param {Game} game */
export function leave(game) {
  const kept = game.table.tournament
    ? t("Your buy-in is given back, and your seat goes to whoever takes it.")
    : t("Your chips go into the ledger. If you come back this evening, it is with the same stack.");
  game.confirm("leave", LEAVE, () => `${canFold(game) ? GIVES_UP : ""} ${kept}`);
}

/** A rebuy, and the standing order to top up. @param {Game} game */
export function buyChips(game) {
  const draft = new Draft(() => {
    const { rebuy } = game.me;
    const usual = game.table.terms.stack;
    const to = rebuy && (usual >= rebuy.least ? Math.min(usual, rebuy.most) : rebuy.most);
    return { to, wait: true };
  });
  sheet(t("Buy chips"), "", (close) => {
    const { rebuy } = game.me;
    if (!rebuy || !game.may("rebuy")) return null;
    const range = `${chips(rebuy.least)} – ${chips(rebuy.most)}`;
    return draft.form(
      t("Buy chips"),
      () => game.send("rebuy", { to: draft.get("to"), wait: draft.get("wait") }).then(close),
      rebuy.least < rebuy.most
        ? draft.number("to", t("Stack to reach, {range}", { range }), rebuy.least, rebuy.most)
        : hint(t("You top up to {most}.", { most: chips(rebuy.most) })),
      !game.seat?.stack && blindsChoice(game, draft),
      game.isInPlay && game.player && hint(t("The chips come when this hand ends.")),
    );
  });
}

/** @param {Game} game */
export function chooseTopUp(game) {
  const { terms } = game.table;
  if (terms.min_stack === terms.max_stack) return game.send("set_top_up", { to: terms.stack });
  const draft = new Draft(() => ({ to: game.table.terms.stack }));
  const title = t("Top up automatically");
  sheet(title, "", (close) => {
    const { min_stack: least, max_stack: most } = game.table.terms;
    const range = `${chips(least)} – ${chips(most)}`;
    const label = t("Before each hand, up to ({range})", { range });
    const submit = () => game.send("set_top_up", { to: draft.get("to") }).then(close);
    return draft.form(title, submit, draft.number("to", label, least, most));
  });
}
