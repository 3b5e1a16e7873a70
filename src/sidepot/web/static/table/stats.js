// Each player's evening, and a chart of the stacks.

import { ask, Fetched } from "../common/api.js";
import { choice, gain, hint, own, REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { brief, chips, counted, t } from "../common/words.js";

const COLOURS = 10;

/** @param {number | null} share */
const rate = (share) => (share === null ? "—" : `${Math.round(share * 100)}%`);

/** @type {[string, (player: Stats["players"][0]) => string][]} */
const MEASURES = [
  [t("Hands won", "Выиграно"), (each) => `${chips(each.hands_won)} / ${chips(each.hands)}`],
  [t("Biggest pot", "Лучший банк"), (each) => brief(each.biggest_pot)],
  [t("Plays (VPIP)", "Играет (VPIP)"), (each) => rate(each.vpip)],
  [t("Raises (PFR)", "Рейз (PFR)"), (each) => rate(each.pfr)],
  [t("3-bets", "3-бет"), (each) => rate(each.three_bet)],
  [
    t("Aggression", "Агрессия"),
    ({ aggression }) => (aggression === null ? "—" : chips(Math.round(aggression * 10) / 10)),
  ],
  [t("To showdown", "До вскрытия"), (each) => rate(each.went_to_showdown)],
  [t("Wins there", "Побед на нём"), (each) => rate(each.won_at_showdown)],
];

/** @param {Game} game */
export function showStats(game) {
  /** @type {Fetched<Stats>} */
  const stats = new Fetched();
  /** @type {{ of: "stacks" | "nets", name: string | null }} */
  const shown = { of: "stacks", name: null };

  /** @param {Stats} found */
  const view = ({ first, last, players, chart }) => {
    if (!last) return hint(t("No hand has finished yet.", "Сыгранных раздач пока нет."));
    /** @param {string} name */
    const colour = (name) =>
      `line-${chart.lines.findIndex((line) => line.name === name) % COLOURS}`;
    /** @type {["stacks" | "nets", string][]} */
    const kinds = [
      ["stacks", t("Stacks", "Стеки")],
      ["nets", t("Won and lost", "Выигрыш")],
    ];
    const cards = [...players]
      .sort((one, other) => other.net - one.net)
      .map((player) => {
        const isShown = shown.name === player.name;
        const onclick = () => Object.assign(shown, { name: isShown ? null : player.name });
        const measures = MEASURES.map(([label, value]) =>
          h("div", {}, h("dt", {}, label), h("dd", {}, value(player))),
        );
        return h(
          "li",
          { key: player.name, class: colour(player.name) },
          h(
            "button",
            { type: "button", key: "name", "aria-pressed": isShown, onclick, ...REPEATS },
            own(player.name),
            gain(player.net),
          ),
          h("dl", {}, measures),
        );
      });
    const played = counted(last - first + 1, "hand|hands", "раздача|раздачи|раздач");
    return [
      choice(t(`This evening: ${played}`, `За вечер: ${played}`), kinds, shown.of, (of) =>
        Object.assign(shown, { of }),
      ),
      lineChart(chart, shown.of, shown.name),
      h("ol", { class: "evenings" }, cards),
      hint(
        t(
          "Plays and raises: the share of hands in which the player put chips in by choice, or raised, before the flop. Aggression: bets and raises for each call. Tap a name to follow its line.",
          "VPIP и PFR — доля раздач, где игрок до флопа по своей воле вложил фишки или повысил. Агрессия — ставки и рейзы на один колл. Нажмите на имя, чтобы выделить его линию.",
        ),
      ),
    ];
  };
  sheet(t("Statistics", "Статистика"), "stats", () =>
    stats.follow(game.table.books, () => ask(`${game.path}/stats`)).view(view),
  );
}

/** Round amounts that span these. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const from = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - from);
  return Array.from({ length: count + 1 }, (_, at) => (from + count - at) * step);
}

/**
 * The lines stretch with the box. The labels are ordinary text, so they keep their size.
 * @param {Stats["chart"]} chart @param {"stacks" | "nets"} of @param {string | null} chosen
 */
function lineChart({ hands, lines }, of, chosen) {
  const values = lines.flatMap((line) => line[of]).filter((value) => value !== null);
  const marks = ticks(Math.min(...values), Math.max(...values));
  const [top, bottom] = [marks[0], marks[marks.length - 1]];
  const [start, end] = [hands[0], hands[hands.length - 1]];
  /** @param {number} value */
  const y = (value) => ((100 * (top - value)) / (top - bottom)).toFixed(2);
  const paths = lines.map((line, at) => {
    // A gap is left where the player was not dealt in. "h0" draws a lone point.
    const steps = line[of].map((value, point) => {
      const x = ((100 * (hands[point] - start)) / (end - start)).toFixed(2);
      const follows = typeof line[of][point - 1] === "number";
      return value === null ? "" : `${follows ? "L" : "M"}${x} ${y(value)}h0`;
    });
    const look = chosen && chosen !== line.name ? "faint" : "";
    return h("path", { class: `line-${at % COLOURS} ${look}`, d: steps.join("") });
  });
  const grid = h("path", { class: "grid", d: marks.map((mark) => `M0 ${y(mark)}H100`).join("") });
  const label = t("Each player's chips, hand by hand", "Фишки игроков от раздачи к раздаче");
  /** @param {number} mark */
  const amount = (mark) => h("span", {}, (mark < 0 ? "−" : "") + brief(Math.abs(mark)));
  return h(
    "figure",
    { class: "chart", role: "img", "aria-label": label },
    h("div", { class: "amounts" }, marks.map(amount)),
    h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, grid, paths),
    h(
      "figcaption",
      {},
      h("span", {}, t("Start", "Начало")),
      h("span", {}, t(`Hand ${end}`, `Раздача ${end}`)),
    ),
    h(
      "ul",
      { class: "legend" },
      lines.map((line, at) => h("li", { class: `line-${at % COLOURS}` }, own(line.name))),
    ),
  );
}
