// Links to a table: the one that invites friends, and the private one that moves a seat.

import { ask, Fetched } from "../common/api.js";
import { button, hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { qrCode } from "../common/icons.js";
import { notify } from "../common/notices.js";
import { confirmSheet, sheet } from "../common/sheet.js";
import { t } from "../common/words.js";

/** @param {Game} game */
export function showInvitation(game) {
  const advice = t("Anyone with the link can watch, and take a free seat.");
  sheet(t("Invite friends"), "link", linkView(game.link, advice));
}

/** @param {Game} game */
export async function showSeatLink(game) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const secret = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  await game.send("link_seat", { secret });
  const advice = t(
    "Open this link on your other device, and show it to nobody: whoever opens it gets your seat and your cards. It works once, and a new link replaces it.",
  );
  // What follows "#" is sent to no server, so it reaches no log.
  const view = linkView(new URL(`#seat=${secret}`, game.link), advice);
  sheet(t("Move my seat"), "link private", () => (game.me.name ? view() : null));
}

/**
 * If the page was opened by a seat's link. It asks first, since a chat's own browser may be the
 * one that opened it.
 * @param {Game} game
 */
export function offerLinkedSeat(game) {
  const secret = location.hash.match(/^#seat=([0-9a-f]{32})/)?.[1];
  if (!secret) return;
  history.replaceState(history.state, "", location.pathname);
  confirmSheet(
    t("Play here?"),
    t("Move my seat here"),
    () => game.send("claim_seat", { secret }),
    () => t("Your seat, chips and cards move to this browser. The other one will only watch."),
    "primary",
  );
}

/** @param {URL} url @param {string} advice */
function linkView(url, advice) {
  /** @type {Fetched<{ rows: string[] }>} */
  const code = new Fetched();
  const copy = async () => {
    /** @type {HTMLInputElement | null} */ (document.querySelector(".link input"))?.select();
    // The clipboard API exists only over HTTPS, and a table at home is plain HTTP.
    const isCopied = navigator.clipboard
      ? await navigator.clipboard.writeText(url.href).then(
          () => true,
          () => false,
        )
      : document.execCommand("copy");
    if (isCopied) notify(t("The link is copied."), "news");
    else notify(t("The browser would not copy it. Copy it by hand."));
  };
  const label = t("The link as a QR code");
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const localOnly = t(
    "This link works only on this computer. For other devices, restart the server with --host 0.0.0.0; the table will still be here.",
  );
  return () => [
    h(
      "div",
      { class: "qr" },
      code
        .follow(url.href, () => ask("/qr", { url: url.href }))
        .view(({ rows }) => h("div", { role: "img", "aria-label": label }, qrCode(rows))),
    ),
    h(
      "div",
      { class: "row" },
      h("input", { readonly: true, value: url.href, "aria-label": t("Link") }),
      button(t("Copy"), copy, "primary"),
    ),
    h("p", { class: "hint advice" }, advice),
    isLocal && hint(localOnly),
  ];
}
