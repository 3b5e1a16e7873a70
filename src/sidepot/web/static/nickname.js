// Asking who a player is.

import { field, form, h } from "./dom.js";
import { prefs, remember } from "./prefs.js";
import { sheet } from "./sheet.js";
import { t } from "./words.js";

/** @param {string} [known] */
export const nameInput = (known) =>
  h("input", {
    name: "name",
    value: known || prefs.name,
    maxlength: 16,
    required: true,
    autocomplete: "nickname",
  });

/**
 * Resolves to whether `use` accepted a name before the dialog closed.
 * @param {string} title @param {string} known @param {(name: string) => Promise<boolean>} use
 * @returns {Promise<boolean>}
 */
export function askName(title, known, use) {
  const input = nameInput(known);
  const submit = async () => {
    if (!(await use(input.value))) return;
    remember({ name: input.value });
    dialog.close("done");
  };
  const go = h("button", { class: "button primary" }, title);
  const dialog = sheet(
    title,
    "",
    form(submit, "stack-up", field(t("Your nickname", "Ваше имя"), input), go),
  );
  input.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")),
  );
}
