"""Sidepot: a Texas Hold'em dealer that plays by the book."""

from typing import TYPE_CHECKING

from sidepot.base.lazy import lazy_names
from sidepot.native import use_builds

if TYPE_CHECKING:
    from sidepot import events
    from sidepot.cards import Card, Category, Ranking, format_cards, parse_cards, rank_hand
    from sidepot.errors import (
        AmountError,
        CardError,
        HistoryError,
        SaveError,
        SetupError,
        SidepotError,
        TableError,
    )
    from sidepot.game.action import Action
    from sidepot.game.director.director import Director
    from sidepot.game.hand import Hand
    from sidepot.game.legal import Legal, Phase, Street
    from sidepot.game.refusals import IllegalActionError, Reason, Refusal
    from sidepot.game.result import Pot, Result, ShownHand
    from sidepot.game.settlement import settle
    from sidepot.game.setup import Setup
    from sidepot.game.table.ledger import Account, Ledger, Payment
    from sidepot.game.table.news import News
    from sidepot.game.table.player import Departure, Player
    from sidepot.game.table.table import Table
    from sidepot.game.table.tournament import LevelClock, Tournament
    from sidepot.game.view import View
    from sidepot.rules.button import Positions, Posts
    from sidepot.rules.house import Rules
    from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit, Structure

__version__ = "0.3.0"

__all__ = [
    "Account",
    "Action",
    "AmountError",
    "Card",
    "CardError",
    "Category",
    "Departure",
    "Director",
    "FixedLimit",
    "Hand",
    "HistoryError",
    "IllegalActionError",
    "Ledger",
    "Legal",
    "LevelClock",
    "News",
    "NoLimit",
    "Payment",
    "Phase",
    "Player",
    "Positions",
    "Posts",
    "Pot",
    "PotLimit",
    "Ranking",
    "Reason",
    "Refusal",
    "Result",
    "Rules",
    "SaveError",
    "Setup",
    "SetupError",
    "ShownHand",
    "SidepotError",
    "Street",
    "Structure",
    "Table",
    "TableError",
    "Tournament",
    "View",
    "events",
    "format_cards",
    "parse_cards",
    "rank_hand",
    "settle",
]

_HOMES = (
    "errors",
    "cards",
    "rules.structures",
    "rules.house",
    "events",
    "game.legal",
    "game.refusals",
    "game.result",
    "game.view",
    "game.action",
    "game.hand",
    "game.settlement",
    "game.table.ledger",
    "game.table.table",
    "game.table.tournament",
    "game.director.director",
)

use_builds()

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
