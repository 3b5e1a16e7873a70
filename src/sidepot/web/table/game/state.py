"""What a game remembers beside its tables. `stored` writes it down."""

from typing import Final, Literal, NamedTuple

from pydantic import BaseModel

from sidepot.web.common.refusals import Text
from sidepot.web.table.game.records import Finish
from sidepot.web.table.messages import BotLevel, Terms

_REMEMBERED: Final = 16
FIRST_TABLE: Final = 1


class SeatWish(BaseModel):
    """A seat, and the most that its player has agreed to pay for it."""

    seat: int | None = None
    stack: int | None = None
    posts: int = 0
    """Missed blinds. If more are owed, the player waits for the big blind."""
    buy_in: int = 0
    """A tournament's."""


class Moved(BaseModel):
    """What a player is told of their move to another table."""

    n: int
    """It is larger for a later move."""
    left: int
    to: int
    text: Text


class Removal(BaseModel):
    """A player as the host's removal found them, so that it can be undone."""

    seat: int
    stack: int
    sitting_out: bool
    timed_out: bool


class _Changing(BaseModel):
    """Checked when it is read, and then changed at every move without Pydantic's bookkeeping."""

    __setattr__ = object.__setattr__


class Member(_Changing):
    """Someone who has given a nickname here, seated or not. No two ever share one."""

    name: str
    bank: float
    bot: BotLevel | None = None
    own_bot: str | None = None
    """The nickname of the server's own bot that plays for them."""
    is_replaced: bool = False
    """The server has been started without that bot, so a built-in one plays."""
    has_played: bool = False
    is_cohost: bool = False
    timed_out: bool = False
    excused: bool = False
    """The host has let the tournament go on without them."""
    removed: Literal["player", "watcher"] | None = None
    """What they were when the host removed them."""
    removal: Removal | None = None
    """Kept until the game has gone on without their seat."""
    invited: bool = False
    """They may take a seat without approval, but have not agreed to its price yet."""
    last_seat: int | None = None
    """Where they sat in a tournament that they are invited to enter again."""
    posts: int = 0
    """The missed blinds that they have agreed to post."""
    turned_down: Literal["declined", "too_late", "lapsed"] | None = None
    """How their last request for a seat ended, if not with a seat."""
    seated_at: float = 0
    """When they were last known to have a seat."""
    rebuy_to: int | None = None
    adds_on: bool = False
    """They have asked for the add-on, which waits for the end of their hand."""
    top_up: int = 0
    adjustment: int = 0
    """Chips that the host gave or took, which wait until they are seated and out of a hand."""
    straddles: bool = False
    knows_from: int = 1
    """The first hand whose cards their present browser may see."""
    done: list[str] = []
    """The ids of the latest messages that took effect."""
    seat_link: str = ""
    """The digest of the secret with which another browser can become this member."""
    moved: Moved | None = None
    """Until their first hand at the new table has ended."""
    is_out: bool = False
    """The log has told their place."""

    def remember(self, message_id: str) -> None:
        self.done = [*self.done[1 - _REMEMBERED :], message_id]


class Claim(BaseModel):
    """A browser that asks the host for a name, or has lost its name to one that did."""

    name: str
    code: str = ""
    status: Literal["claiming", "claim_declined", "replaced"] = "claiming"


class Offer(BaseModel):
    """To end a tournament by sharing its prizes."""

    by: str
    accepted: list[str] = []


class Waiting(BaseModel):
    """One who is on the waiting list."""

    name: str
    offered_at: float | None = None
    """Since when a seat has been held for them."""


class Learner(BaseModel):
    """The player who has the teaching mode on."""

    name: str
    guided_hand: int | None = None
    taught: dict[str, int] = {}
    unread: list[Text | int] = []
    """Lessons, and the number of a hand that was costly. The game waits until they are read."""


class Play(NamedTuple):
    kind: Literal[
        "fold",
        "check",
        "call",
        "check_or_call",
        "raise_to",
        "show",
        "muck",
        "run_once",
        "run_twice",
        "street",
    ]
    amount: int = 0


class LastHand(_Changing):
    """A table's hand in play, or else its last one."""

    number: int = 0
    """Hands are counted over all the tables."""
    dealt_at: float = 0
    told: int = 0
    """How many of its events are in the log."""
    settled: bool = True
    rabbit: bool = False
    """Somebody has looked at its cards to come."""
    chose_once: bool = False
    """A player asked for one board, which silence also leads to."""
    is_rested: bool = False
    """The pause after it is over, and the table waits for the director."""
    prizes: list[int] = []
    """Those left to win when it was dealt."""
    other_stacks: list[int] = []
    """Of the players at other tables, then."""


class HostedState(_Changing):
    """What a `Table` or a `Director` does not know."""

    terms: Terms
    host: str
    stand_in: str | None = None
    """Who has the host's powers until the host is back."""
    former_host: str | None = None
    """The host's browser, after a stand-in gave the host's name to another."""
    members: dict[str, Member] = {}
    """By the digest of their token. A bot's key is `bot:NAME`, a name given up `former:NAME`."""
    requests: dict[str, SeatWish] = {}
    """By name, who waits for the host's approval."""
    claims: dict[str, Claim] = {}
    """By the browser's key."""
    started: bool = False
    paused: bool = False
    closed: bool = False
    """It takes effect when the hand in play has ended."""
    played: float = 0
    """Seconds of play, which is a tournament's clock."""
    hands: int = 0
    """Dealt at all the tables."""
    last_hands: dict[int, LastHand] = {}
    """By the table's number."""
    moves_told: int = 0
    """How many of the director's moves are in the log."""
    dealt_at: float = 0
    evening_from: int = 1
    """The first hand after the last long gap."""
    lines: int = 0
    bomb_called: bool | None = None
    """The host's word on whether the next hand is a bomb pot."""
    since_bomb: int = 0
    offer: Offer | None = None
    offered_at: int = 0
    """The hand in or after which the last deal was offered."""
    tournaments: int = 1
    last_results: list[Finish] = []
    """Of the tournament before this one."""
    learner: Learner | None = None
    queue: list[Waiting] = []
    """The waiting list."""
    evening: int = 1
    """The number that this evening gets when it is settled."""
    books_from: int = 1
    """The first hand that the ledger counts."""
    season: int = 1
    season_from: int = 1
    """Its first evening."""
    records_written: int = 0
