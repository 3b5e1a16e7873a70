// Dialogs. The browser's own <dialog> keeps the focus inside, and gives it back.

import { button, iconButton } from "./controls.js";
import { h, mount } from "./dom.js";
import { openLayer } from "./layers.js";
import { noticeBoard } from "./notices.js";
import { t } from "./words.js";

/** @type {((isFront: boolean) => Child)[]} */
const sheets = [];
let opened = 0;

/** Shows a page, with its sheets and notices. @param {() => Child} page */
export function show(page) {
  // An open dialog covers all else and makes it inert, so the notices go into the front one.
  mount(() => [
    page(),
    [...sheets].map((each) => each(each === sheets.at(-1))),
    sheets.length === 0 && noticeBoard(),
  ]);
}

/**
 * Opens a sheet, and returns what closes it. Its body is drawn again at every change. A body of
 * null means that its reason has gone, and closes it.
 * @param {string} title @param {string} look @param {(close: () => void) => Child} body
 * @param {() => Child} [beside] What stands beside the title.
 */
export function sheet(title, look, body, beside) {
  const key = `sheet ${++opened}`;
  /** @type {HTMLDialogElement | undefined} */
  let dialog;
  let openedAt = 0;
  /** @param {HTMLDialogElement} element @param {boolean} isNew */
  const drawn = (element, isNew) => {
    if (!isNew) return;
    dialog = element;
    openedAt = performance.now();
    element.showModal();
    /** @type {HTMLElement} */ (element.querySelector("[autofocus]") ?? element).focus();
  };
  /** The second half of a double tap on the opener lands on the backdrop. @param {Event} event */
  const onmousedown = (event) =>
    event.target === dialog && performance.now() - openedAt > 500 && close();
  /** @param {boolean} isFront */
  const view = (isFront) => {
    const content = body(close);
    if (content === null) return void close();
    return h(
      "dialog",
      {
        key,
        class: `sheet ${look}`,
        tabindex: -1,
        "aria-label": title,
        drawn,
        onmousedown,
        onclose: close,
      },
      h(
        "div",
        { class: "sheet-top" },
        h("h2", {}, title),
        h("span", { class: "turn-call" }, t("Your turn")),
        beside?.(),
        iconButton("close", t("Close"), close),
      ),
      h("div", { class: "sheet-body" }, content),
      isFront && noticeBoard(),
    );
  };
  const close = openLayer(() => {
    sheets.splice(sheets.indexOf(view), 1);
    dialog?.close();
  });
  sheets.push(view);
  return close;
}

/**
 * Asks before doing what cannot be undone. It stays open if the server refuses.
 * @param {string} question @param {string} label @param {() => unknown} act
 * @param {() => string | null} effect What it would do now, or null if it can no longer be done.
 */
export const confirmSheet = (question, label, act, effect, look = "danger") =>
  sheet(question, "", (close) => {
    const text = effect();
    const confirm = async () => {
      await act();
      close();
    };
    return (
      text && [
        h("p", {}, text),
        h("div", { class: "tiles" }, button(t("Cancel"), close), button(label, confirm, look)),
      ]
    );
  });
