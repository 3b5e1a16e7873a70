// The link that invites friends.

import { button, h } from "./dom.js";
import { toast } from "./notices.js";
import { sheet } from "./sheet.js";
import { t } from "./words.js";

/** @param {string} tableId @param {string | null} sharedUrl */
export function showInvitation(tableId, sharedUrl) {
  const url = new URL(`/t/${tableId}`, sharedUrl ?? location.origin);
  const link = h("input", { readonly: true, value: url.href, "aria-label": t("Link", "Ссылка") });
  const copy = async () => {
    link.select();
    // The clipboard API exists only over HTTPS, and a table at home is plain HTTP.
    if (navigator.clipboard) await navigator.clipboard.writeText(url.href);
    else document.execCommand("copy");
    toast(t("The link is copied.", "Ссылка скопирована."), "news");
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  const advice = isLocal
    ? t(
        "This link works only on this computer. For friends, restart the server with --host 0.0.0.0; the table will still be here.",
        "Эта ссылка работает только на этом компьютере. Для друзей перезапустите сервер с --host 0.0.0.0; стол сохранится.",
      )
    : t(
        "Anyone with the link can watch, and take a free seat.",
        "По ссылке можно наблюдать за игрой и занять свободное место.",
      );
  sheet(
    t("Invite friends", "Позвать друзей"),
    "invitation",
    h("img", {
      src: `/api/tables/${tableId}/qr`,
      alt: t("The link as a QR code", "Ссылка в виде QR-кода"),
    }),
    h("div", { class: "row" }, link, button(t("Copy", "Копировать"), copy, "primary")),
    h("p", { class: "hint" }, advice),
  );
}
