"""The one telling of a hand. The terminal and the browser each draw its lines their own way."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Final, Literal, NamedTuple, cast

from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD_SIZES
from sidepot.game.view import View
from sidepot.language.phrase import Fact
from sidepot.odds import all_in
from sidepot.odds.known import Chance, chances_in
from sidepot.odds.wording import tell_chances
from sidepot.words.events import tell
from sidepot.words.pots import best_fives, explain_pot
from sidepot.words.voice import Voice

# A replay asks again what the table asked, once for each player who looks.
_tally_of: Final = lru_cache(maxsize=1024)(all_in.tally_of)


class Line(NamedTuple):
    at: int
    """The index of the event that it tells of. Chances come with the burn before a street."""
    kind: Literal["move", "street", "chances", "hand", "pot"]
    """`hand` names a hand that was shown, and `pot` says who won one and why."""
    text: Fact
    chances: Mapping[int, Chance] | None = None


def narrate(
    hand: Hand | View,
    voice: Voice,
    start: int = 0,
    *,
    with_chances: bool = False,
) -> Iterator[Line]:
    """The events from `start` on. A `Hand` is told with all its cards, a `View` with its own."""
    happened = hand.events
    for at, event in enumerate(happened[start:], start):
        if type(event) is events.Burned:
            if with_chances and (line := _chances(hand, at, voice)):
                yield line
        elif type(event) is events.Ended and (result := hand.result):
            yield from (Line(at, "hand", text) for text in best_fives(result, voice))
            for pot in range(len(result.pots)):
                yield Line(at, "pot", explain_pot(result, pot, voice))
        # A pot's own line has its winners and its rake.
        elif type(event) not in (events.Awarded, events.Raked) and (text := tell(event, voice)):
            yield Line(at, "street" if type(event) is events.BoardDealt else "move", text)


def _chances(hand: Hand | View, burn: int, voice: Voice) -> Line | None:
    """Before the street that follows this burn, if the betting was over and the hands are known."""
    happened = hand.events
    if not hand.is_betting_over or any(type(e) in events.DECISIONS for e in happened[burn:]):
        return None
    seats = hand.pots[0].eligible if hand.pots else ()
    holes = all_in.known_holes(hand, seats) if len(seats) > 1 else None
    street = cast(events.BoardDealt, happened[burn + 1])
    run, sizes = street.run, [0] * len(hand.boards)
    for event in happened[:burn]:
        if type(event) is events.BoardDealt:
            sizes[event.run] = BOARD_SIZES[event.street]
    sizes[run] = BOARD_SIZES[street.street - 1]  # a board that is run again starts from the first
    boards = all_in.if_known([cards[:size] for cards, size in zip(hand.boards, sizes, strict=True)])
    if holes is None or boards is None:
        return None
    tally = _tally_of(tuple(holes), boards[run], all_in.other_cards(boards, run), compiled=False)
    chances = dict(zip(seats, chances_in(tally, len(seats)), strict=True))
    text = tell_chances(chances, voice, hand.hole_cards, run if len(boards) > 1 else None)
    return Line(burn, "chances", text, chances)
