// Dialogs. The browser's own <dialog> keeps the focus inside, and gives it back.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { front } from "./notices.js";
import { t } from "./words.js";

/** @param {import("./icons.js").Icon} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick }, icon(name), h("span", {}, label));
}

/** @param {string} title @param {string} look @param {...Child} children */
export function sheet(title, look, ...children) {
  const close = iconButton("close", t("Close", "Закрыть"), () => dialog.close());
  const dialog = h(
    "dialog",
    { class: `sheet ${look}`, "aria-label": title },
    h(
      "div",
      { class: "sheet-top" },
      h("h2", {}, title),
      h("span", { class: "turn-call" }, t("Your turn", "Ваш ход")),
      close,
    ),
    h("div", { class: "sheet-body" }, ...children),
  );
  dialog.addEventListener("close", () => {
    front().append(...dialog.querySelectorAll(".toast"));
    dialog.remove();
  });
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before doing what cannot be undone. It stays open if the server refuses.
 * @param {string} question @param {string} effect @param {string} label
 * @param {() => Promise<boolean>} act
 */
export function confirmSheet(question, effect, label, act, look = "danger") {
  const confirm = async () => (await act()) && dialog.close();
  const dialog = sheet(question, "", h("p", {}, effect), button(label, confirm, look));
  return dialog;
}
