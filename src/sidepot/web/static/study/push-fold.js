// The form for going all-in or folding with short stacks, in chips or by ICM.

import { ask } from "../common/api.js";
import { figures, hint, REPEATS } from "../common/controls.js";
import { h } from "../common/dom.js";
import { inContext, positionName, say, t } from "../common/words.js";
import { fixed, share } from "../review/figures.js";
import { Grid } from "../review/grid.js";
import { KeptDraft } from "../review/kept.js";
import { amountField, brought } from "./inputs.js";
import { select } from "./select.js";
import { panel } from "./terms.js";

export class PushFoldScreen {
  draft = new KeptDraft("push-fold", () => ({ players: "6", blind: "1", stacks: "10" }));
  grid = new Grid();
  /** @type {PushFold | null} */
  solved = null;
  answers = 0;
  /** The decision that is drawn. */
  shown = 0;

  /** @param {string[]} positions */
  async solve(positions) {
    const { draft } = this;
    const fields = ["blind", "stacks", "ante", "big_blind_ante", "prizes", "elsewhere"];
    this.solved = null;
    this.solved = await ask("/push-fold", {
      ...Object.fromEntries(fields.map((name) => [name, draft.get(name) ?? ""])),
      seats: positions.map((_, seat) => draft.get(`seats.${seat}`) ?? ""),
    });
    this.shown = 0;
    this.answers++;
  }

  /** A stack stays with its position. @param {string} count @param {About} about */
  seat(count, { positions }) {
    const { draft } = this;
    const before = positions[draft.get("players")];
    const typed = new Map(before.map((name, seat) => [name, draft.get(`seats.${seat}`)]));
    for (const [seat, name] of positions[+count].entries())
      draft.set(`seats.${seat}`, typed.get(name));
    draft.set("players", count);
  }

  /** @param {About} about */
  view(about) {
    const { draft, solved } = this;
    const positions = about.positions[draft.get("players")];
    const counts = Object.keys(about.positions).map((count) => [count, count]);
    const after = positions.indexOf("BB") + 1;
    const inTurn = [...positions.slice(after), ...positions.slice(0, after)];
    const form = draft.form(
      t("Solve"),
      () => this.solve(positions),
      h(
        "div",
        { class: "inputs" },
        select(inContext("how many", "Players"), counts, draft.get("players"), (count) =>
          this.seat(count, about),
        ),
        amountField(draft, "blind", t("Big blind")),
        amountField(draft, "stacks", t("Each stack")),
        amountField(draft, "ante", t("Ante"), "0"),
        amountField(draft, "big_blind_ante", t("Big blind ante"), "0"),
      ),
      hint(t("Stacks that differ, before the blinds:")),
      h(
        "div",
        { class: "inputs short" },
        inTurn.map((name) =>
          amountField(
            draft,
            `seats.${positions.indexOf(name)}`,
            positionName(name),
            draft.get("stacks"),
          ),
        ),
      ),
      h(
        "div",
        { class: "pair" },
        draft.text("prizes", t("Prizes left, to solve by ICM"), { placeholder: "50, 30, 20" }),
        draft.text("elsewhere", t("Stacks at other tables")),
      ),
    );
    return [panel(t("Push or fold"), form), solved && brought(this.answers, this.told(solved))];
  }

  /** @param {PushFold} solved */
  told({ decisions, positions: codes, stacks, by_prizes, tournament }) {
    const positions = codes.map(positionName);
    const title = t("The ranges");
    if (!decisions.length) return panel(title, hint(t("Nobody has a choice.")));
    const { seat, against, hands, frequencies, gains, share: part } = decisions[this.shown];
    /** @param {number[]} seats */
    const facing = (seats) =>
      seats.length ? t("Calls ") + seats.map((each) => positions[each]).join(" + ") : t("Pushes");
    /** @param {number} at */
    const show = (at) => {
      this.shown = at;
    };
    const firsts = [...decisions.entries()].filter(
      ([at, each]) => each.seat !== decisions[at - 1]?.seat,
    );
    const rows = firsts.map(([at, each]) => {
      const look = { type: "button", class: "button small", "aria-pressed": each.seat === seat };
      return [
        h("button", { ...look, onclick: () => show(at), ...REPEATS }, positions[each.seat]),
        fixed(stacks[each.seat]),
        each.against.length ? "–" : share(each.share, 1),
      ];
    });
    const cases = [...decisions.entries()]
      .filter(([, each]) => each.seat === seat)
      .map(([at, each]) => [at, `${facing(each.against)}: ${share(each.share, 1)}`]);
    const unit = by_prizes ? t("in prizes") : t("bb");
    /** @param {string} cell @returns {import("../review/grid.js").Paint} */
    const paint = (cell) => {
      const [often, gain] = [frequencies[cell], fixed(gains[cell], 2, true)];
      const told = t("all-in {often}, {gain} {unit} over folding", {
        often: share(often),
        gain,
        unit,
      });
      return {
        bands: [["#c4493f", often]],
        figure: fixed(gains[cell], Math.abs(gains[cell]) < 10 ? 2 : 0),
        told,
      };
    };
    const { pointed } = this.grid;
    return panel(
      title,
      tournament && hint(say(tournament)),
      h(
        "div",
        { class: "pair" },
        h(
          "div",
          { class: "stack-up" },
          figures("", [t("Position"), t("Stack, bb"), t("Pushes")], rows),
          select(
            t("Decision of {position}", { position: positions[seat] }),
            cases,
            this.shown,
            (at) => show(Number(at)),
          ),
          h(
            "p",
            { role: "status" },
            h("b", {}, `${positions[seat]} · ${facing(against)} · ${share(part, 1)}: `),
            hands,
          ),
        ),
        h(
          "div",
          { class: "stack-up" },
          this.grid.view(facing(against), paint),
          hint(
            pointed
              ? `${pointed}: ${paint(pointed).told}`
              : t("Each figure is the gain over folding, {unit}.", { unit }),
          ),
        ),
      ),
    );
  }
}
