"""All that a page can send. Anything else is refused before it reaches a game."""

import re
from typing import Annotated, Final, Literal, TypeAlias

from pydantic import AfterValidator, Field, TypeAdapter

from sidepot.base.checks import check_language
from sidepot.language.phrase import Language
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.state import MAX_SEATS
from sidepot.web.common.requests import MAX_MESSAGE, Seat, Strict
from sidepot.web.table.config import MAX_LEVELS, MAX_PLAYERS, MAX_STACK

Chips: TypeAlias = Annotated[int, Field(ge=0, le=MAX_STACK)]
SomeChips: TypeAlias = Annotated[int, Field(ge=1, le=MAX_STACK)]
Places: TypeAlias = list[Annotated[int, Field(ge=0)]]
"""In a list of payments, from 0."""
BotLevel: TypeAlias = Literal["regular", "strong", "expert"]


class Stakes(Strict):
    small_blind: Chips = 5
    big_blind: SomeChips = 10
    ante: Chips = 0


class Adjustable(Strict):
    """The terms that the host can change later with `set_terms`."""

    title: str = ""
    stack: SomeChips = 1000
    turn_seconds: Literal[0] | Annotated[int, Field(ge=5, le=600)] = 30
    bank_seconds: Annotated[int, Field(ge=0, le=600)] = 30
    bot_level: BotLevel | Literal["mixed"] = "strong"
    chip_value: str = ""
    currency: str = ""
    rabbit: bool = False
    # A cash game's.
    min_stack: SomeChips | None = None
    max_stack: SomeChips | None = None
    straddles: bool = False
    run_twice: bool = False
    bomb_every: Annotated[int, Field(ge=0, le=100)] = 0
    bomb_blinds: Annotated[int, Field(ge=1, le=100)] = 2
    bomb_boards: Annotated[int, Field(ge=1, le=2)] = 1
    # A tournament's.
    level_minutes: Annotated[int, Field(ge=1, le=240)] = 10
    buy_in: Chips = 100
    levels: Annotated[list[Stakes], Field(min_length=1, max_length=MAX_LEVELS)] | None = None
    payouts: Annotated[list[SomeChips], Field(max_length=MAX_PLAYERS)] = Field(default_factory=list)
    break_every: Annotated[int, Field(ge=0, le=MAX_LEVELS)] = 0
    break_minutes: Annotated[int, Field(ge=1, le=60)] = 5
    late_levels: Annotated[int, Field(ge=0, le=MAX_LEVELS)] = 0
    reentries: Annotated[int, Field(ge=0, le=10)] = 0
    big_blind_ante: bool = False
    bounty: Chips = 0
    """A part of the buy-in."""
    add_on_price: Chips = 0
    add_on_chips: Chips = 0

    @property
    def least_stack(self) -> int:
        return self.min_stack or self.stack

    @property
    def most_stack(self) -> int:
        return self.max_stack or self.stack


class Terms(Adjustable, Stakes):
    structure: Literal["no-limit", "pot-limit", "fixed-limit"] = "no-limit"
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS)] = 6
    tournament: bool = False
    approval: bool = False
    against_bots: bool = False
    lang: Language = "en"
    """Of the bots' names."""
    players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)] | None = None
    """The most who can enter a tournament, if one table would not hold them."""

    @property
    def most_players(self) -> int:
        return self.players or self.seats

    @property
    def has_many_tables(self) -> bool:
        return self.most_players > self.seats


class NewTable(Terms):
    name: str
    lang: Annotated[Language, AfterValidator(check_language)] = "en"
    learn: bool = False
    """Turns the teaching mode on, with a guided first hand."""


class Preview(Terms):
    """A new table's form, which may not have its name yet."""

    name: str = ""


class Question(Strict):
    """Who wins? A hand that folded is None."""

    board: str
    hands: Annotated[list[str | None], Field(min_length=2, max_length=MAX_SEATS)]
    paid: list[Chips]


class ReviewRequest(Strict):
    """For a review: ranges by the hand's seat and by street, and a kind of rival."""

    ranges: dict[Seat, str | dict[str, str]] = Field(default_factory=dict)
    rival: str = "usual"


class TypedRange(Strict):
    range: str


class HintRequest(Strict):
    moment: str


class Link(Strict):
    """To be drawn as a QR code."""

    url: Annotated[str, Field(pattern="^[!-~]{1,400}$")]


class Sent(Strict):
    id: Annotated[str, Field(min_length=1, max_length=32)] | Annotated[int, Field(ge=0, lt=2**53)]
    """Chosen by the page. The answer repeats it, and a message that comes twice acts once."""


class SetName(Sent):
    type: Literal["set_name", "reclaim"]
    name: str


class Join(Sent):
    type: Literal["join"]
    name: str | None = None
    seat: Seat | None = None
    stack: Annotated[int, Field(ge=1, le=MAX_CHIPS)] | None = None
    wait: bool = False
    """For the big blind, instead of posting what is owed."""


class WaitForSeat(Sent):
    type: Literal["wait_for_seat"]
    name: str | None = None


class MarkPaid(Sent):
    type: Literal["mark_paid"]
    evening: int
    debts: Places
    paid: bool = True


class SeatRequest(Sent):
    type: Literal["leave", "sit_out", "cancel_rebuy", "reenter", "offer_deal", "refuse_deal"]


class AddOn(Sent):
    type: Literal["add_on"]


class Watch(Sent):
    """It changes only what this browser is shown. None is one's own table."""

    type: Literal["watch"]
    table: int | None = None


class SitIn(Sent):
    type: Literal["sit_in"]
    wait: bool = False


class Rebuy(Sent):
    type: Literal["rebuy"]
    to: SomeChips | None = None
    wait: bool = True


class SetTopUp(Sent):
    type: Literal["set_top_up"]
    to: Chips


class SetStraddle(Sent):
    type: Literal["set_straddle"]
    on: bool


class SetLearning(Sent):
    type: Literal["set_learning"]
    on: bool


class NextLesson(Sent):
    type: Literal["next_lesson"]


class AcceptDeal(Sent):
    type: Literal["accept_deal"]
    moment: str


class SeatLink(Sent):
    """One browser gives its seat a secret, and another takes the seat by repeating it."""

    type: Literal["link_seat", "claim_seat"]
    secret: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class StandIn(Sent):
    type: Literal["stand_in"]


class Chat(Sent):
    type: Literal["chat"]
    text: str


class Move(Sent):
    type: Literal["fold", "check", "call", "raise_to", "show", "muck", "run_once", "run_twice"]
    moment: str
    """The moment that the player was looking at."""
    amount: Annotated[int, Field(ge=0, le=MAX_CHIPS)] = 0


class Expose(Sent):
    """After a hand: turn up one's own cards, or those that would have come."""

    type: Literal["expose", "rabbit"]
    number: int


class HostOrder(Sent):
    """What only the host may send."""


class Running(HostOrder):
    type: Literal[
        "start",
        "pause",
        "resume",
        "end_break",
        "approve_all",
        "play_again",
        "new_season",
        "close_table",
        "reopen_table",
        "delete_table",
    ]


class Deal(HostOrder):
    """Cut the dealer's pause short."""

    type: Literal["deal"]
    moment: str


class TimeOut(HostOrder):
    """End the turn of a player who is not there to take it."""

    type: Literal["time_out"]
    moment: str


class SetApproval(HostOrder):
    type: Literal["set_approval"]
    on: bool


class CallBombPot(HostOrder):
    type: Literal["bomb_pot"]
    on: bool


class Ruling(HostOrder):
    type: Literal["approve", "decline", "remove", "readmit", "make_host", "sit_out_player"]
    name: str


class SetCohost(HostOrder):
    type: Literal["set_cohost"]
    name: str
    on: bool


class SettleUp(HostOrder):
    type: Literal["settle_up"]
    terms: Terms | None = None
    """Of the new evening. By default they stay."""
    paid: Places = Field(default_factory=list)
    books: int | None = None
    """The state's, so that no other ledger is settled than the one that the host saw."""


class ClaimRuling(HostOrder):
    type: Literal["restore", "refuse_claim"]
    name: str
    code: str


class AddBot(HostOrder):
    type: Literal["add_bot"]
    seat: Seat
    level: BotLevel | None = None
    bot: str | None = None
    """The nickname of one of the server's own bots."""


class FillSeats(HostOrder):
    """With bots. By default, all the places that are free."""

    type: Literal["fill_seats"]
    count: Annotated[int, Field(ge=1, le=MAX_PLAYERS)] | None = None
    level: BotLevel | None = None


class SetClock(HostOrder):
    type: Literal["set_clock"]
    level: Annotated[int, Field(ge=1, le=MAX_LEVELS)]
    left: Annotated[int, Field(ge=1)] | None = None
    """Seconds of that level. By default, all of it."""


class SetTerms(HostOrder, Adjustable):
    """Only the fields that are given change."""

    type: Literal["set_terms"]


class ChangeStakes(HostOrder, Stakes):
    type: Literal["change_stakes"]


class AdjustStack(HostOrder):
    type: Literal["adjust_stack"]
    name: str
    amount: Annotated[int, Field(ge=-MAX_STACK, le=MAX_STACK)]


Order: TypeAlias = (
    Running
    | Deal
    | TimeOut
    | SetApproval
    | CallBombPot
    | Ruling
    | ClaimRuling
    | SetCohost
    | SettleUp
    | AddBot
    | FillSeats
    | SetClock
    | SetTerms
    | ChangeStakes
    | AdjustStack
)
Message: TypeAlias = (
    SetName
    | Join
    | WaitForSeat
    | MarkPaid
    | SeatRequest
    | AddOn
    | Watch
    | SitIn
    | Rebuy
    | SetTopUp
    | SetStraddle
    | SetLearning
    | NextLesson
    | AcceptDeal
    | SeatLink
    | StandIn
    | Chat
    | Move
    | Expose
    | Order
)

MESSAGE: Final[TypeAdapter[Message]] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
NEW_TABLE: Final = TypeAdapter(NewTable)
PREVIEW: Final = TypeAdapter(Preview)
QUESTION: Final = TypeAdapter(Question)
REVIEW_REQUEST: Final = TypeAdapter(ReviewRequest)
TYPED_RANGE: Final = TypeAdapter(TypedRange)
HINT_REQUEST: Final = TypeAdapter(HintRequest)
LINK: Final = TypeAdapter(Link)
_ID: Final = re.compile(r'"id"\s*:\s*(?:"([^"\\]{1,32})"|([0-9]{1,16})\s*[,}])')


def id_in(text: str | bytes) -> str | int | None:
    """Even of a message that cannot be read, since the page waits for an answer with that id."""
    start = text[:MAX_MESSAGE]
    found = _ID.search(start if isinstance(start, str) else start.decode(errors="replace"))
    return (found[1] or int(found[2])) if found else None
