"""Studying one's own hands: finding them, their leaks, and what each decision cost."""

from typing import TYPE_CHECKING

from sidepot.lazy import lazy_names

if TYPE_CHECKING:
    from sidepot.study.filters import FilterError
    from sidepot.study.finding import Found, find

__all__ = ["FilterError", "Found", "find"]

_HOMES = ("filters", "finding")

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), _HOMES)
