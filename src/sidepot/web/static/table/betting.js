// The controls of a turn. Every button says exactly what it will do.

import { hint, REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { faultIn, wholeNumber } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { notify } from "../common/notices.js";
import { prefs } from "../common/prefs.js";
import { ALL_IN, chips, inBlinds, inContext, MOVES, say, t } from "../common/words.js";
import { keyLabel, shortcut } from "./shortcuts.js";

export const CALL_ALL_IN = t("Call all-in");

/**
 * @param {string} look @param {string} key @param {() => unknown} onclick
 * @param {Child} label @param {Attributes} [more]
 */
export const actionButton = (look, key, onclick, label, more = {}) =>
  h(
    "button",
    { type: "button", class: `action ${look}`, ...shortcut(key), onclick, ...more },
    label,
    prefs.shortcuts && h("kbd", { "aria-hidden": true }, keyLabel(key)),
  );

/**
 * A move with its amount. Big blinds are rounded, so they never stand in place of the chips.
 * @param {Game} game @param {string} move @param {number} amount
 */
export function priced({ table }, move, amount) {
  const [words, figure] = prefs.inBlinds
    ? [`${move} ${chips(amount)}`, inBlinds(amount, table.big_blind)]
    : [move, chips(amount)];
  return [h("span", {}, words), " ", h("b", { class: amount >= 1e6 && "long" }, figure)];
}

/** @param {Game} game @param {Legal} legal */
export function showdownControls(game, legal) {
  const muck = actionButton("fold", "M", () => game.move("muck"), inContext("button", "Muck"));
  const show = actionButton("call", "S", () => game.move("show"), t("Show"));
  const advice = legal.beaten
    ? t("A better hand has been shown.")
    : t("Your hand can win. If you muck, you give it up.");
  return [hint(advice), h("div", { class: "actions two" }, legal.can_muck && muck, show)];
}

/** @param {Game} game */
export const runoutControls = (game) => [
  hint(
    t("Run it twice? If all agree, the rest of the board comes twice, each time for half the pot."),
  ),
  h(
    "div",
    { class: "actions halves" },
    actionButton("call", "1", () => game.move("run_once"), t("Once")),
    actionButton("raise", "2", () => game.move("run_twice"), t("Twice")),
  ),
];

export class Betting {
  /** The amount as it was typed or chosen. Until then it is the least. @type {string | null} */
  typed = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Legal} legal */
  view(legal) {
    const { game } = this;
    const fold = actionButton("fold", "F", () => game.move("fold"), MOVES.fold, {
      // Folding when a check is free is always a slip.
      disabled: legal.can_check,
    });
    const callsAll = legal.call === game.player?.stack;
    const call = legal.can_check
      ? actionButton("call", "C", () => game.move("check"), MOVES.check)
      : actionButton(
          callsAll ? "call all-in" : "call",
          "C",
          () => game.move("call"),
          priced(game, callsAll ? CALL_ALL_IN : MOVES.call, legal.call),
        );
    const { min_raise_to: least, max_raise_to: most } = legal;
    const rule = legal.raise_rule && hint(say(legal.raise_rule));
    if (!least || !most) return [rule, h("div", { class: "actions" }, fold, call)];

    const isBet = !game.table.hand?.players.some((each) => each.bet);
    const verb = isBet ? MOVES.bet : t("Raise to");
    const typed = this.typed ?? String(least);
    const [amount, fault] = [wholeNumber(typed), faultIn(typed, least, most)];
    const isAll = amount === legal.all_in_to;
    const raise = actionButton(
      isAll ? "raise all-in" : "raise",
      "R",
      () => game.move("raise_to", { amount }),
      fault || priced(game, isAll ? ALL_IN : verb, amount),
      // It stays the same button while the player sets its amount.
      { key: "raise", disabled: Boolean(fault) },
    );
    return [
      least < most
        ? [this.presets(legal, amount), this.sizing(least, most, verb, typed, fault)]
        : rule,
      h("div", { class: "actions" }, fold, call, raise),
    ];
  }

  /** One who reaches a limit below the stack is told what sets it. @param {number | string} amount */
  set(amount) {
    this.typed = String(amount);
    const { raise_rule: rule, max_raise_to: most } = this.game.legal ?? {};
    if (rule && most && wholeNumber(this.typed) >= most) notify(say(rule), "rule");
  }

  /** @param {Legal} legal @param {number} amount */
  presets({ min_raise_to: least, max_raise_to: most, presets, all_in_to }, amount) {
    /** @type {[string, number, string][]} */
    const sizes = [
      [t("Min"), least ?? 0, "1"],
      [t("½ pot"), presets[0], "2"],
      [t("¾ pot"), presets[1], "3"],
      [t("Pot"), presets[2], "4"],
      [most === all_in_to ? ALL_IN : t("Limit"), most ?? 0, "A"],
    ];
    const buttons = sizes.map(([label, value, key]) =>
      h(
        "button",
        {
          type: "button",
          ...shortcut(key),
          "aria-pressed": value === amount,
          onclick: () => this.set(value),
          ...REPEATS,
        },
        label,
      ),
    );
    return h("div", { class: "presets" }, buttons);
  }

  /**
   * A slider and a typed amount. Enter in the amount presses the raise button.
   * @param {number} least @param {number} most @param {string} verb @param {string} typed
   * @param {string} fault
   */
  sizing(least, most, verb, typed, fault) {
    const blind = this.game.table.big_blind;
    const stops = sliderStops(least, most, blind);
    const amount = Math.min(most, wholeNumber(typed) || least);
    const stop = stops.findIndex((each) => each >= amount);
    /** @param {KeyboardEvent & { target: HTMLElement }} event */
    const onkeydown = ({ key, target, repeat }) => {
      const raise = target.closest(".turn")?.querySelector(".raise");
      if (key === "Enter" && !repeat && raise instanceof HTMLElement) raise.click();
      if (key === "Escape") target.blur();
    };
    /** @param {"minus" | "plus"} name @param {string} label @param {number} by */
    const nudge = (name, label, by) => {
      const onclick = () => this.set(Math.min(most, Math.max(least, amount + by)));
      const attributes = { type: "button", class: "nudge", "aria-label": label, onclick };
      return h("button", { ...attributes, ...REPEATS }, icon(name));
    };
    return h(
      "div",
      { class: "sizing" },
      nudge("minus", t("Less"), -blind),
      h("input", {
        type: "range",
        max: stops.length - 1,
        value: stop,
        style: { "--filled": `${(100 * stop) / (stops.length - 1)}%` },
        "aria-label": verb,
        "aria-valuetext": chips(stops[stop]),
        oninput: (/** @type {any} */ event) => this.set(stops[event.target.valueAsNumber]),
      }),
      nudge("plus", t("More"), blind),
      h("input", {
        class: "amount",
        inputmode: "numeric",
        autocomplete: "off",
        enterkeyhint: "done",
        maxlength: 15,
        value: typed,
        style: { "--digits": String(most).length },
        "aria-label": t("Amount"),
        "aria-invalid": Boolean(fault),
        ...shortcut("B"),
        onfocus: (/** @type {any} */ event) => event.target.select(),
        oninput: (/** @type {any} */ event) => this.set(event.target.value),
        onkeydown,
      }),
    );
  }
}

/** Round amounts, close together at the low end. @param {number} least @param {number} most @param {number} blind */
function sliderStops(least, most, blind) {
  const unit =
    blind % 2 || most - least < 10 * blind ? (blind < 10 ? 1 : Math.ceil(blind / 10)) : blind / 2;
  const stops = new Set([least]);
  for (let step = 1; step < 60; step++) {
    const value = Math.round((least * (most / least) ** (step / 60)) / unit) * unit;
    if (value > least && value < most) stops.add(value);
  }
  return [...stops.add(most)];
}
