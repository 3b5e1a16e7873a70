"""The stored form of a hand: how it began, and the moves since. docs/saves.md describes it."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from sidepot.cards import Card, format_cards
from sidepot.game import save
from sidepot.game.setup import Setup

Move: TypeAlias = tuple[Any, ...]
"""The name of one of `Hand`'s methods, and its arguments."""


class SavedHand(NamedTuple):
    setup: Setup
    showdown: str
    deck: Sequence[Card] | None
    paced: bool
    moves: Sequence[Move]


_ADDED_IN_2: Final = {"board": "", "pot": 0, "paced": False}
HAND: Final = save.Format("hand", lambda saved: saved | _ADDED_IN_2)


def hand_to_json(hand: SavedHand) -> str:
    """In version 1 wherever that holds the hand, so that any Sidepot can read it."""
    body = save.setup_to_json(hand.setup) | {
        "showdown": hand.showdown,
        "deck": None if hand.deck is None else format_cards(hand.deck),
        "moves": [
            [format_cards(part) if isinstance(part, tuple) else part for part in move]
            for move in hand.moves
        ],
    }
    added = {"board": format_cards(hand.setup.board), "pot": hand.setup.pot, "paced": hand.paced}
    if added == _ADDED_IN_2 and ("void",) not in hand.moves:
        return HAND.seal(body, version=1)
    return HAND.seal(body | added)


def hand_from_json(text: str | bytes) -> tuple[dict[str, Any], list[Move]]:
    """The arguments of `Hand`, which checks them, and the moves."""
    saved = HAND.unseal(text)
    with save.reporting_damage():
        arguments = {key: saved[key] for key in ("showdown", "deck", "board", "pot", "paced")}
        arguments["manual_deal"] = saved["deck"] is None
        return save.setup_from_json(saved) | arguments, saved["moves"]
