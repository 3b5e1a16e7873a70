// What the screens ask of the index.

import { ask as askQuietly, Fetched } from "../common/api.js";
import { h, redraw } from "../common/dom.js";
import { notify, Refusal } from "../common/notices.js";
import { say } from "../common/words.js";
import { filters } from "./address.js";
import { ask } from "./waiting.js";

/** Raised whenever hands, reviews or prizes are added, so that every screen asks again. */
export const changes = { hands: 0, reviews: 0, prizes: 0 };

const BETWEEN_NEWS = 1500;

/** @type {Fetched<About>} */
const fetched = new Fetched();

export function about() {
  const search = new URLSearchParams(filters().player ? { player: filters().player } : {});
  return fetched.follow([`${search}`, changes.hands], () => ask(`/about?${search}`));
}

/** Asks the server to change something. @param {string} path @param {object} [body] */
export async function change(path, body = {}) {
  await ask(path, body);
  changes.hands++;
}

/** Why the watched folders' hands cannot be kept now, or "". */
export const watching = { trouble: "" };

/** While folders are watched and the page is in view, their new hands are shown as they come. */
export async function followNews() {
  setTimeout(followNews, BETWEEN_NEWS);
  if (document.hidden || !fetched.value?.is_watching || fetched.isAsking) return;
  try {
    /** @type {News} */
    const { revision, trouble } = await askQuietly("/news");
    const told = trouble ? say(trouble) : "";
    if (told && told !== watching.trouble) notify(told);
    if (revision === fetched.value.revision && told === watching.trouble) return;
    watching.trouble = told;
    changes.hands++;
    redraw();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** Of a street, a kind of spot or a verdict. @param {string} key */
export const nameOf = (key) => say(fetched.value?.names[key] ?? { en: key });

/** Of a filter. @param {string} name */
export const labelOf = (name) => say(fetched.value?.labels[name] ?? { en: name });

/**
 * The answer at this address. An earlier one stays, dimmed, until it comes.
 * @template T
 * @param {Fetched<T>} answer @param {string} path @param {(value: T) => Child} draw
 */
export function answerAt(answer, path, draw) {
  answer.follow([path, changes.hands, changes.reviews], () => ask(path));
  const isStale = JSON.parse(answer.answered || "[]")[0] !== path;
  return h("div", { class: "answer", "aria-busy": isStale }, answer.view(draw));
}
