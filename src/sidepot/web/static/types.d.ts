// What the server sends (see game/pictures.py and game/archive.py), and what the page's parts share.

type Said = { en: string; ru: string };
type Face = string | null;
type Child = Node | string | null | undefined | false;
type MoveName = "fold" | "check" | "call" | "bet" | "raise" | "muck";

interface Verdict {
  amount: number;
  winners: number[];
  best_five: string[];
  reason: Said;
}

interface InHand {
  seat: number;
  name: string;
  stack: number;
  bet: number;
  cards: Face[];
  live: boolean;
  all_in: boolean;
  last_move: MoveName | null;
  payout: number;
  category: number | null;
}

interface Hand {
  players: InHand[];
  board: string[];
  phase: string;
  to_act: number | null;
  pot: number;
  pots: number[];
  verdicts: Verdict[] | null;
}

interface Seat {
  name: string;
  stack: number;
  dealt_in: boolean;
  /** What a call will cost if nobody raises first. Null for one who can bet no more. */
  call?: number | null;
  is_bot?: boolean;
  online: boolean;
  sitting_out?: boolean;
  leaving?: boolean;
  place?: number | null;
}

interface Clock {
  kind: "deal" | "board" | "bot" | "timeout";
  seconds: number;
  bank: number;
  waited: number;
}

type Chances = Record<number, number> | null;

interface Table {
  moment: string;
  hands_dealt: number;
  host: string;
  stand_in: string | null;
  /** Whether the host or a stand-in is connected. */
  has_host: boolean;
  structure: string;
  small_blind: number;
  big_blind: number;
  ante: number;
  /** What a player sits down with. */
  stack: number;
  approval: boolean;
  tournament: { level: number; rises_in: number | null; is_over: boolean } | null;
  started: boolean;
  paused: boolean;
  requests: string[];
  watching: number;
  seats: (Seat | null)[];
  button: number | null;
  hand: Hand | null;
  chances: Chances;
  clock: Clock | null;
}

interface Legal {
  can_fold: boolean;
  can_check: boolean;
  call: number;
  min_raise_to: number | null;
  max_raise_to: number | null;
  can_show: boolean;
  can_muck: boolean;
  beaten: boolean;
  all_in_to: number;
  presets: number[];
}

interface Me {
  name: string | null;
  seat: number | null;
  /** True of a stand-in too. */
  is_host: boolean;
  may_stand_in: boolean;
  rebuying: boolean;
  cards?: string[];
  holding?: Said;
  verdicts?: Verdict[];
  legal?: Legal;
}

interface State {
  table: Table;
  me: Me;
}

interface LogLine {
  n: number;
  kind: "hand" | "chat" | "note";
  text?: Said;
  style?: string;
  who?: string;
  said?: string;
}

/** All that the felt draws, for a live table or a replay. */
interface Scene {
  number: number;
  seats: (Seat | null)[];
  button: number | null;
  hand: Hand | null;
  chances: Chances;
  mine: number | null;
  cards?: Face[];
  clock?: Clock | null;
  paused?: boolean;
  /** What a tap on an empty seat does, if anything. */
  vacancy?: "sit" | "bot" | null;
}

/** Resolves to whether the server did it. */
type Send = (type: string, fields?: object) => Promise<boolean>;

/** Sends a move for the moment that the page is showing. */
type Move = (type: string, amount?: number) => unknown;

/** What the dock and the menu can have the rest of the table's page do. */
interface Errands {
  sit(): void;
  invite(): void;
  moveSeat(): void;
  ledger(): void;
  choosePot(pot: number): void;
}

interface Ledger {
  accounts: { name: string; bought_in: number; cashed_out: number; stack: number; net: number }[];
  house: number;
  payments: { payer: string; payee: string; amount: number }[];
}

interface Summary {
  number: number;
  cards: Face[];
  board: string[];
  pot: number;
  winners: string[];
  net: number | null;
}

interface Replay {
  number: number;
  seats: number;
  button: number | null;
  seat: number | null;
  steps: { hand: Hand; lines: Said[]; chances: Chances }[];
}

interface Answer {
  verdicts: Verdict[];
  players: { holding: Said | null; payout: number; returned: number }[];
}
