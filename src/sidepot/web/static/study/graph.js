// Winnings over hands. A click opens the hands from that point on.

import { lineChart } from "../common/chart.js";
import { h } from "../common/dom.js";
import { chips, counted, handCount, t } from "../common/words.js";
import { address, go, toHands, within } from "./address.js";
import { coloured, day, result } from "./terms.js";

export class Graph {
  /** How far along the pointer is, from 0 to 1. @type {number | null} */
  pointed = null;

  /** Without a unit, it is in big blinds. @param {Results} results @param {string | null} unit */
  view({ curve, whole, only, subsets }, unit) {
    /** @param {Sum} name */
    const sums = (name) => curve[unit ? name : /** @type {const} */ (`${name}_bb`)];
    /** @type {[string, string, Sum][]} */
    const lines = [
      ["line-3 main", t("Net"), "net"],
      ["line-0", t("All-in adjusted"), "adjusted_net"],
      ["line-1", t("At showdown"), "showdown_net"],
      ["line-2", t("Without it"), "non_showdown_net"],
    ];
    const last = curve.hands.length - 1;
    const at = Math.round((this.pointed ?? 1) * last);
    const allIns = counted(t("{n} {n:all-in|all-ins}"), whole.all_ins);
    const legend = lines.map(([look, name, sum]) => [
      toHands(
        within(only, subsets[sum] ?? ""),
        h("i", { class: look }),
        `${name} `,
        coloured(sums(sum)[at], result(sums(sum)[at], unit)),
      ),
      // These alone part that line from the net.
      sum === "adjusted_net" &&
        whole.all_ins > 0 &&
        toHands({ ...within(only, subsets.all_ins), order: "pot" }, allIns),
    ]);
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
          go(address("/hands", { ...within(only), order: "oldest", start }));
        },
      },
      this.pointed !== null && h("i", { style: { left: `${(100 * at) / last}%` } }),
    );
    const played = handCount(curve.hands[at]);
    return lineChart(
      t("Winnings over hands"),
      curve.hands,
      lines.map(([look, , sum]) => ({ look, values: sums(sum) })).reverse(),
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
