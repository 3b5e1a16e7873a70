// One page serves every address.

import { put } from "./dom.js";
import { deadEnd } from "./frame.js";
import { homePage, newTablePage } from "./home.js";
import { applyPrefs } from "./prefs.js";
import { tablePage } from "./table.js";
import { whoWinsPage } from "./who-wins.js";
import { t } from "./words.js";

/** @param {string} path */
function pageAt(path) {
  const tableId = path.match(/^\/t\/([\w-]+)/)?.[1];
  if (tableId) return tablePage(tableId);
  const build = { "/": homePage, "/new": newTablePage, "/who-wins": whoWinsPage }[path];
  return build?.() ?? deadEnd(t("There is no such page.", "Такой страницы нет."));
}

applyPrefs();
put(document.body, ...pageAt(location.pathname));
