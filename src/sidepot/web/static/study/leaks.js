// Leaks: what the reviewed decisions cost, and the rates that lie outside sound play.

import { Fetched } from "../common/api.js";
import { button, figures, hint } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { capital, chips, counted, handCount, positionName, say, t } from "../common/words.js";
import { bb, fixed, share } from "../review/figures.js";
import { address, here, link, query, toHands, within } from "./address.js";
import { NO_HANDS, pagedList } from "./hands.js";
import { answerAt, changes, nameOf } from "./library.js";
import { panel, STATS, typeChoice } from "./terms.js";
import { ask } from "./waiting.js";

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
      answerAt(this.costs, address("/costs", { type }), (costs) =>
        panel(t("What costs the most"), costlyHabits(costs), reviewing(costs)),
      ),
      answerAt(this.leaks, address("/leaks"), (leaks) =>
        h("div", { class: "pair" }, leakList(leaks), leaks.rates.length > 0 && rates(leaks)),
      ),
      answerAt(this.costs, address("/costs", { type }), (costs) => [
        costs.reviewed + costs.stale > 0 && panel(t("What the decisions cost"), sums(costs, spot)),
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

/** @param {Costs} costs */
function costlyHabits(costs) {
  const { habits, only, reviewed, stale, left } = costs;
  if (!reviewed && !stale) {
    return left > 0 && hint(t("No hand is reviewed yet. Review them to see what costs money."));
  }
  const items = habits.map(({ name, text }) =>
    h("li", {}, link(address("/hands", { ...within(only), spot: name }), {}, say(text))),
  );
  const none = t("No mistake comes up in more than one reviewed hand.");
  const which = t("These come up in two hands or more. The costliest single decisions are below.");
  const list = [h("ol", { class: "habits" }, items), hint(which)];
  return [typeChoice(costs), items.length ? list : h("p", {}, none)];
}

/** @param {Leaks} found */
function leakList({ hands, played, leaks, unskewed }) {
  const title = t("Rates outside sound play");
  if (!played) return panel(title, hint(NO_HANDS));
  if (unskewed) {
    const why = t(
      "These hands were chosen by their cards, their play or their result, so their rates cannot be set beside those of all hands.",
    );
    const label = t("Look for leaks without those filters");
    return panel(title, hint(why), link(here(unskewed), { class: "button" }, label));
  }
  const unknown =
    played > hands &&
    hint(
      t(
        "Not compared: {n}. Sound rates are known only for no-limit with three or more players, no antes or straddles, and stacks of 40 big blinds or more.",
        { n: handCount(played - hands) },
      ),
    );
  if (!hands) return panel(title, unknown);
  /** @param {Rate} one @param {Rate} other */
  const isAlike = (one, other) => one.stat === other.stat && one.is_more === other.is_more;
  /** @param {Leaks["leaks"][0]} leak */
  const parts = (leak) =>
    leaks
      .filter((part) => part.position && !leak.position && isAlike(part, leak))
      .map((part) =>
        toHands(
          within(part.only),
          `${positionName(part.position ?? "")} ${share(part.rate)} / ${say(part.sound)}`,
        ),
      );
  const items = leaks
    .filter(
      (leak) => !leak.position || !leaks.some((whole) => !whole.position && isAlike(whole, leak)),
    )
    .map((leak) =>
      h("li", {}, toHands(within(leak.only), say(leak.text)), h("small", {}, parts(leak))),
    );
  const n = handCount(hands);
  return panel(
    title,
    hint(
      t(
        "Rates that lie outside those of professionals in the same seats, by more than chance allows. The costliest by the reviews is first. Compared: {n}.",
        { n },
      ),
    ),
    items.length ? h("ol", { class: "leaks" }, items) : h("p", {}, t("None was found.")),
    unknown,
  );
}

/** @param {Leaks} found */
function rates({ rates: all, only }) {
  const rows = all.map(({ stat, rate, sound, chances, is_leak }) => [
    [STATS[stat][0], is_leak && h("small", { class: "leak" }, t("leak"))],
    toHands(within(only, `did:${stat}`), share(rate)),
    say(sound),
    toHands(within(only, `chance:${stat}`), chips(chances)),
  ]);
  const heads = [t("Statistic"), t("Player"), t("Sound play"), t("Chances")];
  return panel(t("Beside sound play"), figures("", heads, rows));
}

let timer = 0;

/** How many hands are reviewed, and the button that reviews the rest. @param {Costs} costs */
export function reviewing({ reviewed, stale, left, is_running }) {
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
    stale > 0 &&
      hint(
        t("Reviews by an earlier strategy: {stale}. They count until they are done again.", {
          stale: chips(stale),
        }),
      ),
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
  const { left, hands, only, loss_bb, by_street, by_kind } = costs;
  if (!loss_bb) {
    const none = hands ? t("No mistake was found.") : t("None of these hands is reviewed yet.");
    return h("p", {}, none);
  }
  /** @param {string} head @param {Costs["by_street"]} groups */
  const table = (head, groups) => {
    const rows = groups.map(({ name, mistakes, loss_bb: lost }) =>
      [capital(nameOf(name)), chips(mistakes), fixed(lost)].map((text) => {
        const look = { class: "figure", "aria-current": name === spot, staysPut: true };
        return link(here({ spot: name === spot ? null : name }), look, text);
      }),
    );
    return figures("", [head, t("Costly decisions"), t("Cost, bb")], rows);
  };
  // The largest hands alone would overstate the rate.
  const rate = left ? "" : `, ${fixed((100 * loss_bb) / hands)} ${t("bb/100")}`;
  return [
    h(
      "p",
      {},
      t("Lost in all: "),
      toHands({ ...within(only), spot: ANY_SPOT }, h("b", {}, bb(loss_bb) + rate)),
    ),
    h("div", { class: "pair" }, table(t("Street"), by_street), table(t("Spot"), by_kind)),
  ];
}
