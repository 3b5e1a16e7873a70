// Everyone at the table, and what the host can do about each.

import { button, hint, own, toggle } from "../common/controls.js";
import { h } from "../common/dom.js";
import { Draft } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { confirmSheet, sheet } from "../common/sheet.js";
import { brief, chips, ordinal, signed, t } from "../common/words.js";

/** @type {Record<string, string>} */
const BOTS = {
  regular: t("easy bot"),
  strong: t("strong bot"),
  expert: t("expert bot"),
};

/** @param {Game} game @param {string} name */
const whoIs = ({ table }, name) => ({
  seat: table.seats.find((each) => each?.name === name),
  person: table.people.find((each) => each.name === name),
});

/** @param {Game} game */
export function roster(game) {
  const { seats, people } = game.table;
  const here = people.filter((each) => each.online || !each.declined);
  const names = new Set([...seats, ...here].flatMap((each) => (each ? [each.name] : [])));
  const rows = [...names].map((name) => {
    const { seat } = whoIs(game, name);
    return h(
      "li",
      { key: name },
      h(
        "button",
        { type: "button", key: name, onclick: () => showPerson(game, name) },
        h("span", {}, own(name), " ", h("small", {}, statusText(game, name))),
        seat && h("b", {}, brief(seat.stack)),
        icon("forward"),
      ),
    );
  });
  return h("ul", { class: "roster", "aria-label": t("People") }, rows);
}

/** @param {Game} game @param {string} name */
function statusText(game, name) {
  const { seat, person } = whoIs(game, name);
  const pending = seat?.pending || person?.pending;
  const facts = [
    name === game.me.name && t("you"),
    person?.is_cohost && t("co-host"),
    game.table.queue.some((each) => each.name === name) && t("on the waiting list"),
    seat?.is_bot && (seat.own_bot ? t("this server's bot") : BOTS[seat.bot_level ?? ""]),
    person?.removed ? t("removed") : !seat && person && unseated(person),
    seat?.sitting_out && !seat.place && t("sitting out"),
    seat?.leaving && t("leaving"),
    seat?.place && ordinal(seat.place),
    person && !person.online && t("offline"),
    pending &&
      (seat && !seat.leaving
        ? t("{pending} after this hand", { pending: signed(pending) })
        : t("{pending} on coming back", { pending: signed(pending) })),
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {Person} person */
function unseated({ asking, declined, invited, online }) {
  if (asking) return t("asks for a seat");
  if (declined) return t("turned down");
  if (invited) return t("invited");
  return online && t("watching");
}

/** @param {Game} game @param {string} name */
function showPerson(game, name) {
  const draft = new Draft(() => ({ amount: game.table.terms.stack, sign: 1 }));
  sheet(name, "", (close) => {
    const { seat, person } = whoIs(game, name);
    if (!game.me.is_host || !(seat || person)) return null;
    const isOther = name !== game.me.name;
    /** @param {string} type */
    const order = (type) => () => game.send(type, { name }).then(close);
    /** @param {string} type @param {string} label @param {string} effect */
    const asked = (type, label, effect, look = "") => {
      const effectNow = () => (game.may(type) ? effect : null);
      return button(
        label,
        () => confirmSheet(`${name}: ${label.toLowerCase()}?`, label, order(type), effectNow),
        look,
      );
    };
    const handing = t("They become the host. Only they can give the role back.");
    const adjust = () =>
      game
        .send("adjust_stack", { name, amount: draft.get("sign") * draft.get("amount") })
        .then(close);
    const isSeated = seat && !seat.leaving;
    const powers = t(
      "A co-host runs the game and settles up as you do. They cannot bar you, name co-hosts, hand over or delete the table, or mark their own debt as paid.",
    );
    /** @param {boolean} on */
    const setCohost = (on) => game.send("set_cohost", { name, on });
    return [
      hint(
        [seat && t("Stack: {stack}", { stack: chips(seat.stack) }), statusText(game, name)]
          .filter(Boolean)
          .join(" · "),
      ),
      isSeated &&
        game.may("adjust_stack") &&
        draft.form(
          t("Change the stack"),
          adjust,
          draft.choice("sign", t("Change"), [
            [1, t("Add")],
            [-1, t("Take away")],
          ]),
          draft.number("amount", t("Chips"), 1),
          hint(t("It goes into the ledger. During a hand, it waits for the end.")),
        ),
      isOther &&
        person &&
        !person.removed &&
        game.may("set_cohost") &&
        h("div", {}, toggle(t("Co-host"), person.is_cohost, setCohost), hint(powers)),
      h(
        "div",
        { class: "tiles" },
        isSeated &&
          !(seat.online || seat.sitting_out || seat.place) &&
          game.may("sit_out_player") &&
          button(t("Sit them out"), order("sit_out_player")),
        isOther &&
          isSeated &&
          person &&
          !person.removed &&
          game.may("make_host") &&
          asked("make_host", t("Hand over the table"), handing),
        person?.removed
          ? game.may("readmit") && button(t("Undo the removal"), order("readmit"), "primary")
          : isOther &&
              game.may("remove") &&
              asked("remove", t("Remove"), removal(game, seat), "grave"),
      ),
    ];
  });
}

/** @param {Game} game @param {Seat | null | undefined} seat */
function removal({ table }, seat) {
  if (!seat) {
    return t("They can no longer chat, and need your approval to sit down.");
  }
  const folded = t(" A hand in play is folded at their turn, and that cannot be undone.");
  const effect = table.tournament?.begun
    ? t("Their chips stay, and go on paying the blinds.")
    : t("Their chips are cashed out, and they need your approval to return.");
  return seat.dealt_in && !table.hand?.verdicts ? effect + folded : effect;
}
