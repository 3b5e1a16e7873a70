// The spots that are kept from the solver's form.

import { Fetched } from "../common/api.js";
import { button, iconButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { confirmSheet } from "../common/sheet.js";
import { t } from "../common/words.js";
import { folded } from "./inputs.js";
import { ask } from "./waiting.js";

export class KeptSpotList {
  /** @type {Fetched<KeptSpots>} */
  kept = new Fetched();
  draft = new Draft(() => ({}));

  /** Without fields, it is removed. @param {string} name @param {Record<string, string>} [fields] */
  async put(name, fields) {
    this.kept.value = await ask("/spots", { name, fields });
  }

  /** @param {Record<string, string>} fields Those of the form. @param {(fields: Record<string, string>) => unknown} open */
  view(fields, open) {
    const { draft } = this;
    const kept = this.kept.follow("all", () => ask("/spots"));
    const usual = `${fields.board} · ${fields.pot}`.trim();
    const name = draft.get("name")?.trim() || usual;
    const put = () => this.put(name, fields);
    const replaces = () => t('The spot "{name}" will be replaced.', { name });
    const isTaken = kept.value?.spots.some((spot) => spot.name === name);
    const form = draft.form(
      t("Keep this spot"),
      () => (isTaken ? confirmSheet(t("Replace the spot?"), t("Replace"), put, replaces) : put()),
      draft.text("name", t("The spot's name"), { placeholder: usual, maxlength: 200 }),
    );
    /** @param {KeptSpots["spots"][0]} spot */
    const row = ({ name, fields }) => {
      const effect = () => t('The spot "{name}" will be removed.', { name });
      const remove = () =>
        confirmSheet(t("Remove the spot?"), t("Remove"), () => this.put(name), effect);
      const opening = button(name, () => open(fields), "small");
      return h("li", { key: name }, opening, iconButton("close", t("Remove"), remove));
    };
    const list = kept.view(({ spots }) => h("ul", { class: "kept-spots" }, spots.map(row)));
    return folded(t("Kept spots"), false, list, form);
  }
}
