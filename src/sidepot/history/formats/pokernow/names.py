"""A player may take another name at any time, and keeps the id."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

Named: TypeAlias = tuple[str, str]
"""A name and an id."""


class FirstNames:
    """The name that each id first has in a game. A later download of the game has the same."""

    def __init__(self) -> None:
        self._by_id: dict[str, str] = {}

    def changed(self, players: Iterable[Named]) -> dict[str, str]:
        """By id, the first names of those in the next hand who now have others."""
        first = self._by_id
        return {id: first[id] for name, id in players if id and first.setdefault(id, name) != name}


def names_in_hand(players: Sequence[Named], first_names: Mapping[str, str]) -> list[str]:
    """No two alike: a first name that another has taken yields, and namesakes get their ids."""
    firsts = [first_names.get(id, name) for name, id in players]
    names = [
        first if firsts.count(first) == 1 else name
        for first, (name, _) in zip(firsts, players, strict=True)
    ]
    return [
        name if names.count(name) == 1 else f"{name} @ {id}"
        for name, (_, id) in zip(names, players, strict=True)
    ]
