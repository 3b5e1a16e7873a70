// What the page's parts share.

// biome-ignore lint/suspicious/noExplicitAny: an attribute is text, a handler or a style
type Attributes = Record<string, any>;
type Child = Tag | string | null | undefined | false | Child[];

/** An element, as `h` describes it. */
interface Tag {
  tag: string;
  attributes: Attributes;
  children: Child[];
}

/** All that the felt draws, for a live table or a replay. */
interface Scene {
  number: number;
  /** `portrait_of` is the name that chooses the face, where `name` is a longer label. */
  seats: ((Seat & { portrait_of?: string }) | null)[];
  button: number | null;
  hand: Hand | null;
  chances: Chances;
  mine: number | null;
  /** The viewer's own, which the hand may leave out. */
  cards?: Face[];
  /** The one whose winning cards stand out. */
  outcome?: Outcome;
  /** Writes an amount, where that is not in whole chips. */
  amount?: (units: number) => string;
  timeLeft?: TimeLeft | null;
  /** What a tap on an empty seat does, if anything. */
  vacancy?: { kind: "sit" | "bot"; take: (seat: number) => unknown } | null;
}

/** Who wins one pot on one board. */
type Outcome = Verdict["boards"][0] & { pot: number };

interface TimeLeft {
  seconds: number;
  /** Of the turn's time, or of the bank's. */
  part: number;
  inBank: boolean;
  isLate: boolean;
}

type Game = import("./table/game.js").Game;
type Draft = import("./common/forms.js").Draft;
