// Leaks: the rates that stray from a strong player's, and what the reviewed decisions cost.

import { ask, Fetched } from "../common/api.js";
import { button, figures, hint } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { capital, chips, counted, positionName, say, t } from "../common/words.js";
import { bb, fixed, share } from "../review/figures.js";
import { address, here, link, query, toHands, within } from "./address.js";
import { NO_HANDS, pagedList } from "./hands.js";
import { answerAt, changes, nameOf } from "./library.js";
import { panel, STATS, typeChoice } from "./terms.js";

const POLLING = 2000;
const ANY_SPOT = "any";

export class LeaksScreen {
  /** @type {Fetched<Leaks>} */
  leaks = new Fetched();
  /** @type {Fetched<Costs>} */
  costs = new Fetched();
  /** @type {Fetched<FoundPage>} */
  mistakes = new Fetched();

  view() {
    const { spot, type } = query();
    const title = t("The costliest decisions") + (spot ? `: ${nameOf(spot)}` : "");
    return [
      answerAt(this.leaks, address("/leaks"), (leaks) =>
        h("div", { class: "pair" }, leakList(leaks), leaks.rates.length > 0 && rates(leaks)),
      ),
      answerAt(this.costs, address("/costs", { type }), (costs) => [
        panel(t("What the decisions cost"), reviewing(costs), sums(costs, spot)),
        costs.loss_bb > 0 &&
          pagedList(
            this.mistakes,
            { ...within(costs.only), spot: spot ?? ANY_SPOT },
            (count, list) => count > 0 && panel(title, list),
          ),
      ]),
    ];
  }
}

/** @param {Leaks} found */
function leakList({ hands, leaks, bot, unskewed }) {
  const title = t("Leaks");
  if (unskewed) {
    const why = t(
      "These hands were chosen by their cards, their play or their result, so their rates cannot be set beside the bot's over all hands.",
    );
    const label = t("Look for leaks without those filters");
    return panel(title, hint(why), link(here(unskewed), { class: "button" }, label));
  }
  if (!hands) {
    const needs = t(
      "Leaks are looked for in no-limit hands without antes or straddles, with stacks of 40 big blinds or more.",
    );
    return panel(title, hint(needs));
  }
  /** @param {Rate} one @param {Rate} other */
  const isAlike = (one, other) => one.stat === other.stat && one.is_more === other.is_more;
  /** @param {Leaks["leaks"][0]} leak */
  const parts = (leak) =>
    leaks
      .filter((part) => part.position && !leak.position && isAlike(part, leak))
      .map((part) =>
        toHands(
          within(part.only),
          `${positionName(part.position ?? "")} ${share(part.rate)} / ${share(part.reference)}`,
        ),
      );
  const items = leaks
    .filter(
      (leak) => !leak.position || !leaks.some((whole) => !whole.position && isAlike(whole, leak)),
    )
    .map((leak) =>
      h("li", {}, toHands(within(leak.only), say(leak.text)), h("small", {}, parts(leak))),
    );
  const n = counted(t("{n} {n:hand|hands}"), hands);
  return panel(
    title,
    hint(
      t(
        "Rates that differ from those of the bot {bot}, in the same seats, by more than chance allows. {n}.",
        { bot, n },
      ),
    ),
    items.length ? h("ol", { class: "leaks" }, items) : h("p", {}, t("None was found.")),
  );
}

/** @param {Leaks} found */
function rates({ rates: all, bot, only }) {
  const rows = all.map(({ stat, rate, reference, chances, is_leak }) => [
    [STATS[stat][0], is_leak && h("small", { class: "leak" }, t("leak"))],
    toHands(within(only, `did:${stat}`), share(rate)),
    share(reference),
    toHands(within(only, `chance:${stat}`), chips(chances)),
  ]);
  const heads = [t("Statistic"), t("Player"), bot, t("Chances")];
  return panel(t("Beside the bot"), figures("", heads, rows));
}

let timer = 0;

/** How many hands are reviewed, and the button that reviews the rest. @param {Costs} costs */
export function reviewing({ reviewed, left, is_running }) {
  if (!reviewed && !left) {
    const none = t("Only hands with known cards can be reviewed.");
    return hint(`${NO_HANDS} ${none}`);
  }
  if (is_running && !timer) {
    timer = setTimeout(() => {
      timer = 0;
      changes.reviews++;
      redraw();
    }, POLLING);
  }
  /** @param {string} path */
  const order = async (path) => {
    await ask(path, {});
    changes.reviews++;
  };
  const [done, all] = [chips(reviewed), chips(reviewed + left)];
  const start = counted(t("Review {n} {n:hand|hands}"), left);
  return h(
    "div",
    { class: "reviewing" },
    h("p", { role: "status" }, t("Reviewed: {done} of {all}.", { done, all })),
    is_running
      ? button(t("Stop"), () => order("/reviews/stop"))
      : left > 0 && button(start, () => order(address("/reviews/start")), "primary"),
    left > 0 &&
      h("i", { class: "progress", style: { "--filled": share(reviewed / (reviewed + left)) } }),
    left > 0 &&
      hint(
        t(
          "The largest wins and losses come first. It goes on while you look at other things, and what is done is kept.",
        ),
      ),
  );
}

/** @param {Costs} costs @param {string} [spot] */
function sums(costs, spot) {
  const { reviewed, left, hands, only, loss_bb, by_street, by_kind } = costs;
  if (!reviewed) return null;
  if (!loss_bb) {
    const none = hands ? t("No mistake was found.") : t("None of these hands is reviewed yet.");
    return [typeChoice(costs), h("p", {}, none)];
  }
  /** @param {string} head @param {Costs["by_street"]} groups */
  const table = (head, groups) => {
    const rows = groups.map(({ name, mistakes, loss_bb: lost }) =>
      [capital(nameOf(name)), chips(mistakes), fixed(lost)].map((text) => {
        const look = { class: "figure", "aria-current": name === spot, staysPut: true };
        return link(here({ spot: name === spot ? null : name }), look, text);
      }),
    );
    return figures("", [head, t("Mistakes"), t("Cost, bb")], rows);
  };
  // The largest hands alone would overstate the rate.
  const rate = left ? "" : `, ${fixed((100 * loss_bb) / hands)} ${t("bb/100")}`;
  return [
    typeChoice(costs),
    h(
      "p",
      {},
      t("Lost in all: "),
      toHands({ ...within(only), spot: ANY_SPOT }, h("b", {}, bb(loss_bb) + rate)),
    ),
    h("div", { class: "pair" }, table(t("Street"), by_street), table(t("Spot"), by_kind)),
  ];
}
