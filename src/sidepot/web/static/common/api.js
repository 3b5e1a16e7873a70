// Questions to the server over HTTP.

import { button, hint } from "./controls.js";
import { elementOf, h, redraw } from "./dom.js";
import { Refusal } from "./notices.js";
import { prefs } from "./prefs.js";
import { t } from "./words.js";

/**
 * Resolves to what `read` makes of the response, or throws a Refusal.
 * @template T
 * @param {string} path @param {(response: Response) => Promise<T>} read @param {object} [body]
 */
export async function request(path, read, body) {
  let refusal;
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const post = body && { method: "POST", body: sent };
    const response = await fetch(`/api${path}`, post);
    if (response.ok) return await read(response);
    refusal = Refusal.from(await response.json());
  } catch {
    refusal = new Refusal(t("The server cannot be reached."), "offline");
  }
  throw refusal;
}

/** @param {string} path @param {object} [body] @returns {Promise<any>} */
export const ask = (path, body) => request(path, (response) => response.json(), body);

/** Hands it to the browser as a download. @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  elementOf(h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * An answer that a screen shows. The screen states its question at every drawing, and it is asked
 * again whenever it differs, so an open screen never goes stale.
 * @template T
 */
export class Fetched {
  /** The latest that came, which is to an earlier question until `isCurrent`. @type {T | undefined} */
  value;
  /** @type {Refusal | null} */
  refusal = null;
  wanted = "";
  answered = "";
  isAsking = false;

  get isCurrent() {
    return this.wanted === this.answered;
  }

  /** @param {unknown} question @param {() => Promise<T>} get */
  follow(question, get) {
    this.wanted = JSON.stringify(question);
    if (!this.isCurrent && !this.isAsking) this.ask(get);
    return this;
  }

  /** At the next drawing. */
  askAgain() {
    this.answered = "";
  }

  /** @param {() => Promise<T>} get */
  async ask(get) {
    const question = this.wanted;
    this.isAsking = true;
    try {
      this.value = await get();
      this.refusal = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error;
    } finally {
      this.isAsking = false;
      this.answered = question;
      redraw();
    }
  }

  /** The answer as `draw` shows it, or why there is none. @param {(value: T) => Child} draw */
  view(draw) {
    if (!this.refusal) {
      return this.value === undefined ? hint(t("Loading…")) : draw(this.value);
    }
    const mayPass = ["offline", "too_fast"].includes(this.refusal.code);
    return h(
      "div",
      { class: "failure", key: "failure" },
      h("p", { class: "fault", role: "alert" }, this.refusal.message),
      mayPass && button(t("Try again"), () => this.askAgain(), "small"),
    );
  }
}

/** @param {object} terms */
export async function openTable(terms) {
  const made = await ask("/tables", { ...terms, lang: prefs.lang });
  location.assign(`/t/${made.id}`);
  // The form stays busy while the next page loads, so a second click makes no second table.
  await new Promise((resolve) => setTimeout(resolve, 2000));
}
