// The list of hands that was last shown, so that an open hand can lead to the next.

import { h, redraw } from "../common/dom.js";
import { t } from "../common/words.js";
import { keep, kept } from "../review/kept.js";
import { address, here, link } from "./address.js";
import { ask } from "./waiting.js";

export const PAGE = 50;

/** @param {FoundHand} hand */
export const addressOf = ({ number, seat, decision }) =>
  address(`/hands/${number}`, { seat, at: decision?.at });

class Listing {
  /** @type {string[]} */
  addresses = [];
  path = "";
  count = 0;
  /** The rows that were fetched run from `start` up to `end`. */
  start = 0;
  end = 0;
  /** @type {Promise<void> | null} */
  growing = null;

  constructor() {
    Object.assign(this, kept("listing"));
  }

  /** So that an open hand still leads to the next after a reload. */
  save() {
    keep("listing", { ...this, growing: null });
  }

  /** @param {string} path Where the server has the list. @param {FoundPage} page */
  show(path, { count, start, hands }) {
    Object.assign(this, { path, count, start, end: start + hands.length });
    this.addresses = hands.map(addressOf);
    this.save();
  }

  /** Of the open hand. One on another page is fetched, and is there after `growing`. @param {number} by */
  neighbour(by) {
    const at = this.addresses.indexOf(location.pathname + location.search);
    if (at < 0) return undefined;
    const hasMore = by > 0 ? this.end < this.count : this.start > 0;
    if (!this.addresses[at + by] && hasMore) this.growing ??= this.grow(by);
    return this.addresses[at + by];
  }

  /** @param {number} by */
  async grow(by) {
    const { addresses } = this;
    const start = by > 0 ? this.end : Math.max(0, this.start - PAGE);
    // The list ends here if the server cannot be reached.
    Object.assign(this, by > 0 ? { end: start + PAGE } : { start });
    try {
      /** @type {FoundPage} */
      const { hands } = await ask(`${this.path}&start=${start}`);
      const more = hands.map(addressOf).filter((each) => !addresses.includes(each));
      addresses.splice(by > 0 ? addresses.length : 0, 0, ...more);
      this.save();
    } finally {
      this.growing = null;
      redraw();
    }
  }
}

export const listing = new Listing();

/** Links to the pages on either side. @param {number} start @param {number} count @param {Child} [between] */
export function pager(start, count, between) {
  /** @param {string} label @param {number} to */
  const turn = (label, to) =>
    link(here({ start: Math.max(0, to) || null }), { class: "button" }, label);
  return h(
    "nav",
    { class: "pages", "aria-label": t("Pages") },
    start > 0 && turn(t("Previous"), Math.min(start, count) - PAGE),
    between,
    start + PAGE < count && turn(t("Next"), start + PAGE),
  );
}
