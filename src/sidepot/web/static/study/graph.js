// Winnings over hands. A click opens the hands from that point on.

import { lineChart } from "../common/chart.js";
import { h } from "../common/dom.js";
import { chips, counted, t } from "../common/words.js";
import { address, go, toHands } from "./address.js";
import { coloured, day, result } from "./terms.js";

export class Graph {
  /** How far along the pointer is, from 0 to 1. @type {number | null} */
  pointed = null;

  /** Without a unit, it is in big blinds. @param {Results["curve"]} curve @param {string | null} unit */
  view(curve, unit) {
    /** @param {Sum} name */
    const sums = (name) => curve[unit ? name : /** @type {const} */ (`${name}_bb`)];
    const [net, shown] = [sums("net"), sums("showdown_net")];
    /** @type {[string, string, number[], Query][]} */
    const lines = [
      ["line-3 main", t("Net", "Итог"), net, {}],
      [
        "line-0",
        t("All-in adjusted", "По EV"),
        sums("adjusted_net"),
        { street: "showdown", sort: "pot" },
      ],
      ["line-1", t("At showdown", "На вскрытии"), shown, { street: "showdown" }],
      [
        "line-2",
        t("Without it", "Без вскрытия"),
        net.map((all, at) => all - shown[at]),
        { street: "preflop-river" },
      ],
    ];
    const last = net.length - 1;
    const at = Math.round((this.pointed ?? 1) * last);
    const legend = lines.map(([look, name, values, wanted]) =>
      toHands(
        wanted,
        h("i", { class: look }),
        `${name} `,
        coloured(values[at], result(values[at], unit)),
      ),
    );
    /** @param {MouseEvent} event */
    const along = ({ clientX, currentTarget }) => {
      const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
      return Math.max(0, Math.min(1, (clientX - box.x) / box.width));
    };
    const overlay = h(
      "div",
      {
        class: "pointing",
        onpointermove: (/** @type {PointerEvent} */ event) => {
          this.pointed = along(event);
        },
        onpointerleave: () => {
          this.pointed = null;
        },
        onclick: (/** @type {MouseEvent} */ event) => {
          const start = curve.hands[Math.max(0, Math.round(along(event) * last) - 1)];
          this.pointed = null;
          go(address("/hands", { sort: "oldest", start }));
        },
      },
      this.pointed !== null && h("i", { style: { left: `${(100 * at) / last}%` } }),
    );
    const played = counted(curve.hands[at], "hand|hands", "раздача|раздачи|раздач");
    return lineChart(
      t("Winnings over hands", "Выигрыш по раздачам"),
      curve.hands,
      lines.map(([look, , values]) => ({ look, values })).reverse(),
      {
        captions: [
          day(curve.time[0]) || chips(0),
          [played, day(curve.time[at])].filter(Boolean).join(" · "),
        ],
        legend: h("div", { class: "legend" }, legend),
        overlay,
        leastStep: 0.01,
      },
    );
  }
}
