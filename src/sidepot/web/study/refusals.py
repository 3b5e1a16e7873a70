"""Saying no on the study page."""

from typing import Final

from sidepot.language.phrase import Phrase

NO_HAND: Final = Phrase("There is no such hand.")
NO_DECISION: Final = Phrase("There is no such decision.")
