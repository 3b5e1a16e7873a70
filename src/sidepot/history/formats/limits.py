"""How large a hand may be. Each limit lies well above real files."""

from typing import Final

from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase

MAX_HAND: Final = 2**20
"""In characters. Real hands stay under 10,000."""
MAX_STEPS: Final = 5000
"""The lines, rows or actions of a room's hand. Some are compared with all the others."""
MAX_WORDED: Final = 1500
"""The characters of a line that a room's wordings are tried on: patterns backtrack on more."""


def hand_too_long(line: int) -> UnreadableError:
    too_long = Phrase("A hand is longer than the limit of {most} characters.")
    return UnreadableError(too_long(most=MAX_HAND), line)


def too_many_steps(line: int) -> UnreadableError:
    too_many = Phrase("A hand has more than the limit of {most} lines or actions.")
    return UnreadableError(too_many(most=MAX_STEPS), line)
