// The study page: its screens, and what works on all of them.

import { h, redraw } from "../common/dom.js";
import { deadEnd, page } from "../common/frame.js";
import { notify } from "../common/notices.js";
import { applyPrefs } from "../common/prefs.js";
import { show } from "../common/sheet.js";
import { t } from "../common/words.js";
import { AddingScreen } from "./adding.js";
import { address, link } from "./address.js";
import { DrillsScreen } from "./drills.js";
import { EquityScreen } from "./equity.js";
import { filterBar } from "./filters.js";
import { HandScreen } from "./hand.js";
import { HandsScreen } from "./hands.js";
import { LeaksScreen } from "./leaks.js";
import { about, followNews } from "./library.js";
import { PreflopScreen } from "./preflop.js";
import { ResultsScreen } from "./results.js";
import { solver } from "./solve.js";
import { TournamentsScreen } from "./tournaments.js";
import { TrainerScreen } from "./trainer.js";
import { ask, waitingSign } from "./waiting.js";

/** @typedef {{ view(about: About): Child, press?(key: string): unknown }} Screen */

const [adding, oneHand] = [new AddingScreen(), new HandScreen()];
/** Each keeps its state while another is shown. @type {Record<string, [string, Screen]>} */
const SCREENS = {
  "/": [t("Results"), new ResultsScreen()],
  "/hands": [t("Hands"), new HandsScreen()],
  "/tournaments": [t("Tournaments"), new TournamentsScreen()],
  "/leaks": [t("Leaks"), new LeaksScreen()],
  "/add": [t("Add hands"), adding],
  "/trainer": [t("Trainer"), new TrainerScreen()],
  "/drills": [t("Drills"), new DrillsScreen()],
  "/preflop": [t("Ranges"), new PreflopScreen()],
  "/solve": [t("Solver"), solver],
  "/equity": [t("Equity"), new EquityScreen()],
};
/** @type {[string, string[]][]} */
const GROUPS = [
  [t("Your play"), ["/", "/hands", "/tournaments", "/leaks", "/add"]],
  [t("Practice"), ["/trainer", "/drills"]],
  [t("Tools"), ["/preflop", "/solve", "/equity"]],
];
const FILTERED = ["/", "/hands", "/leaks", "/trainer"];
/** Of a pasted text. So many characters show whether it is a hand history. */
const OPENING = 20000;

/** @returns {[string, Screen] | undefined} */
const present = () =>
  /^\/hands\/\d+$/.test(location.pathname) ? [t("Hand"), oneHand] : SCREENS[location.pathname];

function view() {
  const [path, [title, screen] = []] = [location.pathname, present()];
  if (!screen) return deadEnd(t("There is no such page."));
  document.title = `${title} · Sidepot`;
  /** @param {string} to */
  const tab = (to) => link(address(to), { "aria-current": to === path && "page" }, SCREENS[to][0]);
  const tabs = GROUPS.map(([name, paths]) =>
    h(
      "div",
      { role: "group", "aria-label": name },
      h("small", { "aria-hidden": true }, name),
      h("div", {}, paths.map(tab)),
    ),
  );
  const content = about().view((known) => {
    if (!FILTERED.includes(path)) return screen.view(known);
    return known.is_empty ? adding.view() : [filterBar(known), screen.view(known)];
  });
  // The focus stays near the top when a link leads to another screen.
  return page(
    "study",
    h("nav", { class: "tabs", "aria-label": t("Study") }, tabs),
    h("div", { class: "screen", key: title, tabindex: -1, drawn: takeFocus }, content),
    waitingSign(),
  );
}

/** When the link that led here is gone, Tab goes on from the new screen. @param {HTMLElement} screen @param {boolean} isNew */
function takeFocus(screen, isNew) {
  const isLost = !document.activeElement?.matches("a");
  if (isNew && isLost && history.length > 1) screen.focus({ preventScroll: true });
}

/** @param {Event} event */
const isForThePage = ({ target }) =>
  !(target instanceof Element && target.closest("input, textarea, select, dialog"));

addEventListener("keydown", (event) => {
  const { key, code, target, ctrlKey, metaKey, altKey } = event;
  const isReplayers =
    key.startsWith("Arrow") && /** @type {Element} */ (target).closest(".replayer");
  if (!isForThePage(event) || isReplayers || ctrlKey || metaKey || altKey) return;
  // By its place, so that it works in any layout.
  present()?.[1].press?.(code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase() ?? key);
  redraw();
});
addEventListener("paste", async (event) => {
  const text = event.clipboardData?.getData("text").trim();
  if (!text || !isForThePage(event)) return;
  const { format } = await ask("/format", new Blob([text.slice(0, OPENING)]));
  if (format) return adding.paste(text);
  notify(t("That is not a hand history. To paste it into a field, choose the field first."));
});
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  adding.drop(event.dataTransfer);
});

applyPrefs();
show(view);
followNews();
