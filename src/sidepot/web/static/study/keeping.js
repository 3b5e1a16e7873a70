// Where the hands come from and whose they are: watched folders, the user's names, and imports.

import { Fetched } from "../common/api.js";
import { button, hint, own } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { confirmSheet, sheet } from "../common/sheet.js";
import { chips, counted, handCount, say, t } from "../common/words.js";
import { link } from "./address.js";
import { answerAt, change, watching } from "./library.js";
import { minute, panel } from "./terms.js";

const ROWS = 10;
/** @type {Record<string, string>} */
const UNNAMED = { paste: t("Pasted"), earlier: t("Added with an earlier version") };

/** A line may break after each folder or word. @param {string} path */
const pathName = (path) =>
  h(
    "bdi",
    {},
    path.split(/(?<=[/\\_])/).map((piece) => [piece, h("wbr", {})]),
  );

/** @param {string | number} key @param {Child} name @param {Child} more @param {...Child} rest */
const item = (key, name, more, ...rest) =>
  h("li", { key }, h("span", {}, name, more && h("small", {}, more)), rest);

export class Keeping {
  /** @type {Fetched<Folders>} */
  folders = new Fetched();
  /** @type {Fetched<Room[]>} */
  rooms = new Fetched();
  /** @type {Fetched<Import[]>} */
  imports = new Fetched();
  draft = new Draft(() => ({}));
  rows = ROWS;

  view() {
    return h(
      "div",
      { class: "pair" },
      h(
        "div",
        { class: "answer" },
        answerAt(this.folders, "/folders", (folders) => this.watched(folders)),
        answerAt(this.imports, "/imports", (imports) => this.listed(imports)),
      ),
      answerAt(
        this.rooms,
        "/names",
        (rooms) =>
          rooms.length > 0 &&
          panel(
            t("Your names"),
            hint(t("Only hands under these names count in your results.")),
            rooms.map(namesAt),
          ),
      ),
    );
  }

  /** @param {Folders} folders */
  watched({ watched, offered }) {
    const typed = async () => {
      const path = this.draft.get("path")?.trim();
      if (path) await change("/folders", { path });
      this.draft.clear();
    };
    const items = [
      ...watched.map(({ path, is_there, problems }) =>
        item(
          path,
          pathName(path),
          is_there ? t("New hands are added as they end.") : t("The folder is not there now."),
          button(t("Stop watching"), () => change("/folders/remove", { path }), "small"),
          problems.length > 0 && h("ul", { class: "problems" }, problems.map(problem)),
        ),
      ),
      ...offered.map(({ path, site }) =>
        item(
          path,
          own(site),
          pathName(path),
          button(t("Watch it"), () => change("/folders", { path }), "small primary"),
        ),
      ),
    ];
    return panel(
      t("Watched folders"),
      watching.trouble && h("p", { class: "fault" }, watching.trouble),
      items.length
        ? h("ul", { class: "kept" }, items)
        : hint(t("No room's usual folder was found. A room's settings say where it saves hands.")),
      this.draft.form(t("Watch the folder"), typed, this.draft.text("path", t("A folder's path"))),
    );
  }

  /** @param {Import[]} imports */
  listed(imports) {
    const more = () => {
      this.rows += 5 * ROWS;
    };
    return (
      imports.length > 0 &&
      panel(
        t("Imports"),
        h("ul", { class: "kept" }, imports.slice(0, this.rows).map(oneImport)),
        imports.length > this.rows && button(t("Show more"), more, "small"),
      )
    );
  }
}

/** @param {Added["problems"][0]} found */
const problem = ({ member, line, text }) =>
  h("li", {}, own(`${member}, ${t("line {line}", { line })}`), ": ", say(text));

/** @param {Import} found */
function oneImport({ number, kind, name, time, is_removed, hands: count, removed, tournaments }) {
  const effect = t(
    "Its hands go, but for those that another import has too. A folder is no longer watched. You can restore the hands later.",
  );
  const remove = () =>
    confirmSheet(
      t("Remove this import?"),
      t("Remove"),
      () => change(`/imports/${number}/remove`),
      () => effect,
    );
  const facts = [
    time && minute(time),
    !is_removed && (count || !tournaments) && handCount(count),
    tournaments && counted(t("{n} {n:tournament|tournaments}"), tournaments),
    (is_removed || removed > 0) && t("removed: {removed}", { removed: chips(removed) }),
  ];
  return item(
    number,
    UNNAMED[kind] ?? pathName(name),
    facts.filter(Boolean).join(" · "),
    (is_removed || removed > 0) &&
      button(t("Restore"), () => change(`/imports/${number}/restore`), "small"),
    !is_removed && button(t("Remove"), remove, "small"),
  );
}

/** @param {Room} room */
function namesAt({ site, dealers, is_guessed, names }) {
  const mine = names.filter((each) => each.is_mine).map((each) => each.name);
  /** @param {string[]} names */
  const choose = (names) => change("/names", { site, names });
  const items = names
    .filter((each) => each.hands || !is_guessed)
    .map(({ name, hands: count, is_mine }) => {
      const wanted = new URLSearchParams({ player: name, ...(site && { site }) });
      const others = mine.filter((each) => each !== name);
      const remove = () =>
        confirmSheet(
          t("Remove the hands of {name}?", { name }),
          t("Remove"),
          () => change("/names/remove", { site, name }),
          () => t("The hands that you are in stay. You can restore the rest under Imports."),
        );
      const box = h("input", {
        type: "checkbox",
        role: "switch",
        "aria-label": t("I am {name}", { name }),
        checked: is_mine,
        onchange: () => choose(is_mine ? others : [...others, name]),
      });
      return item(
        name,
        link(`/?${wanted}`, { class: "figure" }, own(name)),
        handCount(count),
        !is_mine && button(t("Remove"), remove, "small"),
        h("label", { class: "toggle" }, box),
      );
    });
  const title = site ? dealers.join(", ") : t("Sidepot, or no room named");
  const hasGuess = is_guessed && names.some((each) => each.is_mine && each.hands);
  return h(
    "div",
    { class: "stack-up", key: site, role: "group", "aria-label": title },
    h("h3", {}, site ? own(title) : title),
    h("ul", { class: "kept" }, items),
    h(
      "div",
      { class: "filters" },
      hasGuess && button(t("The guess is right"), () => choose(mine), "small primary"),
      button(t("Another name"), () => askName((name) => choose([...mine, name])), "small"),
    ),
  );
}

/** @param {(name: string) => Promise<void>} add */
function askName(add) {
  const draft = new Draft(() => ({ name: "" }));
  const typed = () => draft.get("name").trim();
  sheet(t("Another name"), "", (close) =>
    draft.form(
      t("Save"),
      () => typed() && add(typed()).then(close),
      draft.text("name", t("Your name at this room"), { autofocus: true }),
    ),
  );
}
