// Playing by keyboard. A key works the control that names it in `aria-keyshortcuts`.

import { h } from "./dom.js";
import { prefs } from "./prefs.js";
import { t } from "./words.js";

/** @param {HTMLElement} dock @param {import("./side.js").Side} side */
export function listenForShortcuts(dock, side) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "range";
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (!prefs.shortcuts || isTyping || isModified || document.querySelector("dialog[open]"))
      return;
    // With a Russian layout the letter differs, so go by the key's place.
    const key = /^[a-z0-9]$/i.test(event.key)
      ? event.key.toUpperCase()
      : event.code.replace(/^(Key|Digit)/, "");
    const target =
      key === "T" ? side.input : dock.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    if (key === "T") side.show(true);
    if (target instanceof HTMLInputElement) target.focus();
    else target.click();
  });
}

export function shortcutList() {
  const keys = [
    ["F", t("fold", "фолд")],
    ["C", t("check or call", "чек или колл")],
    ["R", t("bet or raise", "ставка или рейз")],
    ["B", t("type an amount", "ввести сумму")],
    ["1–4", t("preset sizes", "готовые размеры")],
    ["A", t("all-in, then R", "олл-ин, затем R")],
    ["S", t("show", "показать")],
    ["M", t("muck", "не показывать")],
    ["N", t("next hand", "следующая раздача")],
    ["T", t("chat", "чат")],
  ];
  return h(
    "ul",
    { class: "keys" },
    ...keys.map(([key, what]) => h("li", {}, h("kbd", {}, key), ` ${what}`)),
  );
}
