// What the pages have in common.

import { h } from "./dom.js";
import { prefs, remember } from "./prefs.js";
import { t } from "./words.js";

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "/", "aria-label": t("Sidepot: home", "Sidepot: на главную") },
    h("img", { src: "/static/logo.svg", alt: "" }),
    h("span", {}, "Sidepot"),
  );

export function languageSwitch() {
  const buttons = Object.entries({ en: "English", ru: "Русский" }).map(([lang, name]) => {
    const onclick = () => {
      remember({ lang });
      location.reload();
    };
    return h(
      "button",
      { type: "button", lang, "aria-pressed": prefs.lang === lang, onclick },
      name,
    );
  });
  return h(
    "div",
    { class: "languages", role: "group", "aria-label": t("Language", "Язык") },
    ...buttons,
  );
}

/** @param {string} look @param {...Child} children */
export const page = (look, ...children) => [
  h("header", { class: "masthead" }, brand(), languageSwitch()),
  h("main", { class: `page ${look}` }, ...children),
];

/** @param {string} text */
export const deadEnd = (text) =>
  page(
    "dead-end",
    h("h1", {}, text),
    h("a", { class: "button primary", href: "/" }, t("Home", "На главную")),
  );
