// A full table's waiting list.

import { button, hint } from "../common/controls.js";
import { Draft } from "../common/forms.js";
import { notify } from "../common/notices.js";
import { prefs, remember } from "../common/prefs.js";
import { sheet } from "../common/sheet.js";
import { duration, t } from "../common/words.js";
import { chime } from "../felt/sounds.js";
import { nameField } from "../terms/fields.js";
import { gameFacts } from "./about.js";
import { takeSeat, thatIsMe } from "./joining.js";

export const JOIN_QUEUE = t("Join the waiting list");

/** @param {State} state */
const ownPlace = ({ table, me }) => table.queue.find((each) => each.name === me.name);

/** @param {Game} game */
export function joinQueue(game) {
  const draft = new Draft(() => ({ name: game.me.name ?? prefs.name }));
  const how = t(
    "When your turn comes, a seat is held for you for two minutes. Nothing is charged until you take it.",
  );
  sheet(t("Waiting list"), "", (close) => {
    if (!game.may("wait_for_seat")) return null;
    const submit = async () => {
      await game.send("wait_for_seat", { name: draft.get("name") });
      remember({ name: draft.get("name") });
      close();
    };
    return [
      draft.form(
        JOIN_QUEUE,
        submit,
        nameField(draft, true),
        thatIsMe(game, draft, close),
        hint(how),
      ),
      gameFacts(game),
    ];
  });
}

/** For one who is on it. @param {Game} game @returns {import("./waiting.js").Situation | undefined} */
export function ofQueue(game) {
  const { table, me } = game;
  const place = ownPlace(game);
  if (!place || me.status === "asking") return;
  const leave = button(t("Leave the list"), () => game.send("leave"));
  if (place.left === null || !game.may("join")) {
    const number = table.queue.indexOf(place) + 1;
    return [t("You are number {number} on the waiting list.", { number }), leave];
  }
  // It lapses during a pause too.
  const time = duration(place.left - (performance.now() - game.heardAt) / 1000);
  const label = me.needs_approval ? t("Ask for a seat") : t("Take a seat");
  return [
    t("A seat is held for you: {time}.", { time }),
    leave,
    button(label, () => takeSeat(game, null), "primary"),
  ];
}

/** One who waits may be looking elsewhere. @param {Game} game @param {State} before */
export function tellOfSeat(game, before) {
  if (!ownPlace(game)?.held || ownPlace(before)?.held) return;
  chime();
  notify(t("A seat is free for you."), "rule");
}
