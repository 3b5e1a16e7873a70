// What the study server sends.

/** By a filter's name, its text. Empty ones are left out of an address. */
type Query = Record<string, string | number | null | undefined>;
/** By statistic: how many times, and how many chances. */
type Counts = Record<string, [number, number]>;
type Sum = "net" | "adjusted_net" | "showdown_net" | "non_showdown_net";
type Sums<T> = Record<Sum | `${Sum}_bb`, T>;

interface Note {
  text: string;
  tags: string[];
}

interface About {
  revision: number;
  is_empty: boolean;
  is_watching: boolean;
  /** How many hands have none of the user's names. */
  others: number;
  /** The one whom the filter names, as the hands spell them. */
  player: { name: string; note: Note | null } | null;
  tags: string[];
  /** Who is shown when no name is given, if the histories belong to nobody. */
  usual: string | null;
  players: string[];
  sites: string[];
  units: string[];
  stakes: string[];
  /** Of the streets, the kinds of spot and the verdicts. */
  names: Record<string, Said>;
  /** Of the filters. */
  labels: Record<string, Said>;
  formats: string[];
  suffixes: string[];
  positions: Record<number, string[]>;
}

/** The unit of a hand's amounts, which are whole numbers of its smallest part. */
interface Money {
  decimals: number;
  sign?: string;
}

/** Figures in big blinds are of cash games or of tournaments. These are empty unless there are both. */
interface OfOneType {
  types: string[];
  type: string | null;
  /** The subset that is shown. */
  only: string;
}

interface Group {
  name: string | number | null;
  /** The subset that finds its hands. */
  only: string;
  hands: number;
  net: number;
  net_bb: number;
  /** Null until an older index is brought up to date. */
  rake: number | null;
  rake_bb: number | null;
  /** Of a sitting. */
  minutes?: number | null;
  counts: Counts;
}

interface Results extends OfOneType {
  /** By figure, where it is not of all the hands. */
  subsets: Record<string, string>;
  /** Null where the hands have several. */
  unit: string | null;
  whole: Sums<number> & {
    hands: number;
    all_ins: number;
    rake: number | null;
    rake_bb: number | null;
    shown: number;
    aggression: number | null;
    counts: Counts;
  };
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
  site: string;
  stakes: string;
  unit: string;
  position: string;
  players: number;
  cards: Face[];
  board: Face[];
  pot: string;
  net: number;
  net_bb: number;
  /** Null where it is the net. */
  adjusted_net: number | null;
  rake: number | null;
  note: Note | null;
  /** Null until it is reviewed. */
  loss_bb: number | null;
  decision?: {
    hand: number;
    seat: number;
    at: number;
    street: string;
    kind: string;
    move: string;
    verdict: Grade;
    loss_bb: number;
    /** The trainer's sound answers in a row, and when it asks again, in seconds since 1970. */
    streak: number;
    due: number;
  };
}

interface FoundPage {
  count: number;
  start: number;
  hands: FoundHand[];
  totals: { unit: string; hands: number; net: number; net_bb: number; rake: number | null }[];
}

interface OpenHand {
  summary: Omit<
    FoundHand,
    "number" | "seat" | "id" | "cards" | "adjusted_net" | "loss_bb" | "decision" | "rake" | "note"
  > & {
    hand: string | null;
    player: string;
    players: number;
    pot_bb: number;
    street: string;
    cards: string[] | null;
  };
  money: Money;
  big_blind: number;
  /** The seats whose cards are known, with their names. */
  known: [number, string][];
  replay: Replay;
  text: string;
  note: Note | null;
  is_mine: boolean;
  is_removed: boolean;
  /** Those that the user gave for its tournament. Null if it can have none. */
  prizes: number[] | null;
  players: { name: string; position: string; stack_bb: number | null; note: Note | null }[];
}

interface News {
  revision: number;
  trouble: Said | null;
}

interface Room {
  site: string;
  /** The room, and Sidepot where its own hands were saved in that room's format. */
  dealers: string[];
  is_guessed: boolean;
  names: { name: string; hands: number; is_mine: boolean }[];
}

interface Folders {
  watched: { path: string; is_there: boolean; problems: Added["problems"] }[];
  offered: { path: string; site: string }[];
}

interface Import {
  number: number;
  /** "path", "drop", "paste", or "earlier" for all that an older index had. */
  kind: string;
  name: string;
  time: string | null;
  is_removed: boolean;
  hands: number;
  removed: number;
  tournaments: number;
}

interface Rate {
  stat: string;
  position: string | null;
  times: number;
  chances: number;
  rate: number;
  /** Of sound play, from 0 to 1. `sound` says it, and `reference` is its nearest rate. */
  band: number[];
  sound: Said;
  reference: number;
  p_value: number;
  loss_bb: number;
  is_leak: boolean;
  is_more: boolean;
  /** It finds the hands that went the way which is too common. */
  only: string;
}

interface Leaks {
  /** Those of the `played` hands for which bands are known. */
  hands: number;
  played: number;
  /** It finds the hands that are compared. */
  only: string;
  /** Where the filters allow no comparison: the change that takes them off. */
  unskewed: Query | null;
  leaks: (Rate & { text: Said })[];
  rates: Rate[];
}

interface Costs extends OfOneType {
  reviewed: number;
  /** Those that an earlier strategy judged. They are among the `left`. */
  stale: number;
  left: number;
  is_running: boolean;
  /** How many reviewed hands the sums are of. */
  hands: number;
  loss_bb: number;
  by_street: { name: string; mistakes: number; loss_bb: number }[];
  by_kind: Costs["by_street"];
  /** The costliest first. The name is a spot, which finds its decisions. */
  habits: { name: string; text: Said }[];
}

interface Dealt {
  due: number;
  resting: number;
  question: {
    replay: Replay;
    money: Money;
    stakes: string;
    unit: string;
    at: number;
    facts: Said[];
    options: { kind: ActionKind; label: Said }[];
  } | null;
}

interface Added {
  added: number;
  updated: number;
  summaries: number;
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
  is_smaller: boolean;
  error: number;
  by_prizes: boolean;
  decimals: number;
  point: Point;
}

interface Equities {
  error: number;
  players: { range: string; share: number; wins: number; ties: number; cells: Cells }[];
}

/** A point before the flop. Amounts are in big blinds. A move is -1, 0 or the chips of a raise. */
interface PreflopPoint {
  positions: string[];
  stacks: number[];
  behind: number[];
  pot: number;
  tournament: Said | null;
  error: number;
  note: Said | null;
  first_in: { seat: number; line: number[]; share: number }[];
  trail: { seat: number; move: number; kind: ActionKind; label: Said }[];
  seat: number | null;
  actions: {
    move: number;
    kind: ActionKind;
    label: Said;
    frequency: number;
    hands: string;
    frequencies: Cells;
    values: Cells;
  }[];
  ranges: { seat: number; cells: Cells }[];
  /** The fields of the solver's form. */
  flop: Record<string, string> | null;
}

interface OwnPlay {
  hands: { number: number; cell: string; kind: ActionKind }[];
  /** The effective stacks that count. */
  least: number;
  most: number | null;
  /** How many of the latest hands were read, if not all. */
  read: number | null;
}

interface Drill {
  big_blind: number;
  replay: Replay;
  money: Money;
  facts: Said[];
  options: { kind: ActionKind; label: Said }[];
}

interface KeptSpots {
  spots: { name: string; fields: Record<string, string> }[];
}
