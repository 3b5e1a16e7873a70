// Under the felt: what you hold, and all that you can do now.

import { button, hint } from "../common/controls.js";
import { classes, h } from "../common/dom.js";
import { announce, notify } from "../common/notices.js";
import { prefs } from "../common/prefs.js";
import { brief, capital, chips, inContext, say, t } from "../common/words.js";
import { chime } from "../felt/sounds.js";
import { Ahead } from "./ahead.js";
import { Betting, runoutControls, showdownControls } from "./betting.js";
import { timeOutButton } from "./host.js";
import { comeBack } from "./seating.js";
import { shortcut } from "./shortcuts.js";
import { READING, waitingPanel } from "./waiting.js";

export class Dock {
  /** The moment of the turn that the player has been alerted to. */
  turn = "";
  isLate = false;
  /** Whether a deal waits for the player's answer. */
  isAsked = false;

  /** @param {Game} game @param {import("../felt/verdicts.js").Verdicts} verdicts */
  constructor(game, verdicts) {
    this.game = game;
    this.verdicts = verdicts;
    this.ahead = new Ahead(game);
    this.betting = new Betting(game);
  }

  /** At each new state. */
  review() {
    const { legal, table, me } = this.game;
    this.ahead.review();
    const isAsked = this.game.may("accept_deal");
    if (isAsked && !this.isAsked) chime();
    this.isAsked = isAsked;
    if (!legal || this.turn === table.moment) return;
    this.turn = table.moment;
    this.betting.typed = null;
    const planned = this.ahead.take(legal) ?? (legal.can_show && prefs.alwaysShow ? "show" : null);
    if (planned) return void this.game.move(planned);
    const price = t("{price} to call.", { price: chips(legal.call) });
    const holding = me.holding ? `${capital(say(me.holding))}.` : "";
    announce(`${t("Your turn.")} ${holding} ${legal.call ? price : ""}`);
    chime();
  }

  warnIfLate() {
    const isLate = Boolean(this.game.legal && this.game.timeLeft?.isLate);
    if (isLate && !this.isLate) {
      announce(t("Your time is running out."));
      chime();
    }
    this.isLate = isLate;
  }

  view() {
    const { legal, connection } = this.game;
    /** @param {HTMLElement} dock */
    const drawn = (dock) => legal && document.activeElement === document.body && dock.focus();
    return h(
      "section",
      {
        class: classes({ dock: true, "my-turn": legal }),
        tabindex: -1,
        inert: Boolean(connection.down),
        "aria-label": t("Your controls"),
        drawn,
      },
      h(
        "div",
        { class: "dock-top" },
        h("p", { class: "holding" }, this.heading()),
        legal ? this.clock() : h("div", { class: "extras" }, this.extras()),
      ),
      h("div", { class: "dock-body" }, this.body()),
    );
  }

  heading() {
    const { me, seat, player } = this.game;
    if (!seat && Number(this.game.table.tournament?.tables.length) > 1) {
      return t("You are watching table {number}", { number: this.game.table.number });
    }
    if (!seat) return t("You are watching");
    if (me.teaching?.holding) return capital(say(me.teaching.holding));
    if (player?.live && me.holdings) return capital([...new Set(me.holdings.map(say))].join(" / "));
    return "";
  }

  clock() {
    const left = this.game.timeLeft;
    const label = left?.inBank ? t("Time bank") : t("Your turn");
    const seconds = left && ` · ${Math.ceil(left.seconds)} ${t("s")}`;
    return h(
      "span",
      { class: classes({ "turn-clock": true, late: left?.isLate }) },
      label,
      seconds,
    );
  }

  body() {
    const { game } = this;
    const { table, me, seat, legal } = game;
    if (legal) {
      const controls = legal.can_show
        ? showdownControls(game, legal)
        : legal.max_runouts > 1
          ? runoutControls(game)
          : this.betting.view(legal);
      return h("div", { class: "turn", key: table.moment }, controls);
    }
    // One who is away is folded in turn, so a move chosen in advance would never be made.
    const isAway = me.blind || seat?.leaving || (table.tournament && seat?.sitting_out);
    if (typeof seat?.call === "number" && !isAway && !game.isHalted) {
      const name = table.hand?.players.find((each) => each.seat === table.hand?.to_act)?.name;
      const waits = me.teaching?.unread ? READING : name && t("Waiting for {name}", { name });
      return h(
        "div",
        { class: "turn", key: "ahead" },
        hint(waits, pendingText(game)),
        timeOutButton(game),
        this.ahead.view(),
      );
    }
    const told = !table.tournament?.offer?.shares && (me.verdicts ?? table.hand?.verdicts);
    return [
      told && this.verdicts.view(told),
      runoutsNote(game),
      waitingPanel(game, pendingText(game)),
    ];
  }

  /** The small buttons. */
  extras() {
    const { game } = this;
    const { table, me, seat, player, isInPlay } = game;
    const number = table.hands_dealt;
    /** @param {string} label @param {() => unknown} act @param {Attributes} [more] */
    const small = (label, act, look = "", more = {}) => button(label, act, `small ${look}`, more);
    const isPlaying = player?.live && isInPlay;
    const canHurry = me.is_host && table.hand && table.clock?.kind === "deal" && !game.isHalted;
    return [
      game.may("expose") &&
        player?.cards.includes(null) &&
        small(t("Show cards"), () => game.send("expose", { number }), "", shortcut("S")),
      canHurry && small(t("Next hand"), () => game.move("deal"), "", shortcut("N")),
      isInPlay &&
        game.may("set_straddle") &&
        small(
          `${t("Straddle")} ${brief(table.straddle)}`,
          () => setStraddle(game, !seat?.straddling),
          "quiet",
          {
            "aria-pressed": Boolean(seat?.straddling),
          },
        ),
      isPlaying &&
        seat?.sitting_out &&
        game.may("sit_in") &&
        !table.tournament &&
        small(inContext("short button", "I'm back"), () => comeBack(game), "primary"),
      // In a tournament, sitting out gives up the hand in play. The menu asks first.
      isInPlay &&
        game.may("sit_out") &&
        !seat?.sitting_out &&
        !(table.tournament && isPlaying) &&
        small(inContext("short button", "Sit out"), () => game.send("sit_out"), "quiet"),
    ];
  }
}

/** @param {Game} game @param {boolean} on */
export async function setStraddle(game, on) {
  await game.send("set_straddle", { on });
  const price = chips(game.table.straddle);
  const rule = t(
    "Whenever you sit left of the big blind, you post {price} before the deal, and act last before the flop.",
    { price },
  );
  if (on) notify(rule, "rule");
}

/** How "Run it twice?" was answered, while the board comes out. @param {Game} game */
function runoutsNote({ table, isInPlay }) {
  const last = table.runouts.at(-1);
  if (!last || !isInPlay || table.hand?.phase === "runouts") return null;
  const { name, answer } = last;
  const notes = {
    twice: t("All agree to run it twice: a second board follows the first, each for half the pot."),
    once: t("{name} does not agree to run it twice.", { name }),
    silent: t("{name} gives no answer, so it is run once.", { name }),
  };
  return h("p", { class: "runouts" }, notes[answer]);
}

/** What will happen to the viewer's stack when the hand ends. @param {Game} game */
function pendingText({ seat, isInPlay }) {
  if (!isInPlay) return false;
  const by = chips(Math.abs(seat?.pending ?? 0));
  const texts = [
    seat?.rebuy_to && t("After this hand you top up to {stack}.", { stack: chips(seat.rebuy_to) }),
    seat?.pending &&
      (seat.pending > 0
        ? t("The host adds {by} after this hand.", { by })
        : t("The host takes {by} after this hand.", { by })),
  ].filter(Boolean);
  return texts.length > 0 && h("span", { class: "pending" }, texts.join(" "));
}
