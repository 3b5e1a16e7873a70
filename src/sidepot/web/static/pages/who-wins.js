// "Who wins?": cards are tapped in, and the pots come out with their reasons.

import { ask, Fetched } from "../common/api.js";
import { button, hint, iconButton } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { faultIn, field, MOST_CHIPS, wholeNumber } from "../common/forms.js";
import { page } from "../common/frame.js";
import { capital, chips, inContext, say, t } from "../common/words.js";
import { card, cardName, deck } from "../felt/cards.js";
import { Verdicts } from "../felt/verdicts.js";
import { address, MOST_PLAYERS, newcomer, parse, runOf, slotsOf } from "./showdown.js";

/** @typedef {import("./showdown.js").Showdown} Showdown */
/** @typedef {import("./showdown.js").Entry} Entry */

const TITLE = t("Who wins?");
const EXAMPLE = "Ks9d4c4h2s-AhKd.50-KhQc.200-9s8s.200";

export function whoWinsPage() {
  document.title = `${TITLE} · Sidepot`;
  const form = new WhoWins();
  addEventListener("hashchange", () => {
    form.load(location.hash.slice(1));
    redraw();
  });
  return () => form.view();
}

/** @param {Entry} player */
const faultOf = ({ paid, folded }) => faultIn(paid, folded ? 0 : 1, MOST_CHIPS);

class WhoWins {
  now = parse(location.hash.slice(1));
  /** @type {Showdown[]} */
  earlier = [];
  /** The player whose amount is being typed: all of it is one step to undo. */
  typingFor = -1;
  /** The next card goes into the first empty place from here. */
  from = 0;
  /** Whether to bring the next card's place into view, once it is drawn. */
  isScrollDue = false;
  /** @type {Fetched<Answer>} */
  answer = new Fetched();
  verdicts = new Verdicts();

  /** The only way in which the question changes. @param {(next: Showdown) => unknown} edit */
  change(edit, typingFor = -1) {
    const next = structuredClone(this.now);
    edit(next);
    const isNew = JSON.stringify(next) !== JSON.stringify(this.now);
    if (isNew && (typingFor < 0 || typingFor !== this.typingFor)) this.earlier.push(this.now);
    this.typingFor = typingFor;
    this.show(next);
  }

  /** @param {Showdown} showdown */
  show(showdown) {
    this.now = showdown;
    this.verdicts.restart();
    this.isScrollDue = this.typingFor < 0;
    history.replaceState(null, "", `#${address(showdown)}`);
  }

  /** @param {string} text */
  load(text) {
    this.from = 0;
    this.change((next) => Object.assign(next, parse(text)));
  }

  undo() {
    this.typingFor = -1;
    this.from = 0;
    this.show(this.earlier.pop() ?? this.now);
  }

  /** The place for the next card, or -1. */
  get chosen() {
    const empty = slotsOf(this.now).flatMap(({ face }, index) => (face ? [] : [index]));
    return empty.find((index) => index >= this.from) ?? empty[0] ?? -1;
  }

  /** @param {number} index @param {Face} face */
  put(index, face) {
    this.from = index;
    this.change((next) => {
      const { cards, at } = slotsOf(next)[index];
      cards[at] = face;
    });
  }

  /** Asks the server, if the question is whole. */
  follow() {
    const { board, players } = this.now;
    if (this.chosen >= 0 || players.some(faultOf)) return false;
    const question = {
      board: runOf(board),
      hands: players.map((each) => (each.folded ? null : runOf(each.cards))),
      paid: players.map((each) => wholeNumber(each.paid)),
    };
    return this.answer.follow(question, () => ask("/who-wins", question)).isCurrent;
  }

  view() {
    // An answer is shown only beside the question that it is for.
    const isAnswered = this.follow();
    const refusal = isAnswered ? this.answer.refusal : null;
    const found = isAnswered && !refusal ? this.answer.value : undefined;
    const five = this.verdicts.chosen(found?.verdicts)?.best_five;
    const { board, players } = this.now;
    const label = inContext("for beginners", "Board");
    /** @param {Element} area */
    const drawn = (area) => {
      const place = area.querySelector(".place[aria-current=true]");
      if (this.isScrollDue) place?.scrollIntoView({ block: "nearest" });
      this.isScrollDue = false;
    };
    const advice = t("Tap in the cards. List the players clockwise from the button's left.");
    return page(
      "who-wins",
      h(
        "div",
        { class: "entries", tabindex: -1, drawn },
        h("h1", {}, TITLE),
        hint(advice),
        h(
          "div",
          { class: "entry common", role: "group", "aria-label": label },
          h("h2", {}, label),
          this.places(board, five),
        ),
        players.map((player, at) => {
          const isBlamed = [`paid.${at}`, "paid"].includes(refusal?.field ?? "");
          return this.playerRow(player, at, isBlamed, found?.players[at], five);
        }),
      ),
      h(
        "div",
        { class: "tools", tabindex: -1 },
        h(
          "section",
          { class: "answer", "aria-live": "polite" },
          isAnswered && this.answer.view(({ verdicts }) => this.verdicts.view(verdicts)),
        ),
        this.chosen >= 0 && this.deck(),
        this.tools(),
      ),
    );
  }

  /** @param {Face[]} cards @param {string[]} [five] */
  places(cards, five) {
    const first = slotsOf(this.now).findIndex((slot) => slot.cards === cards);
    const buttons = cards.map((face, at) =>
      h(
        "button",
        {
          type: "button",
          key: at,
          class: "place",
          "aria-label": face
            ? t("Take back the {card}", { card: cardName(face) })
            : t("Empty place"),
          "aria-current": first + at === this.chosen,
          onclick: () => this.put(first + at, null),
        },
        face && card(face, five),
      ),
    );
    return h("div", { class: "places" }, buttons);
  }

  /**
   * @param {Entry} player @param {number} at @param {boolean} isBlamed By the server.
   * @param {Answer["players"][0]} [outcome] @param {string[]} [five]
   */
  playerRow(player, at, isBlamed, outcome, five) {
    const name = t("Player {number}", { number: at + 1 });
    const fault = faultOf(player);
    /** @param {Partial<Entry>} changes */
    const edit = (changes, typingFor = -1) =>
      this.change(({ players }) => Object.assign(players[at], changes), typingFor);
    const paid = {
      inputmode: "numeric",
      value: player.paid,
      style: { "--digits": player.paid.length },
      "aria-invalid": Boolean(fault) || isBlamed,
      oninput: (/** @type {any} */ event) => edit({ paid: event.target.value }, at),
    };
    const fold = () => edit({ folded: !player.folded, cards: [null, null] });
    const remove = () => this.change(({ players }) => players.splice(at, 1));
    return h(
      "div",
      { class: "entry", role: "group", "aria-label": name },
      h(
        "h2",
        {},
        name,
        h(
          "span",
          { class: "outcome" },
          fault ? h("span", { class: "fault" }, fault) : outcomeOf(outcome),
        ),
      ),
      player.folded
        ? h("div", { class: "places" }, card(null), card(null))
        : this.places(player.cards, five),
      field(t("Put in"), paid),
      button(t("Fold"), fold, "small", { "aria-pressed": player.folded }),
      this.now.players.length > 2 && iconButton("close", t("Remove"), remove),
    );
  }

  deck() {
    const chosen = slotsOf(this.now).flatMap(({ face }) => face ?? []);
    // Not `barred`, which would drop a keyboard's focus from the card just picked.
    return deck((face) => chosen.includes(face) || this.put(this.chosen, face), { chosen });
  }

  tools() {
    const add = () => this.change(({ players }) => players.push(newcomer(players.at(-1)?.paid)));
    const isFull = this.now.players.length >= MOST_PLAYERS;
    return h(
      "div",
      { class: "row" },
      button(inContext("short button", "Add a player"), add, "small", { disabled: isFull }),
      button(t("Undo"), () => this.undo(), "small", { disabled: !this.earlier.length }),
      button(t("Example"), () => this.load(EXAMPLE), "small"),
      button(t("Clear"), () => this.load(""), "small"),
    );
  }
}

/** @param {Answer["players"][0]} [outcome] */
function outcomeOf(outcome) {
  const { holding, payout, returned } = outcome ?? {};
  const back = returned && t("takes back {returned}", { returned: chips(returned) });
  return [
    h("span", {}, capital([holding && say(holding), back].filter(Boolean).join(", "))),
    payout ? h("b", {}, t("Wins {payout}", { payout: chips(payout) })) : null,
  ];
}
