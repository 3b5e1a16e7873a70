"""Making a record of a hand that Sidepot dealt."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from hashlib import blake2b

from sidepot.base.checks import check_kind
from sidepot.cards import format_cards
from sidepot.errors import HistoryError, SetupError
from sidepot.game import events
from sidepot.game.events import DECISIONS
from sidepot.game.hand import Hand
from sidepot.game.result import Result
from sidepot.game.setup import Setup
from sidepot.game.view import View
from sidepot.history.records.clock import time_details
from sidepot.history.records.record import Record, Step
from sidepot.language.phrase import Phrase


def record_of(
    hand: Hand | View,
    *,
    names: Sequence[str] = (),
    id: str = "",
    table: str = "",
    time: datetime | None = None,
    tournament: str = "",
) -> Record:
    """The hand so far. A record of a view holds only the cards that its seat may know.

    `tournament` is the number of the tournament, if the chips are a tournament's.
    """
    check_kind(tournament, str, "the tournament's number must be text")
    check_kind(hand, Hand | View, "only a Hand or a View can be recorded")
    check_kind(time, datetime | None, "the time must be a datetime")
    refuse_unrecordable(hand.setup, hand.result)
    if isinstance(names, str):
        raise SetupError(f"names must be a list, as ['Anna', 'Boris'], not {names!r}")
    if names and len(names) != len(hand.stacks):
        raise SetupError(f"give a name for each of {len(hand.stacks)} seats, not {len(names)}")
    return Record(
        hand.setup,
        tuple(_steps(hand.events)),
        tuple(names),
        str(id),
        runouts=len(hand.boards),
        finishing_stacks=hand.stacks if hand.is_over else None,
        details=({"table": table} if table else {}) | (time_details(time) if time else {}),
        tournament=tournament,
        hero=hand.seat if isinstance(hand, View) else None,
    )


def refuse_unrecordable(setup: Setup, result: Result | None = None) -> None:
    """Every format begins a hand with its blinds, and ends it with a pot that is paid."""
    if setup.board or setup.pot:
        spot = Phrase(
            "a hand that starts from a given board and pot has no history to write: "
            "keep it with to_json()"
        )
        raise HistoryError(spot)
    if result is not None and not result.pots:
        void = Phrase("a hand that was voided has no history to write: every chip went back")
        raise HistoryError(void)


def _steps(happened: Sequence[events.Event]) -> Iterator[Step]:
    last_bet = max((at for at, each in enumerate(happened) if type(each) in DECISIONS), default=0)
    out = set()
    paid = False
    for at, event in enumerate(happened):
        match event:
            case events.HoleDealt(seat, cards):
                yield Step("hole", seat, cards=cards)
            case events.BoardDealt(cards=cards):
                yield Step("board", cards=cards)
            case events.Folded(seat):
                out.add(seat)
                yield Step("fold", seat)
            case events.Checked(seat) | events.Called(seat):
                yield Step("check_or_call", seat)
            case events.Raised(seat, to):
                yield Step("raise_to", seat, to)
            case events.Mucked(seat):
                out.add(seat)
                yield Step("muck", seat)
            case events.Showed(seat, cards) if (
                at < last_bet or seat in out or paid or None in cards
            ):
                # Other programs take a show only at the showdown, and of both cards.
                yield Step("comment", seat, 0, cards, f"p{seat + 1} shows {format_cards(cards)}")
            case events.Showed(seat, cards):
                yield Step("show", seat, cards=cards)
            case events.Awarded():
                paid = True


def number_for(facts: object, digits: int) -> str:
    """The same for the same facts, which cannot be told from it. Users store these numbers."""
    least: int = 10 ** (digits - 1)
    digest = blake2b(ascii(facts).encode(), digest_size=8).digest()
    return str(least + int.from_bytes(digest) % (9 * least))


def game_number(name: str) -> str:
    return number_for(name, 10)
