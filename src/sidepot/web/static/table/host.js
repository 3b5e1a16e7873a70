// The host's sheets, and the requests that wait for the host.

import { button, hint, own, toggle } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { confirmSheet, sheet } from "../common/sheet.js";
import { blinds, inContext, t } from "../common/words.js";
import {
  blindFields,
  cashSections,
  entryFields,
  otherSection,
  STAKES,
  TermsDraft,
  tournamentSections,
  turnChoice,
} from "../terms/fields.js";
import { Preview } from "../terms/preview.js";
import { approveAllRow, directingButtons } from "./directing.js";
import { roster } from "./roster.js";
import { buyInText } from "./seating.js";
import { canSettle, SETTLE_UP, showSettling } from "./settling.js";

export const STAND_IN = t("Stand in for the host");
const TERMS = t("Terms of the game");
export const PLAY_AGAIN = t("Play again");

/** @param {Game} game */
export function playAgain(game) {
  const others = t("Each friend chooses whether to enter. These results and payments stay.");
  const effect = () => `${game.seat || game.me.entered ? buyInText(game) : ""} ${others}`;
  game.confirm("play_again", PLAY_AGAIN, effect, "primary");
}

/** For a turn that nothing else may end. One who is not the host can stand in first. @param {Game} game */
export function timeOutButton(game) {
  const { table, me } = game;
  const seat = table.seats[table.hand?.to_act ?? -1];
  if (!table.can_time_out || !seat || seat.name === me.name || game.isHalted) return false;
  if (!me.is_host) {
    const isNeeded = !seat.online && game.may("stand_in");
    return isNeeded && button(STAND_IN, () => game.send("stand_in"), "small");
  }
  const label = t("Check or fold for {name}", { name: seat.name });
  const { moment } = table;
  const effect = t("They check if that is free, or else fold, and sit out until they come back.");
  const ask = () =>
    confirmSheet(
      `${label}?`,
      t("Check or fold"),
      () => game.send("time_out", { moment }),
      () => (game.table.moment === moment ? effect : null),
    );
  return button(label, ask, "small quiet");
}

/** @param {Game} game */
export function requestRows(game) {
  const { claims, requests } = game.table;
  /** @param {string} key @param {Child} text @param {...Child} buttons */
  const row = (key, text, ...buttons) =>
    h("div", { class: "request", key }, h("span", {}, text), buttons);
  const decline = t("Decline");
  const seats = requests.map((name) =>
    row(
      name,
      [own(name), t(" asks for a seat")],
      button(decline, () => game.send("decline", { name }), "small"),
      game.may("approve") &&
        button(t("Let in"), () => game.send("approve", { name }), "small primary"),
    ),
  );
  const names = claims.map((claim) =>
    row(
      `${claim.name} ${claim.code}`,
      [own(claim.name), t(" is back on a new device?")],
      button(decline, () => game.send("refuse_claim", claim), "small"),
      button(inContext("verify", "Check"), () => checkClaim(game, claim), "small primary"),
    ),
  );
  return game.me.is_host ? [approveAllRow(game), ...seats, ...names] : [];
}

/** @param {Game} game @param {Table["claims"][0]} claim */
function checkClaim(game, { name, code }) {
  const effect = t(
    "Ask {name} whether their screen shows the code {code}. If so, that browser gets their name, seat and chips, and sees no cards dealt before.",
    { name, code },
  );
  confirmSheet(
    t("Give the seat back?"),
    t("Give it back"),
    () => game.send("restore", { name, code }),
    () => (game.table.claims.some((each) => each.code === code) ? effect : null),
    "primary",
  );
}

/** It asks which, if the server has bots of its own. @param {Game} game @param {number} seat */
export function addBot(game, seat) {
  if (game.ownBots.length === 0) return game.send("add_bot", { seat });
  return void sheet(t("Add a bot"), "", (close) => {
    if (!game.may("add_bot") || game.table.seats[seat]) return null;
    /** @param {string | null} bot */
    const add = (bot) => () => game.send("add_bot", { seat, bot }).then(close);
    return h(
      "div",
      { class: "tiles" },
      game.ownBots.map((name) => button(name, add(name))),
      button(t("A built-in bot"), add(null)),
    );
  });
}

/** @param {Game} game */
export function showHosting(game) {
  const stakes = new Draft(() => game.table.terms);
  sheet(inContext("the host's controls", "Host"), "hosting", (close) => {
    const { table, me } = game;
    if (!me.is_host) return null;
    /** @param {string} type @param {string} label */
    const order = (type, label) =>
      game.may(type) && button(label, () => game.send(type).then(close), "primary");
    const again = () => {
      close();
      playAgain(game);
    };
    const settle = () => {
      close();
      showSettling(game);
    };
    const free = table.seats.indexOf(null);
    const bomb = t("Bomb pot next hand");
    const approval = t("I approve each seat");
    return [
      h(
        "div",
        { class: "tiles" },
        order("reopen_table", t("Open the table again")) ||
          (game.may("play_again") && button(PLAY_AGAIN, again, "primary")) ||
          (table.started
            ? game.isHalted
              ? order("resume", t("Resume"))
              : order("pause", t("Pause"))
            : order("start", t("Start the game"))),
        game.may("add_bot") && free >= 0 && button(t("Add a bot"), () => addBot(game, free)),
        directingButtons(game),
        game.may("set_terms") && button(TERMS, () => showTerms(game)),
      ),
      h(
        "div",
        {},
        game.may("set_approval") &&
          toggle(approval, table.approval, (on) => game.send("set_approval", { on })),
        game.may("bomb_pot") &&
          toggle(bomb, table.bomb_next, (on) => game.send("bomb_pot", { on })),
      ),
      requestRows(game),
      roster(game),
      game.hasManyTables && hint(t("For a player at another table, watch that table first.")),
      game.may("change_stakes") && stakesForm(game, stakes, close),
      canSettle(game) && button(SETTLE_UP, settle),
      endings(game),
      hint(t("Everything you do here goes into the open log.")),
    ];
  });
}

/** @param {Game} game @param {Draft} draft @param {() => void} close */
function stakesForm(game, draft, close) {
  const next = game.table.next_stakes;
  const stakes = Object.fromEntries(STAKES.map((name) => [name, draft.get(name)]));
  return draft.form(
    t("Change the blinds"),
    () => game.send("change_stakes", stakes).then(close),
    h("div", { class: "fields" }, blindFields(draft)),
    next &&
      h("p", { class: "pending" }, t("From the next hand: {blinds}.", { blinds: blinds(next) })),
  );
}

/** @param {Game} game */
function showTerms(game) {
  const draft = new TermsDraft(() => game.table.terms);
  const preview = new Preview();
  sheet(TERMS, "", (close) => {
    if (!game.may("set_terms")) return null;
    const { tournament, terms } = game.table;
    const isOpen = tournament && !tournament.begun;
    if (isOpen) {
      const { min_stack: _least, max_stack: _most, ...present } = terms;
      preview.follow(() => ({ ...present, ...draft.changes() }));
    }
    const form = draft.form(
      t("Save"),
      () => game.send("set_terms", draft.changes()).then(close),
      (isOpen || !tournament) && draft.number("stack", t("Starting stack"), 1),
      isOpen && entryFields(draft),
      turnChoice(draft),
      h(
        "div",
        {},
        isOpen ? tournamentSections(draft, preview.levels) : !tournament && cashSections(draft),
        otherSection(draft, Boolean(tournament)),
      ),
    );
    return [form, isOpen && preview.view()];
  });
}

/** @param {Game} game */
function endings(game) {
  /** @param {string} type @param {string} label @param {string} effect */
  const ending = (type, label, effect) =>
    game.may(type) && button(label, () => game.confirm(type, label, () => effect), "grave");
  const refund = game.table.tournament?.is_over === false;
  const closing = t("Play ends after the hand in play. The ledger, the hands and the chat stay.");
  const refunded = t(" The buy-ins are paid back.");
  const deleting = t(
    "The table, its hands, its ledger, its seasons and its chat are erased for everyone. This cannot be undone.",
  );
  return h(
    "div",
    { class: "tiles" },
    ending("close_table", t("Close the table"), closing + (refund ? refunded : "")),
    ending("delete_table", t("Delete the table"), deleting),
  );
}
