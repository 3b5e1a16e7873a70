// What the dock says while there is no move to make. It offers only what the server would accept.

import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { chips, inContext, ordinal, say, t, withWorth } from "../common/words.js";
import { clockText, showAbout } from "./about.js";
import { dealSituation } from "./deal.js";
import { PLAY_AGAIN, playAgain, STAND_IN, timeOutButton } from "./host.js";
import { RECLAIM, showReclaiming, takeSeat } from "./joining.js";
import { showLedger } from "./ledger.js";
import { showInvitation } from "./links.js";
import { headcount, LOBBY, showLobby, TO_MY_TABLE } from "./lobby.js";
import { JOIN_QUEUE, joinQueue, ofQueue } from "./queue.js";
import { SEASON, showSeason } from "./season.js";
import {
  ADD_ON,
  addOnText,
  BACK,
  buyChips,
  buyInText,
  comeBack,
  joinLabel,
  postLabel,
  takeAddOn,
} from "./seating.js";

export const READING = t("The game waits while you read.");
const INVITE = t("Invite friends");
const MOST_NAMES = 4;

/** A sentence, and buttons. @typedef {[text: string, ...offers: Child[]]} Situation */

/** @param {Game} game @param {Child} pending */
export function waitingPanel(game, pending) {
  const [text, ...offers] =
    ofAway(game) ??
    ofQueue(game) ??
    ofTable(game) ??
    (game.seat ? ofPlayer(game, game.seat) : ofWatcher(game));
  const look = t("See the rest of the board");
  const number = game.table.hands_dealt;
  offers.push(
    game.may("add_on") && button(ADD_ON, () => takeAddOn(game), "primary"),
    offer(game, "rabbit", look, "", { number }),
    timeOutButton(game),
  );
  return (
    Boolean(text || pending || offers.some(Boolean)) &&
    h("div", { class: "waiting" }, h("p", {}, text, pending), h("div", { class: "row" }, offers))
  );
}

/** @param {Game} game @param {string} type @param {string} label @param {object} [fields] */
const offer = (game, type, label, look = "", fields = {}) =>
  game.may(type) && button(label, () => game.send(type, fields), look);

/** @param {Game} game */
const standIn = (game) => offer(game, "stand_in", STAND_IN);

/** @param {Game} game */
const toLobby = (game) => game.hasManyTables && button(LOBBY, () => showLobby(game));

/** As many as the dock has room for. @param {string[]} all */
function someOf(all) {
  if (all.length <= MOST_NAMES + 1) return all.join(", ");
  const names = all.slice(0, MOST_NAMES).join(", ");
  return t("{names} and {more} more", { names, more: all.length - MOST_NAMES });
}

/** For a player who is watching another table. @param {Game} game @returns {Situation | undefined} */
function ofAway(game) {
  if (!game.isAway || game.table.closed || game.table.tournament?.is_over) return;
  const text = game.isHalted ? t("The game is paused.") : t("You are taken back on your turn.");
  return [text, button(TO_MY_TABLE, () => game.watch(null), "primary")];
}

/** Why this table deals no hand, while the others may. @param {Game} game */
function heldText({ table, isInPlay }) {
  const texts = {
    hand_for_hand: t("Hand for hand: waiting for the other tables."),
    final_table: t("The final table is drawn when the other tables finish."),
    players: t("Waiting for players from the other tables."),
  };
  return table.tournament?.held && !isInPlay ? texts[table.tournament.held] : null;
}

/** @param {Game} game @param {number} place @returns {Situation} */
function ofFinished(game, place) {
  const { prize, bounties } = game.me;
  const texts = [
    t("You finish in {place}.", { place: ordinal(place) }),
    prize && t("Your prize is {prize}.", { prize: withWorth(prize, game.table.terms) }),
    bounties && t("Your bounties come to {won}.", { won: withWorth(bounties, game.table.terms) }),
  ];
  return [texts.filter(Boolean).join(" "), reentry(game) || toLobby(game)];
}

/** Adds that the host is away, for one whom that holds up. @param {Game} game @param {string} text */
function withHostAway({ table, me }, text) {
  if (table.has_host) return text;
  const isEarly = me.may_stand_in && !me.may.includes("stand_in");
  const away = isEarly
    ? t("The host is away. After a minute you can stand in.")
    : t("The host is away.");
  return `${text} ${away}`.trim();
}

/** What holds for everyone. @param {Game} game @returns {Situation | undefined} */
function ofTable(game) {
  const { table, me, seat } = game;
  const { tournament } = table;
  if (me.status === "asking" || me.status === "claiming") return;
  if (table.closed) {
    return [
      t("The table is closed."),
      button(t("Ledger"), () => showLedger(game), "primary"),
      offer(game, "reopen_table", t("Open it again")),
    ];
  }
  if (tournament?.is_over) {
    const winner = tournament.results[0]?.name;
    const end = tournament.by_deal
      ? t("The tournament ends with a deal.")
      : t("{winner} wins the tournament.", { winner });
    return [
      me.prize
        ? `${end} ${t("Your prize is {prize}.", { prize: withWorth(me.prize, game.table.terms) })}`
        : end,
      button(t("Results"), () => showAbout(game)),
      game.may("play_again") && button(PLAY_AGAIN, () => playAgain(game), "primary"),
      standIn(game),
    ];
  }
  if (me.status === "invited") return;
  if (!seat && !me.is_host && (me.notice || game.may("join") || !standIn(game))) return;
  if (table.paused) {
    const text = withHostAway(game, t("The game is paused."));
    return [text, offer(game, "resume", t("Resume"), "primary"), standIn(game)];
  }
  if (table.waiting_for.length) {
    const names = someOf(table.waiting_for);
    return [
      withHostAway(game, t("The game waits for: {names}.", { names })),
      offer(game, "resume", t("Go on without them")),
      standIn(game),
    ];
  }
  if (tournament?.offer) return dealSituation(game, tournament.offer);
  if (tournament?.clock.on_break && !game.isInPlay && !game.may("reenter") && !seat?.sitting_out) {
    const text = game.may("add_on") ? `${clockText(game)}. ${addOnText(game)}` : clockText(game);
    return [text, offer(game, "end_break", t("End the break"))];
  }
  if (table.started) return;
  const entered = game.hasManyTables
    ? `${headcount(table)}. ${t("Seats are drawn at the start.")}`
    : "";
  if (!me.is_host) {
    const text = table.has_host ? t("Waiting for the host to start.") : withHostAway(game, "");
    const schedule = button(t("Schedule and prizes"), () => showAbout(game));
    if (seat?.sitting_out) return;
    return [`${entered} ${text}`.trim(), standIn(game) || (tournament && schedule), toLobby(game)];
  }
  const invite = (look = "") => button(INVITE, () => showInvitation(game), look);
  if (seat?.sitting_out) return;
  const start = offer(game, "start", t("Start the game"), "primary");
  const undecided = table.people.filter((each) => each.invited).map((each) => each.name);
  // Where seats are drawn, the felt has none to tap.
  const enter =
    game.hasManyTables && game.may("join") && button(joinLabel(game), () => takeSeat(game, null));
  if (undecided.length) {
    const names = someOf(undecided);
    return [t("Not seated yet: {names}.", { names }), enter || invite(), start];
  }
  if (entered) return [entered, enter || invite(start ? "" : "primary"), start];
  if (table.seats.filter((each) => each && !each.sitting_out).length < 2) {
    const alone = t("Send the link to friends, or tap a seat to add a bot.");
    return [alone, invite("primary")];
  }
  const ready = t("Start when everyone has a seat.");
  return [ready, invite(), start];
}

/** @param {Game} game @returns {Situation} */
function ofWatcher(game) {
  const { table, me } = game;
  const notice = me.notice && say(me.notice);
  const cancel = offer(game, "leave", inContext("a request", "Cancel"));
  if (me.status === "asking") return [withHostAway(game, notice ?? ""), cancel, standIn(game)];
  if (me.status === "claiming") {
    const code = t("Your code is {code}.", { code: me.claim_code });
    return [withHostAway(game, `${notice} ${code}`), cancel];
  }
  if (me.status === "invited" && table.tournament?.last_results.length) {
    return [
      t("The host has set up a new tournament. You are invited to take a seat."),
      button(t("Results"), () => showAbout(game)),
      button(PLAY_AGAIN, () => takeSeat(game, null), "primary"),
    ];
  }
  if (me.place && !notice) return ofFinished(game, me.place);
  const label = me.needs_approval ? t("Ask for a seat") : joinLabel(game);
  const hosted =
    me.status === "invited"
      ? t("You are invited to take a seat. Nothing is charged until you do.")
      : game.hasManyTables
        ? `${t("{host} is hosting this tournament.", { host: table.host })} ${headcount(table)}.`
        : t("{host} is hosting this table.", { host: table.host });
  const isMissed =
    game.may("reclaim") &&
    table.people.some((each) => each.seat !== null && !each.online && !each.removed);
  return [
    notice ?? (me.cannot_join ? (heldText(game) ?? say(me.cannot_join)) : hosted),
    game.may("join") ? button(label, () => takeSeat(game, null), "primary") : toLobby(game),
    game.may("wait_for_seat") && button(JOIN_QUEUE, () => joinQueue(game), "primary"),
    table.evening > 1 && !table.started && me.name && button(SEASON, () => showSeason(game)),
    reentry(game),
    !me.name && isMissed ? button(RECLAIM, () => showReclaiming(game)) : standIn(game),
  ];
}

/** @param {Game} game */
function reentry(game) {
  const label = t("Re-enter");
  const ask = () => game.confirm("reenter", label, () => buyInText(game), "primary");
  return game.may("reenter") && button(label, ask, "primary");
}

/** @param {Game} game @param {Seat} seat @returns {Situation} */
function ofPlayer(game, seat) {
  const { table, me, player } = game;
  if (me.status === "removed" && me.notice) return [say(me.notice)];
  if (seat.place) return ofFinished(game, seat.place);
  if (seat.leaving) return [t("You leave when this hand ends.")];
  if (me.blind && game.isInPlay) {
    return [t("You play again from the next hand.")];
  }
  if (!seat.stack && game.may("rebuy") && me.rebuy) {
    const { least, most } = me.rebuy;
    const rebuy =
      least < most || me.owes
        ? button(t("Buy chips"), () => buyChips(game), "primary")
        : offer(game, "rebuy", t("Rebuy {most}", { most: chips(most) }), "primary", {
            to: most,
          });
    return [t("You are out of chips."), rebuy];
  }
  if (seat.sitting_out) {
    const out = t("You are sitting out.");
    return [out, game.may("sit_in") && button(BACK, () => comeBack(game), "primary")];
  }
  if (seat.waiting) {
    const waits = t("You are waiting for the big blind.");
    return [waits, me.owes && offer(game, "sit_in", postLabel(me.owes), "", { wait: false })];
  }
  if (me.teaching?.unread) return [game.isInPlay ? READING : ""];
  if (me.moved && !seat.dealt_in) return [say(me.moved.text)];
  const held = heldText(game);
  if (held) return [held, toLobby(game)];
  if (!game.isInPlay) {
    const invite = button(INVITE, () => showInvitation(game));
    const names = table.seats
      .flatMap((each) => (each && !each.online && !each.sitting_out ? [each.name] : []))
      .join(", ");
    const offline = names && t(" Offline: {names}.", { names });
    return table.clock ? [""] : [t("Waiting for players.") + offline, invite];
  }
  if (!seat.dealt_in) return [t("You will be dealt in soon.")];
  if (table.hand?.phase === "runouts") {
    return [t("The players are choosing how often to run it.")];
  }
  if (player?.all_in) return [t("You are all-in. Good luck!")];
  if (!player?.live) return [t("You are out of this hand.")];
  return [t("The betting is over.")];
}
