// Ending a tournament with a deal by ICM.

import { button, figures, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { chips, duration, t } from "../common/words.js";

export const OFFER_DEAL = t("Offer a deal");
const HOW = t(
  "The prizes that are left are shared by ICM: each player gets what their stack would win on average. The tournament ends only if everyone left accepts.",
);

/** @param {Game} game */
export const offerDeal = (game) => game.confirm("offer_deal", OFFER_DEAL, () => HOW, "primary");

/** @param {Game} game */
function timeToAnswer({ table: { clock }, elapsed }) {
  return clock?.kind === "offer" ? ` (${duration(clock.seconds - clock.waited - elapsed)})` : "";
}

/**
 * @param {Game} game @param {NonNullable<Tournament["offer"]>} offer
 * @returns {import("./waiting.js").Situation | undefined}
 */
export function dealSituation(game, { by, shares }) {
  if (!shares) return;
  const mine = shares.find((each) => each.name === game.me.name);
  const share = mine && t(" You would get {prize}.", { prize: chips(mine.prize) });
  return [
    `${by} ${t("offers a deal")}${timeToAnswer(game)}.${share ?? ""}`,
    button(t("See the deal"), () => showDeal(game), "primary"),
  ];
}

/** @param {Game} game */
function showDeal(game) {
  sheet(t("A deal by ICM"), "", () => {
    const offer = game.table.tournament?.offer;
    if (!offer?.shares) return null;
    const heads = [t("Player"), t("Chips"), t("Gets")];
    const rows = offer.shares.map(({ name, stack, prize }) => [
      [own(name), offer.accepted.includes(name) && h("small", { class: "up" }, t("accepts"))],
      chips(stack),
      h("b", {}, chips(prize)),
    ]);
    return [
      figures("", heads, rows),
      hint(HOW, timeToAnswer(game)),
      h(
        "div",
        { class: "tiles" },
        game.may("refuse_deal") && button(t("Play on"), () => game.send("refuse_deal")),
        game.may("accept_deal") && button(t("Accept"), () => game.move("accept_deal"), "primary"),
      ),
    ];
  });
}
