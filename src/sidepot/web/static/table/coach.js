// The teaching mode: a strip above the controls, and the rules on request.

import { ask, Fetched } from "../common/api.js";
import { button, hint, REPEATS } from "../common/controls.js";
import { classes, h } from "../common/dom.js";
import { sheet } from "../common/sheet.js";
import { capital, say, t } from "../common/words.js";
import { cardRow, withSuits } from "../felt/cards.js";
import { Glossary } from "./glossary.js";
import { showReplay } from "./replay.js";
import { shortcut } from "./shortcuts.js";

export const RULES = t("Rules and hands");

export class Coach {
  /** The hint, or the line on a costly hand. @type {Fetched<Advice>} */
  advice = new Fetched();
  /** The moment at which a hint was asked for. */
  askedAt = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.glossary = new Glossary(game);
  }

  view() {
    const { game } = this;
    const { teaching } = game.me;
    if (!teaching) return null;
    const [text, ...offers] = teaching.unread ? this.lesson(teaching) : this.notes(teaching);
    return h(
      "section",
      {
        class: classes({ coach: true, waits: teaching.unread }),
        inert: Boolean(game.connection.down),
        "aria-label": t("Lessons"),
      },
      h("div", { class: "coach-text", "aria-live": "polite", tabindex: 0 }, text),
      h(
        "div",
        { class: "coach-row" },
        button(t("Rules"), () => showRules(game), "small"),
        button(t("Terms"), () => this.glossary.show(), "small"),
        offers,
      ),
    );
  }

  /** @param {Teaching} teaching @returns {Child[]} */
  lesson({ lesson, costly, unread, terms }) {
    const { game } = this;
    const label = unread > 1 ? t("Next") : t("Got it");
    const next = button(label, () => game.send("next_lesson"), "small primary", shortcut("N"));
    if (lesson) return [this.explained(lesson, terms), next];
    return [
      this.advised(`${game.path}/hands/${costly}/lesson`, {}),
      button(t("Review"), () => showReplay(game, costly ?? 0, true), "small"),
      next,
    ];
  }

  /** @param {Teaching} teaching @returns {Child[]} */
  notes({ notes, guided, holding, terms }) {
    const { game } = this;
    const { moment } = game.table;
    const mayHint = game.legal && game.table.hand?.phase === "betting";
    const isAsked = mayHint && this.askedAt === moment;
    const toggle = () => {
      this.askedAt = isAsked ? "" : moment;
    };
    const idle = guided
      ? t("In this first hand the bots only check and call.")
      : mayHint
        ? t("Not sure? Ask for a hint.")
        : t("New rules are told as they come up. The menu turns this off.");
    return [
      isAsked
        ? this.advised(`${game.path}/hint`, { moment })
        : [
            notes.length ? notes.map(paragraph) : hint(idle),
            // Between the player's turns a text may be gone before it is read.
            mayHint && this.glossary.newIn([...notes, holding], terms),
          ],
      mayHint &&
        button(t("Hint"), toggle, "small", {
          "aria-pressed": Boolean(isAsked),
          ...shortcut("H"),
          ...REPEATS,
        }),
    ];
  }

  /** @param {Said} said @param {TermsMet} terms */
  explained(said, terms) {
    return [paragraph(said), this.glossary.newIn([said], terms)];
  }

  /** @param {string} path @param {object} body */
  advised(path, body) {
    const advice = this.advice.follow([path, body], () => ask(path, body));
    return advice.isCurrent
      ? advice.view(({ text, terms }) => this.explained(text, terms))
      : h("p", { class: "hint working" }, t("Thinking…"));
  }
}

/** With another text it is another element, which is read from its top. @param {Said} said */
const paragraph = (said) => h("p", { key: said.en }, withSuits(say(said)));

/** @param {Game} game */
export function showRules(game) {
  /** @type {Fetched<Rules>} */
  const rules = new Fetched();
  /** @param {Rules} found */
  const view = ({ rules: now, rankings }) => [
    h("h3", {}, t("Hands, from the best down")),
    h(
      "ol",
      { class: "rankings" },
      rankings.map(({ name, cards }) => h("li", {}, capital(say(name)), cardRow(cards))),
    ),
    now.length > 0 && h("h3", {}, t("At this point of the hand")),
    now.map(paragraph),
  ];
  sheet(RULES, "rules", () =>
    rules.follow(game.table.moment, () => ask(`${game.path}/rules`)).view(view),
  );
}
