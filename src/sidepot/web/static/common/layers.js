// What lies over a page: sheets, and the chat on a phone. Each has an entry in the browser's
// history, so Back closes the top one instead of leaving the page.

import { redraw } from "./dom.js";
import { uncover } from "./taps.js";

/** @type {(() => void)[]} */
const closers = [];
let isGoingBack = false;

const depth = () => history.state?.layers ?? 0;

function matchHistory() {
  if (isGoingBack) return;
  while (depth() < closers.length) history.pushState({ layers: depth() + 1 }, "");
  isGoingBack = depth() > closers.length;
  if (isGoingBack) history.go(closers.length - depth());
}

/** All but the lowest `kept`. */
export function closeLayers(kept = 0) {
  for (const close of closers.slice(kept).reverse()) close();
}

addEventListener("popstate", () => {
  if (!isGoingBack) closeLayers(depth());
  isGoingBack = false;
  matchHistory();
});
// A reload keeps the entries of layers that are gone.
addEventListener("pageshow", matchHistory);

/** Returns what closes it. @param {() => void} onClose */
export function openLayer(onClose) {
  const close = () => {
    if (!closers.includes(close)) return;
    closers.splice(closers.indexOf(close), 1);
    onClose();
    uncover();
    redraw();
    // Later, since one sheet often gives way to another, which can keep its entry.
    setTimeout(matchHistory);
  };
  closers.push(close);
  matchHistory();
  redraw();
  return close;
}
