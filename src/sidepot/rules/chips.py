"""What counts as an amount of chips."""

from typing import Final, SupportsIndex

from sidepot.base.checks import is_whole, quoted
from sidepot.errors import AmountError
from sidepot.language.phrase import Fact, Phrase

MAX_CHIPS: Final = 10**12
"""Ten such stacks times a rake in hundredths of a percent still fit in 64 bits."""


def chips(amount: SupportsIndex, what: Fact | str, least: int = 0) -> int:
    """`amount` as a plain integer, or an error that names `what` was wrong."""
    if is_whole(amount) and least <= int(amount) <= MAX_CHIPS:
        return int(amount)
    wrong = Phrase("{what} must be a whole number of chips from {least} to 10^12, not {given}")
    raise AmountError(wrong(what=what, least=str(least), given=quoted(amount)))
