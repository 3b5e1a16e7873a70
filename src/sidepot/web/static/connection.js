// The connection to a table. It comes back by itself, and never sends a message twice.

import { toast } from "./notices.js";
import { say, t } from "./words.js";

const HEARTBEAT = 10000;
const PATIENCE = 6000;
const PASSING = ["too_fast", "too_many_connections", "too_many_tables"];

/**
 * @param {string} tableId
 * @param {{
 *   welcome: (sharedUrl: string | null, log: LogLine[]) => void,
 *   state: (state: State, log: LogLine[]) => void,
 *   down: (why: string, isFinal: boolean) => void,
 * }} on
 * @returns {Send}
 */
export function connect(tableId, on) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Map<string, { what: string, resolve: (done: boolean) => void }>} */
  const pending = new Map();
  let attempts = 0;
  let deadline = 0;
  let retry = 0;

  function open() {
    clearTimeout(retry);
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    socket = new WebSocket(`${scheme}://${location.host}/api/tables/${tableId}/socket`);
    socket.onmessage = (event) => hear(JSON.parse(event.data));
    socket.onclose = () => drop();
    expectNews();
  }

  function expectNews() {
    deadline ||= setTimeout(() => drop(), PATIENCE);
  }

  function expectNothing() {
    clearTimeout(deadline);
    deadline = 0;
  }

  function drop(why = t("Reconnecting…", "Восстанавливаем связь…"), isFinal = false) {
    if (!socket) return;
    expectNothing();
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    for (const { resolve } of pending.values()) resolve(false);
    pending.clear();
    on.down(why, isFinal);
    const wait = Math.min(4000, 250 * 2 ** attempts++) * (0.75 + Math.random() / 2);
    if (!isFinal) retry = setTimeout(open, wait);
  }

  /** @param {any} frame */
  function hear(frame) {
    expectNothing();
    if (frame.type === "welcome") {
      attempts = 0;
      on.welcome(frame.url, frame.log);
    } else if (frame.type === "state") {
      on.state({ table: frame.table, me: frame.me }, frame.log);
    } else if (frame.final) {
      drop(say(frame.text), !PASSING.includes(frame.code));
    } else {
      if (frame.type === "refused" && frame.code !== "stale") toast(say(frame.text));
      pending.get(frame.id)?.resolve(frame.type === "done");
      pending.delete(frame.id);
    }
  }

  // A phone that changes network leaves a socket that looks open and hears nothing.
  function probe() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send("ping");
    expectNews();
  }
  setInterval(probe, HEARTBEAT);
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", probe);
  open();

  return (type, fields = {}) => {
    const what = JSON.stringify({ type, ...fields });
    const isRepeat = [...pending.values()].some((each) => each.what === what);
    if (socket?.readyState !== WebSocket.OPEN || isRepeat) return Promise.resolve(false);
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    socket.send(JSON.stringify({ type, id, ...fields }));
    expectNews();
    return new Promise((resolve) => pending.set(id, { what, resolve }));
  };
}
