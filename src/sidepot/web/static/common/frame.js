// What the pages have in common.

import { h } from "./dom.js";
import { LANGUAGES, prefs, remember } from "./prefs.js";
import { capital, t } from "./words.js";

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "/", "aria-label": t("Sidepot: home") },
    h("img", { src: "/static/logo.svg", alt: "" }),
    h("span", {}, "Sidepot"),
  );

/** In the language itself. @param {string} lang */
const nameOf = (lang) =>
  capital(new Intl.DisplayNames(lang, { type: "language" }).of(lang) ?? lang);

export function languageSwitch() {
  const buttons = LANGUAGES.map((lang) => {
    const onclick = () => {
      remember({ lang });
      location.reload();
    };
    return h(
      "button",
      { type: "button", lang, "aria-pressed": prefs.lang === lang, onclick },
      nameOf(lang),
    );
  });
  return h("div", { class: "languages", role: "group", "aria-label": t("Language") }, ...buttons);
}

/** @param {string} look @param {...Child} children */
export const page = (look, ...children) => [
  h("header", { class: "masthead" }, brand(), languageSwitch()),
  h("main", { class: `page ${look}` }, ...children),
];

/** @param {string} text */
export const deadEnd = (text) =>
  page("dead-end", h("h1", {}, text), h("a", { class: "button primary", href: "/" }, t("Home")));
