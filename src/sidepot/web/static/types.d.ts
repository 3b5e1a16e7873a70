// What the server sends. Seats are the table's, counted from 0.

/** A sentence by language. A stored one lacks the languages that were added since. */
type Said = { en: string; [lang: string]: string };
type Face = string | null;
type MoveName = "fold" | "check" | "call" | "bet" | "raise" | "muck";

type Status =
  | "asking"
  | "invited"
  | "declined"
  | "removed"
  | "claiming"
  | "claim_declined"
  | "replaced"
  | "too_late"
  | "lapsed";

interface Stakes {
  small_blind: number;
  big_blind: number;
  ante: number;
}

/** As the server sends them. The terms say only whether there is a big-blind ante. */
type Blinds = Stakes & { big_blind_ante: number };

interface Terms {
  title: string;
  structure: string;
  small_blind: number;
  big_blind: number;
  ante: number;
  stack: number;
  seats: number;
  turn_seconds: number;
  bank_seconds: number;
  approval: boolean;
  bot_level: string;
  chip_value: string;
  currency: string;
  rabbit: boolean;
  min_stack: number;
  max_stack: number;
  straddles: boolean;
  run_twice: boolean;
  bomb_every: number;
  bomb_blinds: number;
  bomb_boards: number;
  tournament: boolean;
  level_minutes: number;
  buy_in: number;
  levels: Stakes[] | null;
  payouts: number[];
  break_every: number;
  break_minutes: number;
  late_levels: number;
  reentries: number;
  /** The most entrants, if there are many tables. */
  players: number | null;
  big_blind_ante: boolean;
  /** A part of the buy-in. */
  bounty: number;
  add_on_price: number;
  add_on_chips: number;
  against_bots: boolean;
  /** Of the bots' names. */
  lang: string;
}

interface Level {
  small_blind: number;
  big_blind: number;
  ante: number;
  big_blind_ante: number;
  /** In seconds, as is the break. */
  starts_at: number;
  break_after: number;
}

interface Schedule {
  levels: Level[];
  prizes: { players: number; prizes: number[] }[];
}

interface Finish {
  place: number;
  name: string;
  prize: number;
  entries: number;
  /** What they won by knock-outs, beside the prize. */
  bounties: number;
}

interface Lobby {
  tables: {
    number: number;
    players: {
      name: string;
      seat: number;
      stack: number;
      online: boolean;
      is_bot: boolean;
      sitting_out: boolean;
      bounties: number;
    }[];
  }[];
  results: Finish[];
  /** Everybody, each with the seat at their own table. */
  people: Person[];
}

interface Tournament {
  number: number;
  begun: boolean;
  clock: {
    level: number;
    on_break: boolean;
    left: number | null;
    running: boolean;
    next: Blinds | null;
    break_next: boolean;
  };
  schedule: Level[];
  entries: number;
  entrants: number;
  /** The players who have chips, and their average stack. */
  left: number;
  average: number;
  /** The numbers of those that are open. */
  tables: number[];
  hand_for_hand: boolean;
  /** What the table that is shown waits for. */
  held: "hand_for_hand" | "final_table" | "players" | null;
  pool: number;
  prizes: number[];
  entry_open: boolean;
  /** Until it is over, only the best ten places so far. */
  results: Finish[];
  /** Of the tournament before this one. */
  last_results: Tournament["results"];
  by_deal: boolean;
  /** A deal by ICM. Its shares are null until the hand in play ends. */
  offer: {
    by: string;
    shares: { name: string; stack: number; prize: number }[] | null;
    accepted: string[];
  } | null;
}

interface Person {
  name: string;
  seat: number | null;
  online: boolean;
  is_host: boolean;
  stands_in: boolean;
  removed: boolean;
  asking: boolean;
  declined: boolean;
  /** They may take a seat without approval, and have not yet. */
  invited: boolean;
  is_cohost: boolean;
  pending: number;
}

interface Verdict {
  amount: number;
  winners: number[];
  best_five: string[];
  reason: Said;
  /** One entry if the pot is not divided between boards. */
  boards: { board: number; amount: number; winners: number[]; best_five: string[]; reason: Said }[];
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
  /** One for each board. */
  categories: (number | null)[];
}

interface Hand {
  players: InHand[];
  board: string[];
  phase: string;
  to_act: number | null;
  pot: number;
  pots: number[];
  verdicts: Verdict[] | null;
  /** A hand that is run twice has the shared cards in both. */
  boards: string[][];
  /** What each player posted for a bomb pot, or 0. */
  bomb_pot: number;
  straddles: number[];
  /** For each board, the cards that would have come, once someone has looked. */
  rabbit: string[][] | null;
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
  is_host?: boolean;
  stands_in?: boolean;
  bot_level?: string | null;
  /** The nickname of the server's own bot, which plays instead of `bot_level`. */
  own_bot?: string | null;
  /** The host's change to the stack, which waits for the hand's end. */
  pending?: number;
  rebuy_to?: number | null;
  /** For the big blind. */
  waiting?: boolean;
  straddling?: boolean;
  prize?: number;
}

interface Clock {
  kind: "deal" | "board" | "bot" | "timeout" | "break" | "offer";
  seconds: number;
  bank: number;
  waited: number;
}

type Chances = Record<number, number> | null;

interface Table {
  /** Of the table that is shown, from 1. */
  number: number;
  moment: string;
  /** The number of this table's last hand. Hands are counted over all the tables. */
  hands_dealt: number;
  host: string;
  stand_in: string | null;
  /** Whether the host, a co-host or a stand-in is connected. */
  has_host: boolean;
  structure: string;
  small_blind: number;
  big_blind: number;
  ante: number;
  big_blind_ante: number;
  /** What a player sits down with. */
  stack: number;
  approval: boolean;
  /** Its level is the one last dealt. The clock's may be ahead of it. */
  tournament: ({ level: number; is_over: boolean } & Tournament) | null;
  started: boolean;
  paused: boolean;
  requests: string[];
  watching: number;
  seats: (Seat | null)[];
  button: number | null;
  hand: Hand | null;
  chances: Chances;
  clock: Clock | null;
  /** As they are now set. The blinds above are those of the hand in play. */
  terms: Terms;
  next_stakes: Blinds | null;
  bomb_next: boolean;
  /** Whether the host may end this turn with `time_out`. */
  can_time_out: boolean;
  /** What a straddle costs in the next hand. */
  straddle: number;
  /** What the bomb pot or the straddle of the hand in play is. */
  hand_rule: Said | null;
  /** The answers so far to "Run it twice?", in order. */
  runouts: { name: string; answer: "once" | "twice" | "silent" }[];
  closed: boolean;
  /** It closes when this hand ends. */
  closing: boolean;
  /** The clock stands still while these players are offline. */
  waiting_for: string[];
  /** Without the entrants who do not sit at this table, if there are many. */
  people: Person[];
  /** Browsers that ask the host for a name back. */
  claims: { name: string; code: string }[];
  /** The waiting list. `left` is the seconds in which a seat that is held must be taken. */
  queue: { name: string; held: boolean; left: number | null }[];
  /** One more than the evenings that have been settled. */
  evening: number;
  /** Changes whenever the ledger, the hands, the statistics or the season do. */
  books: number;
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
  /** 2 when the player is asked how often to run the board. */
  max_runouts: number;
  /** Why the player cannot raise, or cannot raise all-in. */
  raise_rule: Said | null;
}

interface Me {
  name: string | null;
  /** At the table that is shown. */
  seat: number | null;
  /** The number of the player's own. */
  table: number | null;
  /** True too of one who is out of the tournament. */
  entered: boolean;
  place: number | null;
  prize: number;
  bounties: number;
  /** Until the first hand at the new table has ended. `n` is larger for a later move. */
  moved: { n: number; from: number; to: number; text: Said } | null;
  /** True of a co-host and a stand-in too. */
  is_host: boolean;
  /** Once the host has been away for a minute. */
  may_stand_in: boolean;
  rebuying: boolean;
  cards?: string[];
  holding?: Said;
  verdicts?: Verdict[];
  legal?: Legal;
  holdings?: Said[];
  /** The types of message that would be accepted now, but for moves, `deal`, `time_out`, `watch` and `claim_seat`. */
  may: string[];
  status: Status | null;
  /** The status as a sentence, but for `invited`. */
  notice: Said | null;
  cannot_join: Said | null;
  needs_approval: boolean;
  claim_code: string | null;
  buy_in: { least: number; most: number; usual: number; returning: boolean } | null;
  rebuy: { least: number; most: number } | null;
  top_up: number;
  /** What coming back costs now, unless the player waits for the big blind. */
  owes: { live: number; dead: number } | null;
  reentries_left: number;
  /** The seat was given back during this hand, whose cards stay hidden. */
  blind: boolean;
  teaching: Teaching | null;
}

interface Teaching {
  /** The first that is unread is a lesson, or else the number of a costly hand. */
  lesson: Said | null;
  costly: number | null;
  unread: number;
  /** In this hand the bots only check and call. */
  guided: boolean;
  /** With the draws. */
  holding: Said | null;
  notes: Said[];
  /** Those of the lesson, or else of the notes and the holding. */
  terms: TermsMet;
}

interface GlossaryEntry {
  name: string;
  meaning: string;
}

/** `is_explained` if the text itself says what it means. */
interface TermMet extends GlossaryEntry {
  is_explained: boolean;
}

/** By language. */
type TermsMet = { [lang: string]: TermMet[] };

interface Advice {
  text: Said;
  terms: TermsMet;
}

interface Rules {
  rules: Said[];
  rankings: { name: Said; cards: string[] }[];
  /** By language. */
  glossary: { [lang: string]: GlossaryEntry[] };
}

interface State {
  table: Table;
  me: Me;
}

interface LogLine {
  n: number;
  kind: "hand" | "chat" | "note";
  /** Among many tables, the one at which it is told. */
  table?: number;
  text?: Said;
  style?: string;
  who?: string;
  said?: string;
}

interface Ledger {
  accounts: { name: string; bought_in: number; cashed_out: number; stack: number; net: number }[];
  house: number;
  /** The accounts that are bots'. */
  bots: string[];
  /** They leave out a tournament that is not over. */
  payments: { payer: string; payee: string; amount: number }[];
  /** Amounts are decimals, such as "-12.50". */
  money: {
    currency: string;
    chip_value: string;
    nets: { name: string; amount: string }[];
    payments: { payer: string; payee: string; amount: string }[];
  } | null;
}

interface Debt {
  evening: number;
  ended_at: number;
  /** Its place among the evening's debts. */
  at: number;
  payer: string;
  payee: string;
  /** A decimal in `currency`, or whole chips if that is null. */
  amount: string;
  currency: string | null;
  paid: boolean;
  may_mark: boolean;
}

interface PastTournament {
  number: number;
  ended_at: number;
  buy_in: number;
  results: Finish[];
}

interface PastEvening {
  number: number;
  ended_at: number;
  first_hand: number;
  last_hand: number;
  terms: Terms;
  results: { name: string; bought_in: number; net: number; money: string | null }[];
  debts: Debt[];
  tournaments: PastTournament[];
}

interface Season {
  number: number;
  /** The number of the present one. */
  seasons: number;
  /** How many stored evenings and tournaments cannot be read. */
  damaged: number;
  standings: {
    place: number;
    name: string;
    net: number;
    money: { currency: string; amount: string }[];
    evenings: number;
    tournaments: number;
    wins: number;
  }[];
  /** Those of the evening that is not settled yet. */
  tonight: PastTournament[];
  /** The latest first. */
  evenings: PastEvening[];
  /** Of every season. */
  unpaid: Debt[];
}

interface Summary {
  number: number;
  table: number | null;
  cards: Face[];
  board: string[];
  pot: number;
  winners: string[];
  net: number | null;
  boards: string[][];
  bomb_pot: number;
  damaged: boolean;
}

interface Replay {
  number: number;
  /** The study page's have none. */
  table?: number;
  seats: number;
  button: number | null;
  seat: number | null;
  /** `events` is how many of the hand's events have happened by then. */
  steps: { hand: Hand; lines: Said[]; chances: Chances; events: number }[];
}

interface Answer {
  verdicts: Verdict[];
  players: { holding: Said | null; payout: number; returned: number }[];
}

interface Stats {
  first: number;
  last: number;
  players: {
    name: string;
    hands: number;
    hands_won: number;
    net: number;
    biggest_pot: number;
    vpip: number | null;
    pfr: number | null;
    three_bet: number | null;
    aggression: number | null;
    went_to_showdown: number | null;
    won_at_showdown: number | null;
  }[];
  chart: { hands: number[]; lines: { name: string; stacks: (number | null)[]; nets: number[] }[] };
}

interface Listed {
  id: string;
  title: string;
  name: string;
  host: string;
  structure: string;
  small_blind: number;
  big_blind: number;
  ante: number;
  tournament: boolean;
  against_bots: boolean;
  players: string[];
  bots: number;
  hands_dealt: number;
  changed_at: number;
  status: "waiting" | "playing" | "paused" | "over" | "closed";
  is_host: boolean;
  seated: boolean;
  net: number | null;
  place: number | null;
}
