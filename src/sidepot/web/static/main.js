// One page serves every address.

import { deadEnd } from "./common/frame.js";
import { applyPrefs } from "./common/prefs.js";
import { show } from "./common/sheet.js";
import { t } from "./common/words.js";
import { homePage } from "./pages/home.js";
import { newTablePage } from "./pages/new-table.js";
import { whoWinsPage } from "./pages/who-wins.js";
import { tablePage } from "./table/table.js";

/** A page is a function that describes it as it is now. @param {string} path @returns {() => Child} */
function pageAt(path) {
  const tableId = path.match(/^\/t\/([\w-]+)/)?.[1];
  if (tableId) return tablePage(tableId);
  const open = { "/": homePage, "/new": newTablePage, "/who-wins": whoWinsPage }[path];
  return open?.() ?? (() => deadEnd(t("There is no such page.")));
}

applyPrefs();
show(pageAt(location.pathname));
