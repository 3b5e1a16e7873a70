// Poker terms: each is explained under the first text that uses it, and all can be looked up.

import { ask, Fetched } from "../common/api.js";
import { h } from "../common/dom.js";
import { prefs } from "../common/prefs.js";
import { sheet } from "../common/sheet.js";
import { t } from "../common/words.js";

export class Glossary {
  /** By a term's name, the text in which it was first met. @type {Map<string, string>} */
  met = new Map();
  /** Those of the text that is shown. @type {TermMet[]} */
  present = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** The meanings to put under these texts. @param {(Said | null)[]} texts @param {TermsMet} terms */
  newIn(texts, terms) {
    const text = texts.map((said) => said?.en).join();
    this.present = terms[prefs.lang] ?? [];
    for (const { name } of this.present) if (!this.met.has(name)) this.met.set(name, text);
    return this.present
      .filter(({ name, is_explained }) => this.met.get(name) === text && !is_explained)
      .map(entry);
  }

  show() {
    /** @type {Fetched<Rules>} */
    const rules = new Fetched();
    const { present, game } = this;
    sheet(t("Terms"), "glossary", () => [
      present.length > 0 && [h("h3", {}, t("In this text")), present.map(entry)],
      h("h3", {}, t("All terms")),
      rules
        .follow(game.path, () => ask(`${game.path}/rules`))
        .view(({ glossary }) => (glossary[prefs.lang] ?? []).map(entry)),
    ]);
  }
}

/** @param {GlossaryEntry} term */
const entry = ({ name, meaning }) => h("p", { class: "term" }, h("b", {}, name), `: ${meaning}.`);
