// Playing by keyboard. A shortcut works the control that names it in `aria-keyshortcuts`.
//
// Typed words must never play. So every shortcut takes a modifier that types nothing, letters go to
// the chat, and a clicked button does not take the focus, where a space would press it again.

import { h } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { prefs } from "../common/prefs.js";
import { isSettled } from "../common/taps.js";
import { t } from "../common/words.js";

/** Apple's Alt types letters, such as the Polish "ć". */
const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
const MODIFIER = isApple ? "Control" : "Alt";

/** The attribute that gives a control its shortcut. @param {string} key */
export const shortcut = (key) => ({ "aria-keyshortcuts": `${MODIFIER}+${key}` });

/** @param {string} key */
export const keyLabel = (key) => (isApple ? `⌃${key}` : `Alt+${key}`);

/** @param {() => void} chat Puts the keyboard in the chat. */
export function listenForShortcuts(chat) {
  /** The all-in that waits for its shortcut to be pressed again. @type {Element | null} */
  let asked = null;

  /** @param {string} key */
  function press(key) {
    const name = CSS.escape(`${MODIFIER}+${key}`);
    const control = document.querySelector(`.room [aria-keyshortcuts="${name}"]`);
    const isAgain = control === asked;
    asked = null;
    if (!(control instanceof HTMLElement) || control.closest("[inert]")) return;
    if (control instanceof HTMLInputElement) control.focus();
    else if (isAgain || !control.matches(".all-in")) control.click();
    else if (isSettled(control)) {
      asked = control;
      const keys = keyLabel(key);
      notify(t("Press {keys} again to go all-in.", { keys }), "rule");
    }
  }

  addEventListener("keydown", (event) => {
    if (!prefs.shortcuts || document.querySelector("dialog[open]")) return;
    const isInField = event.target instanceof HTMLInputElement && event.target.type !== "range";
    const key = keyOf(event);
    // In a field, Apple's Control moves the caret.
    if (hasModifier(event) && KEYS.test(key) && !(isApple && isInField)) {
      event.preventDefault();
      if (!event.repeat) press(key);
    } else if (!isInField && isTyping(event)) chat();
  });
  addEventListener("mousedown", (event) => {
    asked = null;
    // The bar's buttons open sheets, which give the focus back to them.
    const isButton = event.target instanceof Element && event.target.closest(".room button");
    if (isButton && !isButton.closest(".bar")) event.preventDefault();
  });
}

const KEYS = /^[FCRBASMNH1-4]$/;

/** With a Russian layout the letter differs, so go by the key's place. @param {KeyboardEvent} event */
const keyOf = ({ key, code }) =>
  /^[a-z0-9]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");

/** AltGr, which types letters, may come as Alt with Control. @param {KeyboardEvent} event */
const hasModifier = (event) =>
  event.getModifierState(MODIFIER) &&
  !(event.altKey && event.ctrlKey) &&
  !event.metaKey &&
  !event.getModifierState("AltGraph");

/** A space alone is left to press the button that Tab has reached. @param {KeyboardEvent} event */
const isTyping = ({ key, ctrlKey, metaKey, altKey }) =>
  /^(\S|Dead|Process)$/u.test(key) && !ctrlKey && !metaKey && !altKey;

export function shortcutList() {
  const keys = [
    ["F", t("fold")],
    ["C", t("check or call")],
    ["R", t("bet or raise")],
    ["B", t("type an amount")],
    ["1–4", t("preset sizes")],
    ["A", t("set all-in")],
    ["S", t("show")],
    ["M", t("muck")],
    ["N", t("next hand or lesson")],
    ["H", t("hint")],
  ];
  return h(
    "ul",
    { class: "keys" },
    ...keys.map(([key, what]) => h("li", {}, h("kbd", {}, keyLabel(key)), ` ${what}`)),
  );
}
