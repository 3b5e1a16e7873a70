// Each player's evening, and a chart of the stacks.

import { ask, Fetched } from "../common/api.js";
import { lineChart } from "../common/chart.js";
import { choice, gain, hint, own, REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { brief, chips, handCount, t } from "../common/words.js";

const COLOURS = 10;

/** @param {number | null} share */
const rate = (share) => (share === null ? "—" : `${Math.round(share * 100)}%`);

/** @type {[string, (player: Stats["players"][0]) => string][]} */
const MEASURES = [
  [t("Hands won"), (each) => `${chips(each.hands_won)} / ${chips(each.hands)}`],
  [t("Biggest pot"), (each) => brief(each.biggest_pot)],
  [t("Plays (VPIP)"), (each) => rate(each.vpip)],
  [t("Raises (PFR)"), (each) => rate(each.pfr)],
  [t("3-bets"), (each) => rate(each.three_bet)],
  [
    t("Aggression"),
    ({ aggression }) => (aggression === null ? "—" : chips(Math.round(aggression * 10) / 10)),
  ],
  [t("To showdown"), (each) => rate(each.went_to_showdown)],
  [t("Wins there"), (each) => rate(each.won_at_showdown)],
];

/** @param {Game} game */
export function showStats(game) {
  /** @type {Fetched<Stats>} */
  const stats = new Fetched();
  /** @type {{ of: "stacks" | "nets", name: string | null }} */
  const shown = { of: "stacks", name: null };

  /** @param {Stats} found */
  const view = ({ first, last, players, chart }) => {
    if (!last) return hint(t("No hand has finished yet."));
    /** @param {string} name */
    const colour = (name) =>
      `line-${chart.lines.findIndex((line) => line.name === name) % COLOURS}`;
    /** @type {["stacks" | "nets", string][]} */
    const kinds = [
      ["stacks", t("Stacks")],
      ["nets", t("Won and lost")],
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
    const played = handCount(last - first + 1);
    return [
      choice(t("This evening: {played}", { played }), kinds, shown.of, (of) =>
        Object.assign(shown, { of }),
      ),
      chipsChart(chart, shown.of, shown.name),
      h("ol", { class: "evenings" }, cards),
      hint(
        t(
          "Plays and raises: the share of hands in which the player put chips in by choice, or raised, before the flop. A hand in which they had no turn before the flop is left out. Aggression: bets and raises for each call. Tap a name to follow its line.",
        ),
      ),
    ];
  };
  sheet(t("Statistics"), "stats", () =>
    stats.follow(game.table.books, () => ask(`${game.path}/stats`)).view(view),
  );
}

/** @param {Stats["chart"]} chart @param {"stacks" | "nets"} of @param {string | null} chosen */
function chipsChart({ hands, lines }, of, chosen) {
  const drawn = lines.map((line, at) => ({
    look: `line-${at % COLOURS} ${chosen && chosen !== line.name ? "faint" : ""}`,
    values: line[of],
  }));
  const names = lines.map((line, at) => h("li", { class: `line-${at % COLOURS}` }, own(line.name)));
  const label = t("Each player's chips, hand by hand");
  return lineChart(label, hands, drawn, {
    captions: [t("Start"), t("Hand {number}", { number: hands.at(-1) })],
    legend: h("ul", { class: "legend" }, names),
  });
}
