// A past hand's replay, and its review on request.

import { ask } from "../common/api.js";
import { button, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { t } from "../common/words.js";
import { Replayer } from "../felt/replayer.js";
import { ReviewedHand } from "../review/panel.js";

/** @param {Game} game @param {number} number */
export async function showReplay(game, number, isReviewed = false) {
  const path = `${game.path}/hands/${number}`;
  /** @type {Replay} */
  const replay = await ask(path);
  const replayer = new Replayer(replay);
  const panel = new ReviewedHand(replayer, (assumed) => ask(`${path}/review`, assumed));
  let isOpen = isReviewed;
  const open = () => {
    isOpen = true;
  };
  const body = () => {
    if (!isOpen) return replayer.view();
    if (!isAgainstPeople(game)) return panel.view();
    // The server has refused too, if it was asked just then.
    if (panel.review.refusal) panel.review.askAgain();
    const closed = t(
      "No review is shown while you play a hand against another person. Sit out to read it in peace.",
    );
    return replayer.view(h("div", { role: "status" }, hint(closed)));
  };
  const offer = () => replay.seat !== null && !isOpen && button(t("Review"), open, "small primary");
  sheet(t("Hand {number}", { number }), "replay", body, offer);
}

/** @param {Game} game */
const isAgainstPeople = ({ isInPlay, player, table }) =>
  isInPlay &&
  player?.live &&
  table.hand?.players.some((each) => each !== player && !table.seats[each.seat]?.is_bot);
