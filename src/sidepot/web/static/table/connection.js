// The connection to a table. It comes back by itself, and every message gets an outcome.

import { redraw } from "../common/dom.js";
import { Refusal } from "../common/notices.js";
import { say, t } from "../common/words.js";

const HEARTBEAT = 10000;
const TIMEOUT = 6000;
const SLOW = 1500;
/** After this long, an order that never arrived may no longer be what the player wants. */
const STILL_MEANT = 20000;
const PASSING = ["too_fast", "too_many_connections", "too_many_tables"];

/**
 * @typedef {object} Unanswered
 * @property {{ moment?: string }} message
 * @property {number} sentAt
 * @property {() => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

export class Connection {
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {Map<string, Unanswered>} */
  unanswered = new Map();
  /** Why the line is down, or "". */
  down = "";
  /** Whether it is down for good. */
  isFinal = false;
  attempts = 0;
  deadline = 0;

  /** @param {string} tableId @param {(frame: any) => void} onNews For `welcome` and `state`. */
  constructor(tableId, onNews) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.address = `${scheme}://${location.host}/api/tables/${tableId}/socket`;
    this.onNews = onNews;
    // A phone that changes network leaves a socket that looks open and hears nothing.
    const probe = () => this.socket?.readyState === WebSocket.OPEN && this.write("ping");
    setInterval(probe, HEARTBEAT);
    addEventListener("online", probe);
    document.addEventListener("visibilitychange", probe);
    this.open();
  }

  /** What the player should know about the line, or "". */
  get trouble() {
    const [oldest] = this.unanswered.values();
    if (!oldest || (!this.down && performance.now() - oldest.sentAt < SLOW)) return this.down;
    const waits = t("The table has not confirmed your last action yet.");
    return `${this.down} ${waits}`.trim();
  }

  /**
   * Resolves once the server has done it, or throws a Refusal.
   * @param {string} type @param {object} [fields] @returns {Promise<void>}
   */
  async send(type, fields = {}) {
    if (this.down || this.socket?.readyState !== WebSocket.OPEN) {
      throw new Refusal(t("There is no connection, so nothing was sent."));
    }
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    const message = { type, id, moment: undefined, ...fields };
    this.write(JSON.stringify(message));
    setTimeout(() => this.unanswered.has(id) && redraw(), SLOW + 50);
    return new Promise((resolve, reject) =>
      this.unanswered.set(id, { message, sentAt: performance.now(), resolve, reject }),
    );
  }

  open() {
    this.socket = new WebSocket(this.address);
    this.socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    this.socket.onclose = () => this.drop();
    this.expectNews();
  }

  /** @param {string} text */
  write(text) {
    this.socket?.send(text);
    this.expectNews();
  }

  expectNews() {
    this.deadline ||= setTimeout(() => this.drop(), TIMEOUT);
  }

  expectNothing() {
    clearTimeout(this.deadline);
    this.deadline = 0;
  }

  drop(why = t("Reconnecting…"), isFinal = false) {
    if (!this.socket) return;
    this.expectNothing();
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    Object.assign(this, { socket: null, down: why, isFinal });
    const wait = Math.min(4000, 250 * 2 ** this.attempts++) * (0.75 + Math.random() / 2);
    if (!isFinal) setTimeout(() => this.open(), wait);
    redraw();
  }

  /** The server acts once on an id, and on a move only at the moment that it was made for. */
  sendAgain() {
    for (const [id, { message, sentAt, reject }] of this.unanswered) {
      if (message.moment || performance.now() - sentAt < STILL_MEANT) {
        this.write(JSON.stringify(message));
        continue;
      }
      this.unanswered.delete(id);
      const lost = t("The connection broke, and your last action may have been lost.");
      reject(new Refusal(lost));
    }
  }

  /** @param {any} frame */
  hear(frame) {
    if (frame.type !== "pong") redraw();
    this.expectNothing();
    if (frame.type === "welcome") {
      this.attempts = 0;
      this.onNews(frame);
      // A welcome also comes with each change of table, and then nothing was lost.
      if (this.down) this.sendAgain();
    } else if (frame.type === "state") {
      this.down = "";
      this.onNews(frame);
    } else if (frame.final) {
      this.drop(say(frame.text), !PASSING.includes(frame.code));
    } else {
      const waiting = this.unanswered.get(frame.id);
      this.unanswered.delete(frame.id);
      if (frame.type === "done") waiting?.resolve();
      else waiting?.reject(Refusal.from(frame));
    }
  }
}
