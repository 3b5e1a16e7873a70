// Buttons, switches, lists and tables.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { signed } from "./words.js";

/**
 * @param {string} label @param {() => unknown} onclick @param {string} [look]
 * @param {Attributes} [more]
 */
export const button = (label, onclick, look = "", more = {}) =>
  h("button", { type: "button", class: `button ${look}`, onclick, ...more }, label);

/**
 * @param {import("./icons.js").Icon} name @param {string} label @param {() => unknown} onclick
 * @param {string} [look] @param {Attributes} [more]
 */
export const iconButton = (name, label, onclick, look = "", more = {}) =>
  h(
    "button",
    {
      type: "button",
      class: `icon-button ${look}`,
      "aria-label": label,
      title: label,
      onclick,
      ...more,
    },
    icon(name),
    h("span", {}, label),
  );

/** For a control that is meant to be tapped many times quickly. */
export const REPEATS = { "data-repeats": true };

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} change */
export const toggle = (label, checked, change) =>
  h(
    "label",
    { class: "toggle", key: label },
    h("span", {}, label),
    h("input", { type: "checkbox", role: "switch", checked, onchange: () => change(!checked) }),
  );

/**
 * One of a few, as radio buttons in a row.
 * @template T
 * @param {string} legend @param {[T, string][]} options @param {T} chosen
 * @param {(value: T) => unknown} change
 */
export function choice(legend, options, chosen, change, look = "") {
  const radios = options.map(([value, label]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange: () => change(value),
        ...REPEATS,
      }),
      h("span", {}, label),
    ),
  );
  return h("fieldset", { class: `choice ${look}` }, h("legend", {}, legend), h("div", {}, radios));
}

/** @param {...Child} text */
export const hint = (...text) => h("p", { class: "hint" }, text);

/** A user's own text, which must not turn the line around it. @param {string} text */
export const own = (text) => h("bdi", {}, text);

/**
 * A table of figures. Each row starts with its heading.
 * @param {string} look @param {Child[]} heads @param {Child[][]} rows @param {Child[]} [total]
 */
export function figures(look, heads, rows, total) {
  /** @param {Child[]} row */
  const line = ([head, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, head),
      cells.map((cell) => h("td", {}, cell)),
    );
  const top = heads.map((head) => h("th", { scope: "col" }, head));
  return h(
    "table",
    { class: `figures ${look}` },
    h("thead", {}, h("tr", {}, top)),
    h("tbody", {}, rows.map(line)),
    total && h("tfoot", {}, line(total)),
  );
}

/** A result, with its sign and colour. @param {number} net */
export const gain = (net) =>
  h("span", { class: net > 0 ? "up" : net < 0 ? "down" : "" }, signed(net));

/**
 * One of many, where a row of radio buttons would not fit.
 * @param {string} label @param {(string | number)[][]} options Each value with its name.
 * @param {string | number} chosen It is offered too, if the options lack it.
 * @param {(value: string) => unknown} change
 */
export function select(label, options, chosen, change) {
  const isListed = options.some(([value]) => String(value) === String(chosen));
  const all = isListed ? options : [...options, [chosen, chosen]];
  /** @param {HTMLSelectElement} element */
  const drawn = (element) => {
    element.value = String(chosen);
  };
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => change(target.value);
  // `h` keeps "value" for inputs, so an option's is set by hand.
  const items = all.map(([value, name]) =>
    h(
      "option",
      { drawn: (/** @type {Element} */ item) => item.setAttribute("value", `${value}`) },
      `${name}`,
    ),
  );
  return h(
    "label",
    { class: "field", key: label },
    h("span", {}, label),
    h("select", { "aria-label": label, drawn, onchange }, items),
  );
}
