"""Who is in a hand. A player may change names and keep the id, or be listed and not dealt in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from sidepot.history.formats.draft import Draft
from sidepot.history.formats.positions import round_the_table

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


def waiting_for_the_button(draft: Draft) -> list[int]:
    """Those who sit between the button and the big blind, and do nothing in the hand."""
    table = draft.table
    bigs = [post.who for post in table.posts if post.kind == "big"]
    if not bigs:
        return []
    smalls = {post.who for post in table.posts if post.kind == "small"}
    ring, active = round_the_table(table, range(len(table.players))), draft.active()
    waiting, at = [], ring.index(bigs[0])
    for who in reversed(ring[at + 1 :] + ring[:at]):
        if table.players[who].number == table.button or who in active - smalls:
            break
        waiting.append(who)
    return waiting
