// The game as this browser knows it now. Every part of a table's page reads it when it is drawn.

import { ask, Fetched } from "../common/api.js";
import { Refusal } from "../common/notices.js";
import { confirmSheet } from "../common/sheet.js";
import { t } from "../common/words.js";
import { Connection } from "./connection.js";

/** @type {Record<string, string>} */
const MOVE_NAMES = {
  fold: t("Your fold"),
  check: t("Your check"),
  call: t("Your call"),
  raise_to: t("Your bet or raise"),
  show: t("Showing your cards"),
  muck: t("Mucking your cards"),
  run_once: t("Your choice of one board"),
  run_twice: t("Your choice of two boards"),
  accept_deal: t("Your yes to the deal"),
};

/** Each can give up or show a hand, so it needs the player's own table in sight. */
const AT_OWN_TABLE = ["sit_out", "expose", "rabbit"];
const LOBBY_AGE = 3000;

export class Game {
  /** Both are there from the first state on, and nothing is drawn before it. */
  table = /** @type {Table} */ ({});
  me = /** @type {Me} */ ({});
  heardAt = 0;
  /** The nicknames of the server's own bots. @type {string[]} */
  ownBots = [];
  /** @type {Fetched<Lobby>} */
  lastLobby = new Fetched();

  /**
   * @param {string} id
   * @param {(log: LogLine[]) => void} onWelcome
   * @param {(log: LogLine[], before: State | null) => void} onState
   */
  constructor(id, onWelcome, onState) {
    this.id = id;
    this.path = `/tables/${id}`;
    /** The address for friends. */
    this.link = new URL(`/t/${id}`, location.origin);
    this.connection = new Connection(id, (frame) => {
      if (frame.type === "welcome") {
        this.link = new URL(this.link.pathname, frame.url ?? location.origin);
        this.ownBots = frame.bots;
        return onWelcome(frame.log);
      }
      const before = this.heardAt ? { table: this.table, me: this.me } : null;
      Object.assign(this, { table: frame.table, me: frame.me, heardAt: performance.now() });
      onState(frame.log, before);
    });
  }

  get seat() {
    return this.me.seat === null ? null : this.table.seats[this.me.seat];
  }

  get hasManyTables() {
    const { players, seats } = this.table.terms;
    return (players ?? seats) > seats;
  }

  /** Whether the viewer has a seat, and is watching another table. */
  get isAway() {
    return Boolean(this.me.table) && this.me.table !== this.table.number;
  }

  /** No state tells of the other tables, so it is asked for again while a screen reads it. */
  get lobby() {
    const { tournament, people } = this.table;
    const tick = document.hidden || Math.floor(performance.now() / LOBBY_AGE);
    const question = [tick, tournament?.left, tournament?.entries, people.length];
    return this.lastLobby.follow(question, () => ask(`${this.path}/lobby`));
  }

  /** The state has only the people of the table that is shown. */
  get everyone() {
    return (this.hasManyTables && this.lobby.value?.people) || this.table.people;
  }

  /** The viewer in the hand in play or the last one, if they were dealt in. */
  get player() {
    const players = this.seat?.dealt_in ? this.table.hand?.players : undefined;
    return players?.find((each) => each.seat === this.me.seat);
  }

  get isInPlay() {
    return Boolean(this.table.hand && !this.table.hand.verdicts);
  }

  /** Whether nothing is dealt or timed. */
  get isHalted() {
    return this.table.paused || this.table.waiting_for.length > 0;
  }

  /** The viewer's choices, if they can act now. */
  get legal() {
    return this.table.paused || this.me.blind ? undefined : this.me.legal;
  }

  /** The seconds that the table's clocks have run since the last state. */
  get elapsed() {
    return this.isHalted ? 0 : (performance.now() - this.heardAt) / 1000;
  }

  /** The turn's time runs first, and then the bank's. @returns {TimeLeft | null} */
  get timeLeft() {
    const { clock } = this.table;
    if (clock?.kind !== "timeout" || clock.seconds < 1) return null;
    const turn = clock.seconds - clock.waited - this.elapsed;
    const inBank = turn <= 0 && clock.bank > 0;
    const seconds = Math.max(0, inBank ? turn + clock.bank : turn);
    const part = seconds / (inBank ? clock.bank : clock.seconds);
    return { seconds, part, inBank, isLate: inBank || seconds < 5 };
  }

  /** Whether the server would accept this type of message now. @param {string} type */
  may(type) {
    return this.me.may.includes(type) && !(this.isAway && AT_OWN_TABLE.includes(type));
  }

  /** @param {number | null} table Null for the viewer's own. */
  watch(table) {
    return this.send("watch", { table });
  }

  /** @param {string} type @param {object} [fields] */
  send(type, fields) {
    return this.connection.send(type, fields);
  }

  /**
   * Asks first. The question goes away once the server would refuse the message.
   * @param {string} type @param {string} label @param {() => string} effect @param {string} [look]
   */
  confirm(type, label, effect, look) {
    const effectNow = () => (this.may(type) ? effect() : null);
    confirmSheet(`${label}?`, label, () => this.send(type), effectNow, look);
  }

  /** Sends what holds only for the moment that is shown. @param {string} type @param {object} [fields] */
  async move(type, fields) {
    try {
      await this.send(type, { moment: this.table.moment, ...fields });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "stale") throw error;
      // The dealer got there first, which is all that was asked.
      if (type === "deal") return;
      const move = MOVE_NAMES[type] ?? t("Your order");
      throw new Refusal(t("{move} came too late, and did not count.", { move }));
    }
  }
}
