// Adding hands: files that are chosen or dropped anywhere, and text that is pasted.

import { button, hint, own } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { Refusal } from "../common/notices.js";
import { chips, say, t } from "../common/words.js";
import { go, link } from "./address.js";
import { Keeping } from "./keeping.js";
import { about, changes } from "./library.js";
import { panel } from "./terms.js";
import { ask } from "./waiting.js";

/** @typedef {{ file: File, origin: URLSearchParams }} Waiting */

const MOST_PROBLEMS = 50;
const COUNTS = /** @type {const} */ ([
  ["added", t("Hands added")],
  ["updated", t("Completed or corrected")],
  ["summaries", t("Tournament summaries")],
  ["repeated", t("Already there")],
  ["skipped", t("Other games")],
  ["faulty", t("Left out for a problem")],
]);

const nothing = () => ({
  added: 0,
  updated: 0,
  summaries: 0,
  repeated: 0,
  skipped: 0,
  faulty: 0,
  problems: /** @type {Child[]} */ ([]),
});

/** @param {ReturnType<typeof nothing>} report */
const soundIn = (report) => report.added + report.updated + report.repeated;

export class AddingScreen {
  /** @type {Waiting[]} */
  waiting = [];
  /** @type {ReturnType<typeof nothing> | null} */
  report = null;
  text = "";
  keeping = new Keeping();

  /** One hand alone is opened at once. @param {File[]} files */
  async add(files, pasted = false) {
    const isIdle = !this.waiting.length;
    const name = (files[0]?.name.slice(0, 200) ?? "") + (files[1] ? ` +${files.length - 1}` : "");
    const origin = new URLSearchParams({ name, batch: `${Date.now()}`, pasted: `${pasted}` });
    this.waiting.push(...files.map((file) => ({ file, origin })));
    if (!isIdle || !files.length) return;
    if (location.pathname !== "/add") go("/add");
    const report = nothing();
    this.report = report;
    let last = null;
    for (; this.waiting.length; this.waiting.shift()) {
      redraw();
      last = (await send(this.waiting[0], report)) ?? last;
    }
    changes.hands++;
    redraw();
    if (last || report.summaries) this.text = "";
    const isAlone = soundIn(report) === 1 && !report.problems.length;
    if (isAlone && location.pathname === "/add") go(`/hands/${last}`);
  }

  /** @param {string} text */
  paste(text) {
    this.text = text;
    if (!text.trim()) throw new Refusal(t("Paste a hand first."));
    return this.add([new File([text], "")], true);
  }

  /** @param {DataTransfer} dropped */
  async drop({ items, files }) {
    const entries = [...items].map((item) => item.webkitGetAsEntry());
    if (!entries.some((entry) => entry?.isDirectory)) return this.add([...files]);
    return this.add((await Promise.all(entries.map(filesIn))).flat());
  }

  view() {
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => {
      const files = [...(target.files ?? [])];
      target.value = "";
      return this.add(files);
    };
    const typed = {
      rows: 8,
      spellcheck: "false",
      oninput: (/** @type {{ target: HTMLTextAreaElement }} */ { target }) => {
        this.text = target.value;
      },
      drawn: (/** @type {HTMLTextAreaElement} */ element) => {
        if (element.value !== this.text) element.value = this.text;
      },
    };
    const formats = about().value?.formats.join(", ");
    return [
      this.report && this.told(this.report),
      h(
        "div",
        { class: "pair" },
        panel(
          t("Add files"),
          h(
            "label",
            { class: "drop" },
            t("Drop files, folders or zips here, or choose files"),
            h("input", { type: "file", multiple: true, onchange }),
          ),
          hint(`${formats}. `, t("They stay on this computer.")),
        ),
        panel(
          t("Paste a hand"),
          h("textarea", { "aria-label": t("A hand's text"), ...typed }),
          button(t("Add and review"), () => this.paste(this.text), "primary"),
        ),
      ),
      this.keeping.view(),
    ];
  }

  /** @param {ReturnType<typeof nothing>} report */
  told(report) {
    const left = this.waiting.length;
    const counts = COUNTS.filter(([name]) => report[name] || name === "added");
    return panel(
      left ? t("Reading… Files left: {left}", { left }) : t("Done"),
      h(
        "p",
        { role: "status" },
        counts.map(([name, label]) => `${label}: ${chips(report[name])}. `),
      ),
      !left && soundIn(report) > 0 && link("/", { class: "button primary" }, t("See the results")),
      !left && report.summaries > 0 && link("/tournaments", { class: "button" }, t("Tournaments")),
      report.problems.length > 0 && h("ul", { class: "problems" }, report.problems),
    );
  }
}

/** Resolves to its last hand's number. @param {Waiting} waiting @param {ReturnType<typeof nothing>} report */
async function send({ file, origin }, report) {
  /** @param {string[]} place @param {string} why */
  const note = (place, why) => {
    const where = place.filter(Boolean).join(", ");
    if (report.problems.length < MOST_PROBLEMS)
      report.problems.push(h("li", {}, where && [own(where), ": "], why));
  };
  try {
    const named = new URLSearchParams({ file: file.name.slice(-250) });
    /** @type {Added} */
    const added = await ask(`/files?${origin}&${named}`, file);
    for (const [name] of COUNTS) report[name] += added[name];
    for (const { member, line, id, text } of added.problems) {
      note([file.name + member, t("line {line}", { line }), id], say(text));
    }
    return added.last;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    note([file.name], error.message);
    return null;
  }
}

/** In a folder, other files are passed over. @param {string} name */
function mayHoldHands(name) {
  const suffixes = about().value?.suffixes ?? [""];
  const isKnown = suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
  return !name.startsWith(".") && (isKnown || !name.includes("."));
}

/** @param {FileSystemEntry | null} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry?.isFile && mayHoldHands(entry.name)) {
    return [
      await new Promise((got, failed) =>
        /** @type {FileSystemFileEntry} */ (entry).file(got, failed),
      ),
    ];
  }
  if (!entry?.isDirectory || entry.name.startsWith(".")) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (!some.length) return files.flat();
    files.push(...(await Promise.all(some.map(filesIn))));
  }
}
