"""What is wrong with a recorded hand, and what was allowed for in it."""

from dataclasses import dataclass
from typing import Literal

from sidepot.base.checks import check_language
from sidepot.history.records.record import Record, voice_of
from sidepot.language.phrase import Fact, Phrase

ProblemKind = Literal["illegal", "mismatch", "unfinished", "unreadable"]


class _Worded:
    __slots__ = ()

    _cause: Fact

    @property
    def message(self) -> str:
        """In English."""
        return self._cause.say("en")

    def message_in(self, lang: str) -> str:
        return self._cause.say(check_language(lang))

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True, repr=False)
class Problem(_Worded):
    """The first thing that is wrong with a hand."""

    kind: ProblemKind
    line: int
    _cause: Fact
    step: int | None = None
    """The index in the record's `steps` of the one that was refused."""

    def __repr__(self) -> str:
        return f"<Problem {self.kind}, line {self.line}: {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Note(_Worded):
    """Something that was allowed for, such as a split chip."""

    _cause: Fact

    def __repr__(self) -> str:
        return f"<Note {self}>"


def about_seat(record: Record, phrase: Phrase, seat: int, **amounts: int) -> Fact:
    """The phrase, with the player and the amounts as the record would name them."""
    voice = voice_of(record)
    return phrase(who=voice.who(seat), **{name: voice.amount(n) for name, n in amounts.items()})
