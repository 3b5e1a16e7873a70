// What an open hand has besides its replay: its players, its text, its note, and removing it.

import { button, figures, hint, own, REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { sheet } from "../common/sheet.js";
import { positionName, t } from "../common/words.js";
import { Felt } from "../felt/felt.js";
import { Replayer } from "../felt/replayer.js";
import { bb, fixed } from "../review/figures.js";
import { keep, kept } from "../review/kept.js";
import { link } from "./address.js";
import { change, changes } from "./library.js";
import { noteButton, noteLine } from "./notes.js";
import { inUnits } from "./terms.js";
import { ask } from "./waiting.js";

let inBlinds = Boolean(kept("in blinds"));

class FeltWithPositions extends Felt {
  /** @param {OpenHand["players"]} players */
  constructor(players) {
    super(t("Replay"), { isSilent: true });
    // Every language knows the short English names, and a plate has no room for more.
    this.positions = players.map(({ position }) => position);
  }

  /** @override @param {Scene} scene */
  view(scene) {
    const seats = scene.seats.map(
      (seat, at) =>
        seat && { ...seat, portrait_of: seat.name, name: `${this.positions[at]} ${seat.name}` },
    );
    return super.view({ ...scene, seats });
  }
}

/** @param {OpenHand} hand */
export function replayerOf({ replay, money, big_blind, players }) {
  const inMoney = inUnits(money);
  /** @param {number} units */
  const amount = (units) => {
    const blinds = units / big_blind;
    if (!inBlinds || inMoney(units) === "?") return inMoney(units);
    return `${fixed(blinds, Number.isInteger(blinds) || blinds >= 100 ? 0 : 1)}\u00a0${t("bb")}`;
  };
  const replayer = new Replayer(replay, amount);
  replayer.felt = new FeltWithPositions(players);
  return replayer;
}

/** @param {OpenHand} hand */
export function handTools(hand) {
  const { number, seat } = hand.replay;
  /** @param {string} what @param {object} [body] */
  const act = async (what, body) => {
    await change(`/hands/${number}/${what}`, body);
    const { note, is_mine, is_removed } = await ask(`/hands/${number}`);
    Object.assign(hand, { note, is_mine, is_removed });
  };
  const flip = () => {
    inBlinds = !inBlinds;
    keep("in blinds", inBlinds);
  };
  const look = { "aria-pressed": inBlinds, title: t("Amounts in big blinds"), ...REPEATS };
  const subject = `${number} ${hand.summary.hand}`;
  const tools = [
    button(t("In bb"), flip, "small", look),
    button(t("Details"), () => showDetails(hand, () => act("remove")), "small"),
    noteButton(subject, hand.note, (typed) => act("note", typed)),
    hand.prizes !== null && button(t("Prizes"), () => askPrizes(hand), "small"),
  ];
  const ownership = hand.is_removed
    ? [hint(t("This hand is removed.")), button(t("Restore"), () => act("restore"), "small")]
    : !hand.is_mine && [
        hint(t("It is not counted as yours.")),
        button(
          t("I am {name}", { name: hand.summary.player }),
          () => act(`${seat}/claim`),
          "small",
        ),
      ];
  return h("div", { class: "hand-tools" }, tools, ownership, noteLine(hand.note));
}

/** @param {OpenHand} hand */
function askPrizes({ replay, prizes }) {
  const draft = new Draft(() => ({ prizes: prizes?.join("; ") }));
  const save = async () => {
    await change(`/hands/${replay.number}/prizes`, { prizes: draft.get("prizes") });
    changes.prizes++;
  };
  const effect = t(
    "They are kept for this tournament's hands with the same chips in play, and count in your leaks and the trainer. Leave it empty to go by the files.",
  );
  const label = t("Prizes left, if all the players are at this table");
  sheet(t("The tournament's prizes"), "", (close) =>
    draft.form(
      t("Save"),
      () => save().then(close),
      draft.text("prizes", label, { placeholder: "50, 30, 20", autofocus: true }),
      hint(effect),
    ),
  );
}

/** Each name leads to that player's results. @param {OpenHand} hand @param {() => Promise<void>} remove */
function showDetails({ players, text, summary, is_removed }, remove) {
  const path = location.pathname;
  const rows = players.map(({ name, position, stack_bb, note }) => {
    const wanted = new URLSearchParams({ player: name });
    if (summary.site) wanted.set("site", summary.site);
    return [
      [link(`/?${wanted}`, { class: "figure" }, own(name)), noteLine(note)],
      positionName(position),
      stack_bb === null ? "?" : bb(stack_bb),
    ];
  });
  sheet(t("Details"), "filtering", (close) => {
    if (location.pathname !== path) return null;
    return [
      figures("", [t("Player"), t("Position"), t("Stack")], rows),
      h("pre", { class: "hand-text", tabindex: 0, "aria-label": t("A hand's text") }, own(text)),
      !is_removed && button(t("Remove this hand"), () => remove().then(close), "danger"),
    ];
  });
}
