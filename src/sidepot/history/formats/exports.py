"""What a writer tells `convert`: the text, the money in it, and what the format could not hold."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from sidepot.history.formats.paid_hand import PaidHand
from sidepot.history.records.clock import played_at
from sidepot.history.records.record import Figure
from sidepot.language.phrase import Fact, Phrase

SIDEPOTS_OWN: Final = Phrase("{what}: kept in a form that only Sidepot reads")
HOUSE_MONEY: Final = Phrase("house money")
_HOUSE_RULES: Final = Phrase("house rules and unusual posts")


class Export(NamedTuple):
    text: str
    net: Sequence[Figure]
    """By seat, what the text should give when it is read back."""
    losses: list[Fact]


def losses_of(paid: PaidHand, has_own_terms: bool) -> Iterator[Fact]:
    """What neither PokerStars text nor OHH can hold."""
    record = paid.record
    if has_own_terms:
        yield SIDEPOTS_OWN(what=_HOUSE_RULES)
    if paid.hand.setup.bomb_pot:
        yield Phrase("the bomb pot: written as antes without blinds")
    if record.unknown_stacks:
        yield Phrase("unknown stacks: written as more than was bet")
    if not paid.is_exact:
        yield Phrase("winnings that the bets do not add up to: written as the rules give them")
    if any(step.comment and not step.cards for step in record.steps):
        yield Phrase("commentary: left out")
    if played_at(record.details) is None:
        yield Phrase("no date: written as 1 January 2000")
