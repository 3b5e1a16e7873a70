// The controls of a turn. Every button says exactly what it will do.

import { h, put } from "./dom.js";
import { icon } from "./icons.js";
import { ALL_IN, chips, MOVES, t } from "./words.js";

/**
 * @param {string} look @param {string} key @param {() => unknown} onclick
 * @param {string} label @param {number} [amount]
 */
export function actionButton(look, key, onclick, label, amount) {
  const element = h("button", { type: "button", class: `action ${look}`, onclick });
  if (key) element.setAttribute("aria-keyshortcuts", key);
  relabel(element, label, amount);
  return element;
}

/** @param {HTMLElement} element @param {string} label @param {number} [amount] */
function relabel(element, label, amount) {
  const key = element.getAttribute("aria-keyshortcuts");
  put(
    element,
    h("span", {}, label),
    amount !== undefined && " ",
    amount !== undefined && h("b", { class: amount >= 1e7 && "long" }, chips(amount)),
    key && h("kbd", { "aria-hidden": true }, key),
  );
}

/** @param {Legal} legal @param {Move} move */
export function showdownControls(legal, move) {
  const muck = actionButton("fold", "M", () => move("muck"), t("Muck", "Не показывать"));
  const show = actionButton("call", "S", () => move("show"), t("Show", "Показать"));
  const advice = legal.beaten
    ? t("A better hand has been shown.", "Уже показана комбинация сильнее.")
    : t(
        "Your hand can win. If you muck, you give it up.",
        "Ваша рука может выиграть. Не покажете — потеряете банк.",
      );
  return [
    h("p", { class: "hint" }, advice),
    h("div", { class: "actions two" }, legal.can_muck && muck, show),
  ];
}

/** @param {Legal} legal @param {Table} table @param {InHand} player @param {Move} move */
export function bettingControls(legal, table, player, move) {
  const fold = actionButton("fold", "F", () => move("fold"), MOVES.fold);
  // Folding when a check is free is always a slip.
  fold.disabled = legal.can_check;
  const callsAll = legal.call === player.stack;
  const call = legal.can_check
    ? actionButton("call", "C", () => move("check"), MOVES.check)
    : actionButton(
        "call",
        "C",
        () => move("call"),
        callsAll ? t("Call all-in", "Колл олл-ин") : MOVES.call,
        legal.call,
      );
  const { min_raise_to: least, max_raise_to: most } = legal;
  if (!least || !most) return [h("div", { class: "actions" }, fold, call)];

  const isBet = !table.hand?.players.some((each) => each.bet);
  const verb = isBet ? MOVES.bet : t("Raise to", "Рейз до");
  let amount = least;
  const raise = actionButton("raise", "R", () => move("raise_to", amount), verb, amount);
  /** @param {number} value */
  const offer = (value) => {
    amount = value;
    raise.disabled = !(value >= least && value <= most);
    raise.classList.toggle("all-in", value === legal.all_in_to);
    if (!raise.disabled) relabel(raise, value === legal.all_in_to ? ALL_IN : verb, value);
    else if (value > most) relabel(raise, t("At most", "Максимум"), most);
    else relabel(raise, t("At least", "Минимум"), least);
  };
  offer(least);
  const sizes = least < most ? sizing(legal, table.big_blind, verb, offer, raise) : [];
  return [...sizes, h("div", { class: "actions" }, fold, call, raise)];
}

/**
 * Presets, a slider and a typed amount. None of them bets: only the raise button does.
 * @param {Legal} legal @param {number} blind @param {string} verb
 * @param {(amount: number) => void} offer @param {HTMLButtonElement} raise
 */
function sizing(legal, blind, verb, offer, raise) {
  const [least, most] = [legal.min_raise_to ?? 0, legal.max_raise_to ?? 0];
  const stops = sliderStops(least, most, blind);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: stops.length - 1,
    value: 0,
    "aria-label": verb,
  });
  const typed = h("input", {
    class: "amount",
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "done",
    maxlength: 15,
    "aria-label": t("Amount", "Сумма"),
    "aria-keyshortcuts": "B",
  });
  typed.style.setProperty("--digits", String(String(most).length));
  /** @type {[string, number, string][]} */
  const sizes = [
    [t("Min", "Мин."), least, "1"],
    [t("½ pot", "½ банка"), legal.presets[0], "2"],
    [t("¾ pot", "¾ банка"), legal.presets[1], "3"],
    [t("Pot", "Банк"), legal.presets[2], "4"],
    [most === legal.all_in_to ? ALL_IN : t("Max", "Макс."), most, "A"],
  ];
  const presets = sizes.map(([label, value, key]) =>
    h("button", { type: "button", "aria-keyshortcuts": key, onclick: () => set(value) }, label),
  );
  let amount = least;

  /** @param {number} value */
  function set(value, isTyped = false) {
    amount = value;
    if (!isTyped) typed.value = String(value);
    const stop =
      value > most
        ? stops.length - 1
        : Math.max(
            0,
            stops.findIndex((each) => each >= value),
          );
    slider.value = String(stop);
    slider.style.setProperty("--filled", `${(100 * stop) / (stops.length - 1)}%`);
    slider.setAttribute("aria-valuetext", chips(stops[stop]));
    typed.setAttribute("aria-invalid", String(!(value >= least && value <= most)));
    for (const [at, preset] of presets.entries()) {
      preset.setAttribute("aria-pressed", String(sizes[at][1] === value));
    }
    offer(value);
  }

  /** @param {"minus" | "plus"} name @param {string} label @param {number} by */
  const nudge = (name, label, by) => {
    const onclick = () => set(Math.min(most, Math.max(least, (amount || least) + by)));
    return h(
      "button",
      { type: "button", class: "nudge", "aria-label": label, onclick },
      icon(name),
    );
  };
  typed.addEventListener("focus", () => typed.select());
  slider.addEventListener("input", () => set(stops[slider.valueAsNumber]));
  typed.addEventListener("input", () => {
    // Thousands may be parted. Anything else, such as "12,5", is no amount rather than 125.
    const text = typed.value.trim();
    const isWhole = /^(\d+|\d{1,3}([\s,]\d{3})+)$/.test(text);
    set(isWhole ? Number(text.replace(/\D/g, "")) : Number.NaN, true);
  });
  for (const input of [typed, slider]) {
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") raise.click();
      if (event.key === "Escape") input.blur();
    });
  }
  set(least);
  return [
    h("div", { class: "presets" }, ...presets),
    h(
      "div",
      { class: "sizing" },
      nudge("minus", t("Less", "Меньше"), -blind),
      slider,
      nudge("plus", t("More", "Больше"), blind),
      typed,
    ),
  ];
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
