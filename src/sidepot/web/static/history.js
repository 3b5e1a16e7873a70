// Past hands: the list, the downloads and the replay.

import { ask, request } from "./api.js";
import { card, withSuits } from "./cards.js";
import { button, h, put } from "./dom.js";
import { Felt } from "./felt.js";
import { gain } from "./ledger.js";
import { iconButton, sheet } from "./sheet.js";
import { verdictList } from "./verdicts.js";
import { chips, say, t } from "./words.js";

const MOST_IN_A_FILE = 2000;

/** @param {string} tableId */
export async function showHands(tableId) {
  const path = `/tables/${tableId}`;
  /** @type {Summary[] | undefined} */
  const latest = await ask(`${path}/hands`);
  if (!latest) return;
  const title = t("Hands", "Раздачи");
  if (!latest.length) {
    sheet(
      title,
      "",
      h("p", { class: "hint" }, t("No hand has finished yet.", "Сыгранных раздач пока нет.")),
    );
    return;
  }
  const list = h("ol", { class: "past" });
  let oldest = 0;
  const more = button(t("Earlier hands", "Более ранние"), async () => {
    more.disabled = true;
    add((await ask(`${path}/hands?last=${oldest - 1}`)) ?? []);
    more.disabled = false;
  });
  /** @param {Summary[]} hands */
  const add = (hands) => {
    list.append(...hands.map((hand) => h("li", {}, summary(hand, path))));
    oldest = hands.at(-1)?.number ?? oldest;
    more.hidden = oldest <= 1;
  };
  add(latest);
  const newest = latest[0].number;
  sheet(
    title,
    "hands",
    h(
      "div",
      { class: "tiles" },
      downloadButton(t("Download PHH", "Скачать PHH"), `${path}/download/phh`, newest),
      downloadButton(
        t("PokerStars text", "Текст PokerStars"),
        `${path}/download/pokerstars`,
        newest,
      ),
    ),
    list,
    more,
  );
}

/**
 * A long history takes seconds, and several files.
 * @param {string} label @param {string} path @param {number} newest
 */
function downloadButton(label, path, newest) {
  const element = button(label, async () => {
    element.disabled = true;
    element.textContent = t("Preparing…", "Готовим файл…");
    let last = newest;
    while (last > 0 && (await request(`${path}?last=${last}`, save))) last -= MOST_IN_A_FILE;
    element.disabled = false;
    element.textContent = label;
  });
  return element;
}

/** @param {Response} response */
async function save(response) {
  const name = response.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return true;
}

/** @param {Summary} hand @param {string} path */
function summary(hand, path) {
  return h(
    "button",
    { type: "button", onclick: () => showReplay(`${path}/hands/${hand.number}`) },
    h("span", { class: "number" }, t(`#${hand.number}`, `№${hand.number}`)),
    h(
      "span",
      { class: "cards" },
      h("span", {}, ...hand.cards.map(card)),
      h("span", {}, ...hand.board.map(card)),
    ),
    h("small", {}, `${t("Pot", "Банк")} ${chips(hand.pot)} · ${hand.winners.join(", ")}`),
    hand.net !== null && h("b", {}, gain(hand.net)),
  );
}

/** @param {string} path */
async function showReplay(path) {
  /** @type {Replay | undefined} */
  const replay = await ask(path);
  if (!replay || document.querySelector(".replay")) return;
  const { steps } = replay;
  const felt = new Felt();
  felt.element.ariaLabel = t("Replay", "Повтор");
  const caption = h("div", { class: "caption", "aria-live": "polite" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: steps.length - 1,
    "aria-label": t("Step", "Шаг"),
  });
  let at = 0;
  /** @param {number} step */
  const go = (step) => {
    at = Math.max(0, Math.min(steps.length - 1, step));
    const { hand, lines, chances } = steps[at];
    const seats = Array.from({ length: replay.seats }, (_, index) => {
      const player = hand.players.find((each) => each.seat === index);
      return player
        ? { name: player.name, stack: player.stack, dealt_in: true, online: true }
        : null;
    });
    felt.draw({
      number: replay.number,
      seats,
      button: replay.button,
      hand,
      chances,
      mine: replay.seat,
    });

    const pots = hand.verdicts?.map((verdict) => verdict.reason.en) ?? [];
    const told = lines.filter((line) => !pots.includes(line.en)).map(say);
    put(
      caption,
      h("p", {}, ...withSuits(told.join(" "))),
      hand.verdicts && verdictList(hand.verdicts, (pot) => felt.choosePot(pot)),
    );
    slider.value = String(at);
    slider.style.setProperty("--filled", `${(100 * at) / (steps.length - 1)}%`);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const forward = iconButton("forward", t("Next step", "Шаг вперёд"), () => go(at + 1));
  const dialog = sheet(
    t(`Hand ${replay.number}`, `Раздача ${replay.number}`),
    "replay",
    felt.element,
    caption,
    h(
      "div",
      { class: "stepper" },
      iconButton("first", t("To the start", "В начало"), () => go(0)),
      iconButton("back", t("Previous step", "Шаг назад"), () => go(at - 1)),
      slider,
      forward,
      iconButton("last", t("To the end", "В конец"), () => go(steps.length)),
    ),
  );
  dialog.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider) go(at + by);
  });
  go(0);
  forward.focus();
}
