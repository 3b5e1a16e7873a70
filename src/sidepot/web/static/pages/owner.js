// On a server that is open to the internet: the owner's link, and what a guest sees in place of a form.

import { ask, Fetched } from "../common/api.js";
import { hint } from "../common/controls.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";

/** @type {Fetched<{ may_create: boolean }>} */
const rights = new Fetched();
/** @type {Fetched<void>} */
const signing = new Fetched();

function signIn() {
  const secret = location.hash.match(/^#owner=(\w*)/)?.[1];
  if (secret === undefined) return;
  history.replaceState(history.state, "", location.pathname);
  signing.follow(secret, () => ask("/owner", { secret }).then(() => location.reload()));
}

signIn();
// A link that is pasted over the home page's address does not load it again.
addEventListener("hashchange", signIn);

/** What `draw` makes, unless this browser may not create a table. @param {() => Child} draw */
export function unlessGuest(draw) {
  if (signing.isAsking) return hint(t("Loading…"));
  rights.follow(true, () => ask("/owner"));
  const { refusal } = signing;
  const fault = refusal && h("p", { class: "fault", role: "alert" }, refusal.message);
  if (rights.value?.may_create !== false) return fault ? h("div", {}, fault, draw()) : draw();
  return h(
    "section",
    { class: "panel stack-up guest", key: "guest" },
    fault,
    h("p", {}, t("Only this server's owner creates tables. To play, ask them for a table's link.")),
    hint(t("If it is your server, open the private link that it prints with --share or --url.")),
    h("a", { class: "aside-link", href: "/who-wins" }, t("Who wins? Settle a showdown")),
  );
}
