// The log and the chat, beside the felt or over it.

import { iconButton } from "../common/controls.js";
import { classes, h } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { openLayer } from "../common/layers.js";
import { announce, notify } from "../common/notices.js";
import { say, t } from "../common/words.js";
import { withSuits } from "../felt/cards.js";
import { askName } from "./joining.js";

const MOST_LINES = 400;
const beside = matchMedia("(min-width: 960px) and (min-height: 481px)");

/** A list that follows its latest line, unless the reader has scrolled back. */
class Lines {
  /** @type {Tag[]} */
  items = [];
  /** @type {Tag | null} */
  tag = null;
  /** @type {Element | undefined} */
  element;
  isFollowing = true;

  /** @param {string} name @param {string} label */
  constructor(name, label) {
    this.attributes = {
      class: `lines ${name}`,
      tabindex: 0,
      "aria-label": label,
      onscroll: (/** @type {{ target: Element }} */ { target }) => {
        this.isFollowing = target.scrollHeight - target.scrollTop < target.clientHeight + 40;
      },
      drawn: (/** @type {Element} */ list) => {
        this.element = list;
      },
    };
  }

  /** @param {Tag[]} items */
  add(items) {
    this.items = [...this.items, ...items].slice(-MOST_LINES);
    this.tag = null;
  }

  follow() {
    if (this.isFollowing) this.element?.scrollTo(0, this.element.scrollHeight);
  }

  /** The same description until a line comes, so that drawing passes over it. */
  view() {
    this.tag ??= h("ol", this.attributes, this.items);
    return this.tag;
  }
}

export class Side {
  log = new Lines("log", t("Log"));
  talk = new Lines("talk", t("Chat"));
  /** The log as it was before the last `reset`. @type {Tag[]} */
  earlier = [];
  typed = "";
  hasUnread = false;
  wantsFocus = false;
  /** Set while it lies over the felt. @type {(() => void) | null} */
  close = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    beside.addEventListener("change", () => this.close?.());
  }

  open() {
    if (beside.matches || this.close) return;
    this.hasUnread = false;
    for (const list of [this.log, this.talk]) list.isFollowing = true;
    this.close = openLayer(() => {
      this.close = null;
    });
  }

  /** Puts the keyboard in the chat. */
  write() {
    this.open();
    this.wantsFocus = !beside.matches;
    /** @type {HTMLElement | null} */ (document.querySelector(".chat input"))?.focus();
  }

  /** @param {LogLine[]} lines */
  reset(lines) {
    this.earlier = this.log.items;
    this.log.items = [];
    this.talk.items = [];
    this.append(lines);
  }

  /** A player who is moved keeps their own hands, in place of the new table's past. */
  keepEarlier() {
    const last = Number(this.earlier.at(-1)?.attributes.key ?? 0);
    const since = this.log.items.filter((item) => Number(item.attributes.key) > last);
    this.log.items = this.earlier;
    this.log.add(since);
  }

  /** @param {LogLine[]} lines */
  add(lines) {
    if (lines.length) this.append(lines);
    const isHidden = !beside.matches && !this.close;
    for (const line of lines.filter((each) => each.style !== "quiet")) {
      const text = line.text ? say(line.text) : `${line.who}: ${line.said}`;
      // What the host does, and what is said, must reach a phone whose log is closed.
      if (isHidden && line.kind !== "hand") notify(text, "news");
      else announce(text);
      if (isHidden && line.kind === "chat") this.hasUnread = true;
    }
  }

  /** @param {LogLine[]} lines */
  append(lines) {
    this.log.add(
      lines.flatMap(({ n, kind, text, style }) =>
        text ? [h("li", { key: n, class: `${kind} ${style ?? ""}` }, withSuits(say(text)))] : [],
      ),
    );
    this.talk.add(
      lines.flatMap(({ n, who, said }) =>
        said ? [h("li", { key: n }, h("bdi", { class: "who" }, who), " ", h("bdi", {}, said))] : [],
      ),
    );
  }

  opener() {
    return iconButton(
      "chat",
      t("Log and chat"),
      () => (this.close ? this.close() : this.open()),
      classes({ "side-opener": true, unread: this.hasUnread }),
      { "aria-expanded": Boolean(this.close) },
    );
  }

  view() {
    /** @param {KeyboardEvent & { target: HTMLElement }} event */
    const onkeydown = ({ key, target }) => {
      if (key !== "Escape") return;
      target.blur();
      this.close?.();
    };
    const drawn = () => {
      for (const list of [this.log, this.talk]) list.follow();
    };
    return h(
      "aside",
      { class: classes({ side: true, open: this.close }), tabindex: -1, onkeydown, drawn },
      h(
        "header",
        {},
        h("h2", {}, t("Log")),
        iconButton("close", t("Close"), () => this.close?.()),
      ),
      this.log.view(),
      h("header", {}, h("h2", {}, t("Chat"))),
      this.talk.view(),
      this.chatForm(),
    );
  }

  chatForm() {
    const { game } = this;
    const isBarred = Boolean(game.me.name) && !game.may("chat");
    const onsubmit = async () => {
      const text = this.typed;
      // The next words belong in the chat too, wherever the click has put the focus.
      this.write();
      if (!text.trim()) return;
      const post = async () => {
        await game.send("chat", { text });
        if (this.typed.startsWith(text)) this.typed = this.typed.slice(text.length);
      };
      if (game.me.name) await post();
      else askName(game, t("Join the chat"), post);
    };
    /** @param {HTMLElement} input */
    const drawn = (input) => {
      if (this.wantsFocus) input.focus();
      this.wantsFocus = false;
    };
    const label = t("Send");
    return h(
      "form",
      { class: "chat", onsubmit },
      h("input", {
        maxlength: 300,
        autocomplete: "off",
        enterkeyhint: "send",
        disabled: isBarred,
        placeholder: isBarred ? t("You cannot chat here") : t("Say something"),
        "aria-label": t("Chat message"),
        value: this.typed,
        oninput: (/** @type {any} */ event) => {
          this.typed = event.target.value;
        },
        drawn,
      }),
      h(
        "button",
        { type: "submit", class: "icon-button", disabled: isBarred, "aria-label": label },
        icon("send"),
      ),
    );
  }
}
