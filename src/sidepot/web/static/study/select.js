// One of many, where a row of radio buttons would not fit.

import { h } from "../common/dom.js";

/**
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
