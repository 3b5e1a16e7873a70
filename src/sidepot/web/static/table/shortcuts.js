// Playing by keyboard. A key works the control that names it in `aria-keyshortcuts`.
//
// Words typed at the table by mistake must never play. So a key that acts waits to see that it
// stands alone, any other letter switches the keys off until the typing stops, and going all-in
// takes Enter as well.

import { h } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { prefs } from "../common/prefs.js";
import { isSettled } from "../common/taps.js";
import { t } from "../common/words.js";

/** In milliseconds: how long a key must stand alone, and the silence that ends typing. */
const ALONE = 300;
const SILENCE = 2000;

/** @param {() => void} chat */
export function listenForShortcuts(chat) {
  let waiting = 0;
  let lastKeyAt = Number.NEGATIVE_INFINITY;
  let isTyping = false;

  addEventListener("keydown", (event) => {
    if (!prefs.shortcuts || !isForTheTable(event)) return;
    const follows = performance.now() - lastKeyAt < SILENCE;
    isTyping &&= follows;
    // Alone, Enter and the space bar press the button that has the focus.
    if (event.key === "Enter" ? !isTyping : event.key === " " ? !follows : event.key.length > 1) {
      return;
    }
    event.preventDefault();
    if (event.repeat) return;
    lastKeyAt = performance.now();
    // With a Russian layout the letter differs, so go by the key's place.
    const key = /^[a-z0-9]$/i.test(event.key)
      ? event.key.toUpperCase()
      : event.code.replace(/^(Key|Digit)/, "");
    const control = document.querySelector(`.room [aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (isTyping || waiting || (key !== "T" && !control && !/^[FCRBASMN1-4]$/.test(key))) {
      clearTimeout(waiting);
      waiting = 0;
      if (!isTyping) stopKeys();
      isTyping = true;
    } else if (key === "T") chat();
    else if (control instanceof HTMLInputElement) control.focus();
    else if (control instanceof HTMLElement && isSettled(control)) {
      if (control.matches("[data-repeats]")) control.click();
      else {
        waiting = setTimeout(() => {
          waiting = 0;
          press(control);
        }, ALONE);
      }
    }
  });
}

/** @param {KeyboardEvent} event */
function isForTheTable({ target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return false;
  return !(target instanceof Element && target.closest("input:not([type=range]), .side"));
}

/** @param {HTMLElement} control */
function press(control) {
  if (!control.isConnected || control.closest("[inert]")) return;
  if (!control.matches(".all-in")) return control.click();
  control.focus();
  notify(t("Press Enter to go all-in.", "Нажмите Enter, чтобы пойти олл-ин."), "news");
}

function stopKeys() {
  const focused = document.activeElement;
  if (focused instanceof HTMLButtonElement) focused.blur();
  notify(
    t(
      "That looked like typing, so nothing was played. T opens the chat.",
      "Похоже на текст, поэтому ход не сделан. Клавиша T открывает чат.",
    ),
  );
}

export function shortcutList() {
  const keys = [
    ["F", t("fold", "фолд")],
    ["C", t("check or call", "чек или колл")],
    ["R", t("bet or raise", "ставка или рейз")],
    ["B", t("type an amount", "ввести сумму")],
    ["1–4", t("preset sizes", "готовые размеры")],
    ["A", t("set all-in", "выбрать олл-ин")],
    ["S", t("show", "показать")],
    ["M", t("muck", "не показывать")],
    ["N", t("next hand or lesson", "дальше")],
    ["H", t("hint", "подсказка")],
    ["T", t("chat", "чат")],
  ];
  return h(
    "ul",
    { class: "keys" },
    ...keys.map(([key, what]) => h("li", {}, h("kbd", {}, key), ` ${what}`)),
  );
}
