"""The bot `strong`, and what it makes of a hand. It needs NumPy, but not Numba."""

from typing import TYPE_CHECKING

from sidepot.base.lazy import lazy_names

if TYPE_CHECKING:
    from sidepot.bots.strong.bot import StrongBot
    from sidepot.bots.strong.reading import preflop_values, ranges_of

__all__ = ["StrongBot", "preflop_values", "ranges_of"]

_HOMES = ("bot", "reading")

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
