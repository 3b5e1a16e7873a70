// A review and a solver's point, as the servers send them. Seats are the hand's, counted from 0.

type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
type ActionKind = "fold" | "check_or_call" | "raise_to";
/** By starting hand, the part of it that is in a range. */
type Cells = Record<string, number>;

interface Choice {
  action: string;
  kind: ActionKind;
  amount: number;
  label: Said;
  frequency: number;
  value_bb: number;
  loss_bb: number;
  verdict: Grade;
}

interface Decision {
  seat: number;
  /** The index of the move among the hand's events. */
  at: number;
  player: string;
  position: string;
  street: string;
  kind: string;
  played: string | null;
  best: string | null;
  equity: number | null;
  error_bb: number | null;
  loss_bb: number | null;
  verdict: Grade | null;
  basis: "solved" | "preflop" | "push_fold" | "estimate" | null;
  facts: {
    cards: Face[];
    boards: Face[][];
    pot: number;
    price: number;
    needed: number | null;
    made: string | null;
    draws: string[];
    outs: string[];
    shown_equity: number | null;
  };
  options: Choice[];
  ranges: Record<number, string>;
  text: {
    street: Said;
    kind: Said;
    played: Said | null;
    best: Said | null;
    verdict: Said;
    facts: Said[];
    reason: Said;
    basis: Said | null;
  };
}

interface Review {
  hand: string | null;
  loss_bb: number;
  decisions: Decision[];
  /** The prizes as they were read, if any were typed. */
  prizes?: Said;
}

/** What the reader has changed. */
interface Assumptions {
  ranges?: Record<number, string>;
  prizes?: string;
}

interface Means {
  chance: number;
  equity: number;
  ev: number;
  frequencies: number[];
}

interface Combo {
  hand: string;
  made: string;
  draws: string[];
  weight: number;
  equity: number | null;
  ev: number | null;
  frequencies?: number[];
  values?: (number | null)[];
}

interface Point {
  board: string[];
  pot: number;
  stacks: number[];
  player: number | null;
  /** Said of a decision that the solution does not come to. */
  note: Said | null;
  needs_card: boolean;
  actions: { move: string; kind: ActionKind; label: Said; frequency: number }[];
  ranges: (Means & { kinds: (Means & { name: Said })[]; hands: Combo[] })[];
}
