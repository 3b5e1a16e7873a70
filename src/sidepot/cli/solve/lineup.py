"""Who the players of a spot are, where it comes from a hand."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, NamedTuple

from sidepot.cards import Card
from sidepot.language.phrase import Fact, Phrase
from sidepot.words.voice import Players

_UNNAMED: Final = (
    Phrase("first player"),
    Phrase("second player"),
    Phrase("third player"),
    Phrase("fourth player"),
    Phrase("fifth player"),
    Phrase("sixth player"),
    Phrase("seventh player"),
    Phrase("eighth player"),
    Phrase("ninth player"),
    Phrase("tenth player"),
)


class Lineup(NamedTuple):
    names: Sequence[str] = ()
    """In the order of play."""
    hole_cards: Mapping[int, tuple[Card, Card]] = MappingProxyType({})
    """Of the players whose real hands are to be shown beside the solution."""

    def name(self, player: int) -> Fact:
        return Players([self.names[player]]) if self.names else _UNNAMED[player]
