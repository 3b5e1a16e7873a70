// A chart of lines. They stretch with the box; the labels are ordinary text, so they keep their size.

import { h } from "./dom.js";
import { brief } from "./words.js";

/** Round amounts that span these, from the top down. @param {number} low @param {number} high */
function ticks(low, high, leastStep = 1) {
  const rough = Math.max(leastStep, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const from = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - from);
  return Array.from({ length: count + 1 }, (_, at) => (from + count - at) * step);
}

/**
 * @param {string} label
 * @param {number[]} places Of the points, along the bottom.
 * @param {{ look: string, values: (number | null)[] }[]} lines A null leaves a gap.
 * @param {object} around
 * @param {string[]} around.captions Spread along the bottom.
 * @param {Child} [around.legend]
 * @param {Child} [around.overlay] It lies over the lines, and is as large as they are.
 * @param {number} [around.leastStep] Between two amounts at the side.
 */
export function lineChart(label, places, lines, { captions, legend, overlay, leastStep }) {
  const values = lines.flatMap((line) => line.values).filter((value) => value !== null);
  const marks = ticks(Math.min(...values), Math.max(...values), leastStep);
  const [top, bottom] = [marks[0], marks[marks.length - 1]];
  const [start, end] = [places[0], places[places.length - 1]];
  /** @param {number} value */
  const y = (value) => ((100 * (top - value)) / (top - bottom)).toFixed(2);
  const paths = lines.map(({ look, values }) => {
    // "h0" draws a lone point.
    const steps = values.map((value, point) => {
      const x = ((100 * (places[point] - start)) / (end - start)).toFixed(2);
      const follows = typeof values[point - 1] === "number";
      return value === null ? "" : `${follows ? "L" : "M"}${x} ${y(value)}h0`;
    });
    return h("path", { class: look, d: steps.join("") });
  });
  const grid = marks.map((mark) =>
    h("path", { class: mark ? "grid" : "grid zero", d: `M0 ${y(mark)}H100` }),
  );
  /** @param {number} mark */
  const amount = (mark) => h("span", {}, (mark < 0 ? "−" : "") + brief(Math.abs(mark)));
  const picture = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return h(
    "figure",
    { class: "chart" },
    h("div", { class: "amounts", "aria-hidden": true }, marks.map(amount)),
    h("svg", { ...picture, role: "img", "aria-label": label }, grid, paths),
    overlay,
    h(
      "figcaption",
      {},
      captions.map((caption) => h("span", {}, caption)),
    ),
    legend,
  );
}
