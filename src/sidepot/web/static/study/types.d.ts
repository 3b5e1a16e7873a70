// What the study server sends.

/** By a filter's name, its text. Empty ones are left out of an address. */
type Query = Record<string, string | number | null | undefined>;
/** By statistic: how many times, and how many chances. */
type Counts = Record<string, [number, number]>;
type Sum = "net" | "adjusted_net" | "showdown_net";
type Sums<T> = Record<Sum | `${Sum}_bb`, T>;

interface About {
  is_empty: boolean;
  /** Who is shown when no name is given, if the histories belong to nobody. */
  usual: string | null;
  players: string[];
  sites: string[];
  units: string[];
  stakes: string[];
  /** Of the streets, the kinds of spot and the verdicts. */
  names: Record<string, Said>;
  positions: Record<number, string[]>;
}

interface Group {
  name: string | number | null;
  hands: number;
  net: number;
  net_bb: number;
  counts: Counts;
}

interface Results {
  /** Null where the hands have several. */
  unit: string | null;
  whole: Sums<number> & { hands: number; aggression: number | null; counts: Counts };
  by: string;
  groups: Group[];
  cells: Group[];
  curve: Sums<number[]> & { hands: number[]; time: (string | null)[] };
}

interface FoundHand {
  number: number;
  seat: number;
  id: string;
  time: string | null;
  stakes: string;
  unit: string;
  position: string;
  cards: Face[];
  board: Face[];
  pot: string;
  net: number;
  net_bb: number;
  /** Null until it is reviewed. */
  loss_bb: number | null;
  decision?: { at: number; street: string; kind: string; verdict: Grade; loss_bb: number };
}

interface OpenHand {
  summary: Omit<FoundHand, "number" | "seat" | "id"> & { hand: string | null; site: string };
  decimals: number;
  big_blind: number;
  /** The seats whose cards are known, with their names. */
  known: [number, string][];
  replay: Replay;
}

interface Rate {
  stat: string;
  position: string | null;
  times: number;
  chances: number;
  rate: number;
  reference: number;
  /** They find the hands that went the way which is too common. */
  filters: Query;
}

interface Leaks {
  hands: number;
  bot: string;
  comparable: Query;
  leaks: (Rate & { text: Said })[];
  rates: (Rate & { is_leak: boolean })[];
}

interface Costs {
  reviewed: number;
  left: number;
  is_running: boolean;
  loss_bb: number;
  by_street: { name: string; mistakes: number; loss_bb: number }[];
  by_kind: Costs["by_street"];
  costliest: FoundHand[];
}

interface Dealt {
  due: number;
  resting: number;
  question: {
    replay: Replay;
    decimals: number;
    stakes: string;
    unit: string;
    at: number;
    facts: Said[];
    options: { kind: ActionKind; label: Said }[];
  } | null;
}

interface Added {
  added: number;
  repeated: number;
  skipped: number;
  faulty: number;
  /** The number of the last sound hand. */
  last: number | null;
  problems: { member: string; line: number; id: string; text: Said }[];
}

interface Solved {
  accuracy: number;
  iterations: number;
  is_done: boolean;
  decimals: number;
  point: Point;
}

interface Equities {
  error: number;
  players: { range: string; share: number; wins: number; ties: number; cells: Cells }[];
}

interface PushFold {
  by_prizes: boolean;
  positions: string[];
  stacks: number[];
  decisions: {
    seat: number;
    against: number[];
    share: number;
    hands: string;
    frequencies: Cells;
    gains: Cells;
  }[];
}
