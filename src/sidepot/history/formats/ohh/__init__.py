"""Open Hand History, a JSON format."""

from typing import Final

from sidepot.rules.structures import FixedLimit, NoLimit, PotLimit

OURS: Final = "_sidepot"
"""The key under which Sidepot writes what OHH has no field for."""
BET_TYPES: Final = {"NL": NoLimit.name, "PL": PotLimit.name, "FL": FixedLimit.name}
STREETS: Final = ("Preflop", "Flop", "Turn", "River", "Showdown")
PLAY_MONEY: Final = "XPM"
