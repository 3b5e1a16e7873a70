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
  /** By kind of rival, its value. Empty where none was tried. */
  against: Record<string, number>;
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
  basis: "solved" | "preflop" | null;
  ground: string | null;
  hangs_on_read: boolean;
  turning_point: {
    action: string;
    rival: string;
    measure: string;
    at: number | null;
    assumed: number | null;
  } | null;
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
  /** By seat, and by the street from which each holds. */
  ranges?: Record<number, Record<string, string>>;
  rival?: string;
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
