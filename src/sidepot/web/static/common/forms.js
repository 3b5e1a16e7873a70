// Forms. A field shows the present value until it is edited, and a refusal marks its field.

import { choice, toggle } from "./controls.js";
import { h } from "./dom.js";
import { Refusal } from "./notices.js";
import { chips, t } from "./words.js";

export const MOST_CHIPS = 1e9;

/**
 * "15,000", "15 000", "15k" or "1.5k". Anything else, such as "12,5", is NaN rather than 125.
 * It runs at each key, so it cannot ask the server. A test holds it to `words/amounts.py`.
 * @param {string} text
 */
export function wholeNumber(text) {
  const parts = /^([1-9]\d*|0)[.,](\d\d?)[kк]$/i.exec(text.trim());
  if (parts) return Number(parts[1] + parts[2].padEnd(3, "0"));
  const found = /^(?:\d+|[1-9]\d{0,2}([ \u00a0\u202f,])\d{3}(?:\1\d{3})*)([kк]?)$/i.exec(
    text.trim(),
  );
  return found ? Number(text.replace(/\D/g, "")) * (found[2] ? 1000 : 1) : Number.NaN;
}

/** What is wrong with a typed number, or "". @param {string} text @param {number} least @param {number} most */
export function faultIn(text, least, most) {
  const value = wholeNumber(text);
  if (!text.trim()) return t("Type a number");
  if (Number.isNaN(value) && !/^\s*[-−]\d+\s*$/.test(text)) {
    return t("Whole numbers only");
  }
  if (value > most) return t("At most {most}", { most: chips(most) });
  return value >= least ? "" : t("At least {least}", { least: chips(least) });
}

/** A label, an input, and what is wrong with it. @param {string} label @param {Attributes} input */
export const field = (label, input, fault = "") =>
  h(
    "label",
    { class: "field", key: input.name },
    h("span", {}, label),
    h("input", { autocomplete: "off", "aria-invalid": Boolean(fault), ...input }),
  );

/** What the user has changed in a form, over values that may change meanwhile. */
export class Draft {
  /** @type {Record<string, any>} */
  edits = {};
  /** @type {Record<string, string>} */
  typed = {};
  /** @type {Refusal | null} */
  refusal = null;

  /** @param {() => Record<string, any>} present */
  constructor(present) {
    this.present = present;
  }

  /** @param {string} name */
  get(name) {
    return name in this.edits ? this.edits[name] : this.present()[name];
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.edits[name] = value;
    delete this.typed[name];
    this.refusal = null;
  }

  clear() {
    Object.assign(this, { edits: {}, typed: {}, refusal: null });
  }

  /** A refusal of "levels.3" is about "levels.3.ante" too. @param {string} name */
  fault(name) {
    return `${name}.`.startsWith(`${this.refusal?.field}.`) ? this.refusal?.message : "";
  }

  /** @param {string} name @param {string} label @param {Attributes} [more] */
  text(name, label, more = {}) {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => this.set(name, target.value);
    return field(label, { name, value: this.get(name) ?? "", oninput, ...more }, this.fault(name));
  }

  /** @param {string} name @param {string} label */
  number(name, label, least = 0, most = MOST_CHIPS) {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => {
      this.set(name, wholeNumber(target.value));
      this.typed[name] = target.value;
    };
    const value = this.typed[name] ?? this.get(name);
    const range = { "data-least": least, "data-most": most };
    return this.text(name, label, { inputmode: "numeric", value, oninput, ...range });
  }

  /** @param {string} name @param {string} legend @param {[unknown, string][]} options */
  choice(name, legend, options, look = "") {
    return choice(legend, options, this.get(name), (value) => this.set(name, value), look);
  }

  /** @param {string} name @param {string} label */
  toggle(name, label) {
    return toggle(label, this.get(name), (on) => this.set(name, on));
  }

  /**
   * Its numbers are checked first. A refusal, the page's or the server's, is shown at the button.
   * @param {string} label @param {() => unknown} submit @param {...Child} children
   */
  form(label, submit, ...children) {
    /** @param {{ target: HTMLFormElement }} event */
    const onsubmit = async ({ target }) => {
      const inputs = [...target.querySelectorAll("input")];
      try {
        inputs.forEach(checkNumber);
        await submit();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.refusal = error;
        const wrong = inputs.find((input) => this.fault(input.name));
        wrong?.closest("details")?.setAttribute("open", "");
        wrong?.focus();
        wrong?.scrollIntoView({ block: "nearest" });
      }
    };
    const fault = this.refusal && h("p", { class: "fault", role: "alert" }, this.refusal.message);
    const go = h("button", { type: "submit", class: "button primary" }, label);
    return h(
      "form",
      { class: "stack-up", onsubmit },
      children,
      h("div", { class: "form-end" }, fault, go),
    );
  }
}

/** @param {HTMLInputElement} input */
function checkNumber({ name, value, dataset, labels }) {
  const fault = dataset.least && faultIn(value, Number(dataset.least), Number(dataset.most));
  if (fault) throw new Refusal(`${labels?.[0].textContent}: ${fault.toLowerCase()}.`, "", name);
}
