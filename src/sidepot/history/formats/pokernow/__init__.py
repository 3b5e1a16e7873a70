"""PokerNow's game logs."""

from typing import Final

SITE: Final = "PokerNow"
