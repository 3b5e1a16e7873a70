// Links to a table: the one that invites friends, and the private one that moves a seat.

import { ask } from "./api.js";
import { button, h, put } from "./dom.js";
import { qrCode } from "./icons.js";
import { toast } from "./notices.js";
import { confirmSheet, sheet } from "./sheet.js";
import { t } from "./words.js";

/** @param {URL} url */
export function showInvitation(url) {
  const advice = t(
    "Anyone with the link can watch, and take a free seat.",
    "По ссылке можно наблюдать за игрой и занять свободное место.",
  );
  linkSheet(t("Invite friends", "Позвать друзей"), "", url, advice);
}

/** @param {URL} table @param {Send} send */
export async function showSeatLink(table, send) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const secret = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!(await send("link_seat", { secret }))) return;
  const advice = t(
    "Open this link on your other device, and show it to nobody: whoever opens it gets your seat and your cards. It works once, and a new link replaces it.",
    "Откройте ссылку на другом своём устройстве и никому не показывайте: кто её откроет, получит ваше место и карты. Она одноразовая, а новая ссылка отменяет прежнюю.",
  );
  // What follows "#" is sent to no server, so it reaches no log.
  const url = new URL(`#seat=${secret}`, table);
  return linkSheet(t("Move my seat", "Перенести моё место"), "private", url, advice);
}

/**
 * If the page was opened by a seat's link. It asks first, since a chat's own browser may be the
 * one that opened it.
 * @param {Send} send
 */
export function offerLinkedSeat(send) {
  const secret = location.hash.match(/^#seat=([0-9a-f]{32})/)?.[1];
  if (!secret) return;
  const dialog = confirmSheet(
    t("Play here?", "Играть здесь?"),
    t(
      "Your seat, chips and cards move to this browser. The other one will only watch.",
      "Ваше место, фишки и карты перейдут в этот браузер. В прежнем можно будет только наблюдать.",
    ),
    t("Move my seat here", "Перенести место сюда"),
    () => send("claim_seat", { secret }),
    "primary",
  );
  dialog.addEventListener("close", () => history.replaceState(null, "", location.pathname));
}

/** @param {string} title @param {string} look @param {URL} url @param {string} advice */
function linkSheet(title, look, url, advice) {
  const link = h("input", { readonly: true, value: url.href, "aria-label": t("Link", "Ссылка") });
  const copy = async () => {
    link.select();
    // The clipboard API exists only over HTTPS, and a table at home is plain HTTP.
    if (navigator.clipboard) await navigator.clipboard.writeText(url.href);
    else document.execCommand("copy");
    toast(t("The link is copied.", "Ссылка скопирована."), "news");
  };
  const label = t("The link as a QR code", "Ссылка в виде QR-кода");
  const picture = h("div", { class: "qr", role: "img", "aria-label": label });
  ask("/qr", { url: url.href }).then((code) => code && put(picture, qrCode(code.rows)));
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const localOnly = t(
    "This link works only on this computer. For other devices, restart the server with --host 0.0.0.0; the table will still be here.",
    "Эта ссылка работает только на этом компьютере. Для других устройств перезапустите сервер с --host 0.0.0.0; стол сохранится.",
  );
  return sheet(
    title,
    `link ${look}`,
    picture,
    h("div", { class: "row" }, link, button(t("Copy", "Копировать"), copy, "primary")),
    h("p", { class: "hint advice" }, advice),
    isLocal && h("p", { class: "hint" }, localOnly),
  );
}
