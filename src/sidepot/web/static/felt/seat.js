// One seat on the felt.

import { classes, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { ALL_IN, brief, CATEGORIES, MOVES, ordinal, percent, t } from "../common/words.js";
import { card } from "./cards.js";
import { chipStacks } from "./chips.js";
import { hueOf, portrait } from "./portraits.js";

/**
 * @param {Scene} scene @param {number} index @param {string} name Shortened to fit.
 * @param {import("./places.js").Place} place
 * @param {string} form The felt's look.
 */
export function seatView(scene, index, name, [row, column, side], form) {
  // Without room, the tag gives way to a bet. The plate then says who is all-in.
  const isRoomy = form.includes("roomy");
  const seat = scene.seats[index];
  const hand = scene.hand;
  const player = seat?.dealt_in ? hand?.players.find((each) => each.seat === index) : undefined;
  const isMine = scene.mine === index;
  const isOver = Boolean(hand?.verdicts);
  const isActing = hand?.to_act === index;
  const { outcome } = scene;
  const faces = (isMine && player && scene.cards) || player?.cards || [];
  const cards = player?.live || faces.some(Boolean) ? faces : [];
  const look = classes({
    [`seat ${side}`]: true,
    tile: form.includes("tight") && side !== "bottom centre",
    empty: !seat,
    mine: isMine,
    acting: isActing,
    out: seat && (hand && !isOver ? !player?.live : seat.sitting_out || !seat.stack),
    offline: seat && !seat.online,
    folded: player && !player.live,
    winner: player && outcome?.winners.includes(index),
    shoved: player?.all_in,
    holds: cards.length,
    open: cards.some(Boolean),
  });
  const left = isActing ? scene.timeLeft : null;
  const [text, kind] = left ? secondsTag(left) : seat ? tagOf(seat, player, scene) : [];
  const tag = text && h("span", { class: `tag ${kind}`, "aria-hidden": left && true }, text);
  const amount = player?.payout || player?.bet || 0;
  const stack = (player && !isOver ? player.stack : seat?.stack) ?? 0;
  const isAllIn = player?.all_in && !isRoomy;
  const face = seat?.portrait_of ?? seat?.name ?? "";
  const dealer = { class: "dealer", role: "img", "aria-label": t("Button") };
  return h(
    "li",
    {
      class: look,
      "data-seat": index,
      "aria-current": isActing,
      style: { "grid-row": row, "grid-column": column, "--hue": seat && hueOf(face) },
    },
    seat && portrait(face),
    h(
      "div",
      { class: "plate" },
      seat ? plate(seat, name, isAllIn ? null : stack, scene) : vacancy(index, scene.vacancy),
      left && h("i", { class: `timer ${kind}`, style: { "--left": left.part } }),
    ),
    h(
      "div",
      { class: "hole", key: `hole ${scene.number}` },
      cards.map((face) => card(face, outcome?.best_five)),
    ),
    isRoomy && h("div", { class: "tag-place" }, tag),
    h(
      "div",
      { class: "front" },
      amount > 0 ? pile(amount, isOver, form, scene.amount) : !isRoomy && kind !== "all-in" && tag,
      scene.button === index && h("span", dealer, "D"),
    ),
  );
}

/** The icons beside a name. @param {Seat | null} seat */
export function marksOf(seat) {
  /** @type {[unknown, import("../common/icons.js").Icon, string][]} */
  const marks = [
    [seat?.is_host, "host", t("host")],
    [seat?.stands_in, "host", t("stands in for the host")],
    [seat?.is_bot, "bot", t("bot")],
    [seat && !seat.online, "offline", t("offline")],
  ];
  return marks.filter(([isSo]) => isSo);
}

/** @param {Seat} seat @param {string} name @param {number | null} stack None if all-in.
 * @param {Scene} scene */
function plate(seat, name, stack, { amount = brief }) {
  const marks = marksOf(seat);
  const whole = [seat.name, ...marks.map(([, , word]) => word)].join(", ");
  return [
    h(
      "span",
      { class: "name", title: whole, role: "img", "aria-label": whole },
      marks.map(([, mark]) => icon(mark)),
      h("bdi", {}, name),
    ),
    stack === null
      ? h("span", { class: "stack all-in" }, ALL_IN)
      : h("span", { class: "stack" }, amount(stack)),
  ];
}

/** @param {number} index @param {Scene["vacancy"]} offer */
function vacancy(index, offer) {
  if (!offer) return h("span", { class: "vacant" }, t("Empty"));
  const label = offer.kind === "sit" ? t("Sit") : t("Bot");
  const what = offer.kind === "sit" ? label : t("Add a bot");
  return h(
    "button",
    {
      type: "button",
      class: `vacant ${offer.kind}`,
      "aria-label": t("{what}: seat {number}", { what, number: index + 1 }),
      onclick: () => offer.take(index),
    },
    icon("plus"),
    label,
  );
}

/** @param {number} amount @param {boolean} isWon @param {string} form */
function pile(amount, isWon, form, written = brief) {
  return h(
    "span",
    { class: isWon ? "pile won" : "pile", key: isWon },
    h("span", { class: "unseen" }, isWon ? t("wins ") : t("bet ")),
    form.includes("tight") ? chipStacks(amount, 2, 4) : chipStacks(amount),
    h("b", {}, (isWon ? "+" : "") + written(amount)),
  );
}

/** @param {TimeLeft} left */
const secondsTag = (left) => [String(Math.ceil(left.seconds)), left.isLate ? "late" : "seconds"];

/** The one thing most worth saying. @param {Seat} seat @param {InHand | undefined} player @param {Scene} scene */
function tagOf(seat, player, { hand, chances, outcome }) {
  const share = player && chances?.[player.seat];
  if (share !== undefined) return [percent(share), share >= 0.5 ? "ahead" : "chance"];
  if (seat.place) return [ordinal(seat.place), seat.place === 1 ? "best" : "plain"];
  if (player && player.category !== null) {
    const category = player.categories[outcome?.board ?? 0] ?? player.category;
    return [CATEGORIES[category], outcome?.winners.includes(player.seat) ? "best" : "plain"];
  }
  if (player?.all_in) return [ALL_IN, "all-in"];
  if (seat.leaving) return [t("Leaving"), "plain"];
  if (seat.sitting_out) return [t("Sitting out"), "plain"];
  if (seat.waiting && !player) return [t("Awaits BB"), "plain"];
  const isStale = hand?.to_act === player?.seat || (hand?.verdicts && player?.live);
  if (player?.last_move && !isStale) return [MOVES[player.last_move], player.last_move];
  if (player?.bet && !hand?.board.length && hand?.straddles.includes(player.seat)) {
    return [t("Straddle"), "bet"];
  }
  if (!seat.online) return [t("Offline"), "plain"];
  if (!player && hand && !hand.verdicts) return [t("Waiting"), "plain"];
  return [];
}
