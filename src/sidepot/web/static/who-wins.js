// "Who wins?": cards are tapped in, and the pots come out with their reasons.

import { ask } from "./api.js";
import { card, cardName, highlight, RANKS, SUITS } from "./cards.js";
import { button, field, fill, h, numberInput, put } from "./dom.js";
import { page } from "./frame.js";
import { iconButton } from "./sheet.js";
import { verdictList } from "./verdicts.js";
import { capital, chips, say, t } from "./words.js";

/** @typedef {{ cards: Face[], paid: number, folded: boolean }} Entry */

/** @returns {Entry} */
const newcomer = (paid = 100) => ({ cards: [null, null], paid, folded: false });

const EXAMPLE = "Ks9d4c4h2s-AhKd.50-KhQc.200-9s8s.200";

/** The question is kept in the address, so it can be reloaded or sent. @param {string} text */
function parse(text) {
  const seen = new Set();
  /** @param {string} run @param {number} count @returns {Face[]} */
  const faces = (run, count) =>
    Array.from({ length: count }, (_, at) => {
      const face = run.slice(2 * at, 2 * at + 2);
      return /^[2-9TJQKA][shdc]$/.test(face) && !seen.has(face) && seen.add(face) ? face : null;
    });
  const [board, ...hands] = text.split("-");
  const players = hands.slice(0, 10).map((hand) => {
    const [cards, paid] = hand.split(".");
    return { cards: faces(cards, 2), paid: Number(paid) || 0, folded: cards === "fold" };
  });
  while (players.length < 2) players.push(newcomer());
  return { board: faces(board, 5), players };
}

export function whoWinsPage() {
  const title = t("Who wins?", "Кто выиграл?");
  document.title = `${title} · Sidepot`;
  let { board, players } = parse(location.hash.slice(1));
  let chosen = 0;
  let asked = 0;
  const table = h("div", { class: "entries" });
  const answer = h("section", { class: "answer", "aria-live": "polite" });
  const slots = () =>
    [board, ...players.filter((each) => !each.folded).map((each) => each.cards)].flatMap((cards) =>
      cards.map((_, at) => ({ cards, at })),
    );
  const nextEmpty = (from = 0) => {
    const empty = slots().flatMap(({ cards, at }, index) => (cards[at] ? [] : [index]));
    return empty.find((index) => index >= from) ?? empty[0] ?? -1;
  };
  const deck = [...SUITS].flatMap((suit) =>
    [...RANKS].map((rank) => {
      const onclick = () => {
        const { cards, at } = slots()[chosen];
        cards[at] = rank + suit;
        draw(chosen);
      };
      const pick = h("button", { type: "button", onclick }, card(rank + suit));
      return { face: rank + suit, pick };
    }),
  );
  const picker = h(
    "div",
    { class: "deck", role: "group", "aria-label": t("Deck", "Колода") },
    ...deck.map((each) => each.pick),
  );

  /** @param {Face[]} cards */
  const slotButtons = (cards) =>
    cards.map((face, at) => {
      const index = slots().findIndex((slot) => slot.cards === cards && slot.at === at);
      const onclick = () => {
        cards[at] = null;
        draw(index);
      };
      const label = face
        ? t(`Take back the ${cardName(face)}`, `Убрать: ${cardName(face)}`)
        : t("Empty place", "Пустое место");
      return h(
        "button",
        {
          type: "button",
          class: "place",
          "aria-label": label,
          "aria-current": index === chosen,
          onclick,
        },
        face && card(face),
      );
    });

  /** @param {Entry} player @param {number} at */
  function playerRow(player, at) {
    const name = t(`Player ${at + 1}`, `Игрок ${at + 1}`);
    const paid = numberInput("paid", player.paid, 0);
    paid.addEventListener("input", () => {
      player.paid = paid.validity.valid ? paid.valueAsNumber : Number.NaN;
      settle();
    });
    const fold = button(
      t("Fold", "Фолд"),
      () => {
        Object.assign(player, { folded: !player.folded, cards: [null, null] });
        draw();
      },
      "small",
    );
    fold.ariaPressed = String(player.folded);
    const remove = () => {
      players.splice(at, 1);
      draw();
    };
    return h(
      "div",
      { class: "entry", role: "group", "aria-label": name },
      h("h2", {}, name, h("span", { class: "outcome" })),
      h(
        "div",
        { class: "places" },
        ...(player.folded ? [card(null), card(null)] : slotButtons(player.cards)),
      ),
      field(t("Put in", "Вложено"), paid),
      fold,
      players.length > 2 && iconButton("close", t("Remove", "Убрать"), remove),
    );
  }

  function draw(from = 0) {
    chosen = nextEmpty(from);
    const used = slots().map(({ cards, at }) => cards[at]);
    // Not `disabled`, which would drop a keyboard's focus from the card just picked.
    for (const { face, pick } of deck) pick.ariaDisabled = String(used.includes(face));
    picker.hidden = chosen < 0;
    const label = t("Board", "Общие карты");
    fill(table, [board, players, chosen], () => [
      h(
        "div",
        { class: "entry common", role: "group", "aria-label": label },
        h("h2", {}, label),
        h("div", { class: "places" }, ...slotButtons(board)),
      ),
      ...players.map(playerRow),
    ]);
    table.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    settle();
  }

  async function settle() {
    /** @param {Face[]} cards */
    const run = (cards) => cards.map((face) => face ?? "__").join("");
    const hands = players.map((each) => (each.folded ? null : run(each.cards)));
    const paid = players.map((each) => each.paid);
    history.replaceState(
      null,
      "",
      `#${[run(board), ...hands.map((hand, at) => `${hand ?? "fold"}.${paid[at]}`)].join("-")}`,
    );
    const question = ++asked;
    const isReady =
      chosen < 0 &&
      hands.some(Boolean) &&
      paid.filter(Boolean).length > 1 &&
      players.every((each) => each.paid >= (each.folded ? 0 : 1));
    /** @type {Answer | undefined} */
    const found = isReady ? await ask("/who-wins", { board: run(board), hands, paid }) : undefined;
    if (question !== asked) return;
    for (const [at, outcome] of table.querySelectorAll(".outcome").entries()) {
      const { holding, payout, returned } = found?.players[at] ?? {};
      const back = returned
        ? t(`, takes back ${chips(returned)}`, `, возврат ${chips(returned)}`)
        : "";
      put(
        outcome,
        h("span", {}, holding ? capital(say(holding)) + back : capital(back.slice(2))),
        payout ? h("b", {}, t(`Wins ${chips(payout)}`, `Выигрыш ${chips(payout)}`)) : null,
      );
    }
    /** @param {number} pot */
    const choose = (pot) => highlight(table, found?.verdicts[pot]?.best_five ?? []);
    choose(0);
    const missing =
      chosen < 0 &&
      t(
        "Give what each player put in, and leave one hand live.",
        "Укажите, кто сколько вложил, и оставьте в игре хотя бы одного.",
      );
    put(answer, found ? verdictList(found.verdicts, choose) : missing);
    if (found && !(document.activeElement instanceof HTMLInputElement))
      answer.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  const load = (text) => {
    ({ board, players } = parse(text));
    draw();
  };
  const add = () => {
    if (players.length < 10) players.push(newcomer(players.at(-1)?.paid));
    draw();
  };
  picker.addEventListener(
    "click",
    (event) => {
      if (event.target instanceof Element && event.target.closest("[aria-disabled=true]"))
        event.stopPropagation();
    },
    true,
  );
  draw();
  return page(
    "who-wins",
    h("h1", {}, title),
    h(
      "p",
      { class: "hint" },
      t(
        "Tap in the cards. List the players clockwise from the button's left.",
        "Выберите карты. Игроки идут по часовой стрелке, начиная слева от баттона.",
      ),
    ),
    table,
    h(
      "div",
      { class: "row" },
      button(t("Add a player", "Добавить игрока"), add, "small"),
      button(t("Example", "Пример"), () => load(EXAMPLE), "small"),
      button(t("Clear", "Очистить"), () => load(""), "small"),
    ),
    answer,
    picker,
  );
}
