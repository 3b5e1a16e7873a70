// One seat on the felt.

import { card } from "./cards.js";
import { classes, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { ALL_IN, brief, CATEGORIES, MOVES, ordinal, percent, t } from "./words.js";

export class SeatView {
  /** @param {number} index @param {(seat: number) => void} onVacancy */
  constructor(index, onVacancy) {
    this.index = index;
    this.onVacancy = onVacancy;
    this.plate = h("div", { class: "plate" });
    this.hole = h("div", { class: "hole" });
    this.tag = h("div", { class: "tag-place" });
    this.bet = h("div", { class: "bet" });
    this.button = h("div", { class: "button-place" });
    this.timer = h("div", { class: "timer", "aria-hidden": true });
    const parts = [this.plate, this.hole, this.timer, this.tag, this.bet, this.button];
    this.element = h("li", { "data-seat": index }, ...parts);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { index } = this;
    const seat = scene.seats[index];
    const hand = scene.hand;
    const player = seat?.dealt_in ? hand?.players.find((each) => each.seat === index) : undefined;
    const isMine = scene.mine === index;
    const isOver = Boolean(hand?.verdicts);
    const isActing = hand?.to_act === index;
    const faces = (isMine && player && scene.cards) || player?.cards || [];
    const cards = player?.live || faces.some(Boolean) ? faces : [];
    this.element.className = classes({
      seat: true,
      empty: !seat,
      mine: isMine,
      acting: isActing,
      out: seat && (hand && !isOver ? !player?.live : seat.sitting_out || !seat.stack),
      folded: player && !player.live,
      winner: player?.payout,
      open: cards.some(Boolean),
    });
    this.element.setAttribute("aria-current", String(isActing));
    const stack = player && !isOver ? player.stack : seat?.stack;
    fill(this.plate, seat ? [seat.name, stack, seat.online] : scene.vacancy, () =>
      seat ? plate(seat, stack ?? 0) : [this.vacancy(scene.vacancy)],
    );
    fill(this.hole, [scene.number, cards], () => cards.map(card));
    const [text, look] = seat ? tagOf(seat, player, scene) : [];
    fill(this.tag, text, () => [text && h("span", { class: `tag ${look}` }, text)]);
    const amount = player?.payout || player?.bet || 0;
    fill(this.bet, [amount, isOver], () => [amount > 0 && pile(amount, isOver)]);
    fill(this.button, scene.button === index, () => [
      scene.button === index &&
        h("span", { class: "dealer", role: "img", "aria-label": t("Button", "Баттон") }, "D"),
    ]);
  }

  /** @param {Scene["vacancy"]} vacancy */
  vacancy(vacancy) {
    if (!vacancy) return h("span", { class: "vacant" }, t("Empty", "Свободно"));
    const label = vacancy === "sit" ? t("Sit", "Сесть") : t("Bot", "Бот");
    const what = vacancy === "sit" ? label : t("Add a bot", "Добавить бота");
    const number = this.index + 1;
    return h(
      "button",
      {
        type: "button",
        class: `vacant ${vacancy}`,
        "aria-label": t(`${what}: seat ${number}`, `${what}: место ${number}`),
        onclick: () => this.onVacancy(this.index),
      },
      icon("plus"),
      label,
    );
  }

  /** @param {ReturnType<typeof timeLeft>} left */
  drawClock(left) {
    this.timer.className = classes({ timer: true, on: left, late: left?.isLate });
    this.timer.style.setProperty("--left", String(left?.part ?? 1));
    const seconds = left && Math.ceil(left.seconds);
    fill(this.timer, seconds, () => [left && h("span", {}, String(seconds))]);
  }
}

/** The turn's time runs first, and then the bank's. @param {Clock} clock @param {number} since */
export function timeLeft(clock, since) {
  if (clock.kind !== "timeout" || clock.seconds < 1) return null;
  const turn = clock.seconds - clock.waited - since;
  const inBank = turn <= 0 && clock.bank > 0;
  const seconds = Math.max(0, inBank ? turn + clock.bank : turn);
  const part = seconds / (inBank ? clock.bank : clock.seconds);
  return { seconds, part, inBank, isLate: inBank || seconds < 5 };
}

/** @param {Seat} seat @param {number} stack */
function plate(seat, stack) {
  const status = seat.is_bot ? t("bot", "бот") : !seat.online && t("offline", "не в сети");
  return [
    h(
      "span",
      { class: "name", title: seat.name },
      status && icon(seat.is_bot ? "bot" : "offline"),
      h("bdi", {}, seat.name),
      status && h("span", { class: "unseen" }, `, ${status}`),
    ),
    h("span", { class: "stack" }, brief(stack)),
  ];
}

/** @param {number} amount @param {boolean} isWon */
function pile(amount, isWon) {
  return h(
    "span",
    { class: isWon ? "pile won" : "pile" },
    h("span", { class: "unseen" }, isWon ? t("wins ", "выигрыш ") : t("bet ", "ставка ")),
    !isWon && h("i", { class: "chip" }),
    (isWon ? "+" : "") + brief(amount),
  );
}

/** The one thing most worth saying. @param {Seat} seat @param {InHand | undefined} player @param {Scene} scene */
function tagOf(seat, player, scene) {
  const share = player && scene.chances?.[player.seat];
  if (share !== undefined) return [percent(share), share >= 0.5 ? "ahead" : "chance"];
  if (player && player.category !== null) {
    return [CATEGORIES[player.category], player.payout ? "best" : "plain"];
  }
  if (seat.place) return [ordinal(seat.place), seat.place === 1 ? "best" : "plain"];
  if (player?.all_in) return [ALL_IN, "all-in"];
  if (seat.leaving) return [t("Leaving", "Уходит"), "plain"];
  if (seat.sitting_out) return [t("Sitting out", "Пропускает"), "plain"];
  const isStale = scene.hand?.to_act === player?.seat || (scene.hand?.verdicts && player?.live);
  if (player?.last_move && !isStale) return [MOVES[player.last_move], player.last_move];
  if (!player && scene.hand && !scene.hand.verdicts) return [t("Waiting", "Ждёт"), "plain"];
  return [];
}
