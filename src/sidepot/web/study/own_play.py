"""What a player really did at a point before the flop, to lay over the solution."""

from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Final, TypeAlias

from sidepot.game import events
from sidepot.game.action import action_of
from sidepot.game.hand import Hand
from sidepot.history.seats import NO_CARDS, POTS
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO
from sidepot.study.filters import ORDERS, Filters, Within
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index, hand_of
from sidepot.web.common.responses import Json
from sidepot.web.study.forms import OwnPlayForm
from sidepot.web.study.limits import MAX_OWN_HANDS

_Line: TypeAlias = tuple[tuple[int, str], ...]
"""Each move's seat and kind."""
_DEEP: Final = 60
"""From so many big blinds on, all stacks count as alike."""
_NEAR: Final = 1.3


def candidates(library: Library, filters: Filters, form: OwnPlayForm) -> Json:
    """The latest hands that may have come to the point, as far as the index's columns tell."""
    least, most = form.depth / _NEAR, form.depth * _NEAR
    if form.depth >= _DEEP:
        least, most = min(least, _DEEP), float("inf")
    raises = min(form.kinds.count("raise_to"), 3)
    chosen = library.select(filters)
    conditions = [
        Within("players", form.players, form.players),
        Within("seat", form.seat, form.seat),
        Within("stack_bb", least, most),
        Within("combo", 0, NO_CARDS - 1),
        Within("pot", POTS.index("limped") + raises if raises else 0, POTS.index("4bet")),
    ]
    chosen = chosen.only(chosen.test(conditions))
    latest = chosen.in_order(ORDERS["newest"], MAX_OWN_HANDS)
    return {
        "combos": dict(zip(latest["hand"].tolist(), latest["combo"].tolist(), strict=True)),
        "revision": library.index.revision,
        "told": {
            "least": least,
            "most": None if form.depth >= _DEEP else most,
            "read": MAX_OWN_HANDS if len(chosen) > len(latest) else None,
        },
    }


def played(index_path: Path, found: Json, form: OwnPlayForm) -> Json:
    """Those that did come there, whatever the raises' sizes. This runs in another process."""
    lines, at = _lines(index_path, found["revision"], tuple(found["combos"])), len(form.kinds)
    hands = [
        {"number": number, "cell": CELL_NAMES[CELL_OF_COMBO[combo]], "kind": line[at][1]}
        for number, combo in found["combos"].items()
        if len(line := lines[number]) > at
        and line[at][0] == form.seat
        and tuple(kind for _, kind in line[:at]) == form.kinds
    ]
    return {"hands": hands, **found["told"]}


@lru_cache(maxsize=24)
def _lines(index_path: Path, revision: int, numbers: tuple[int, ...]) -> dict[int, _Line]:
    lines, block = {}, None
    with closing(Index(index_path)) as index:
        for number in sorted(numbers):
            if block is None or number >= block.first + len(block.copies):
                block = index.block_of(number)
            hand = hand_of(block.copies[number - block.first]).hand
            lines[number] = tuple(_moves(hand)) if hand and not hand.setup.straddles else ()
    return lines


def _moves(hand: Hand) -> Iterator[tuple[int, str]]:
    for event in hand.events:
        if isinstance(event, events.BoardDealt):
            return
        if isinstance(event, events.DECISIONS):
            yield event.seat, action_of(event).kind
