"""What is wrong with a recorded hand."""

from dataclasses import dataclass
from typing import Literal

from sidepot.words.phrase import Fact, check_language

ProblemKind = Literal["illegal", "mismatch", "unfinished", "unreadable"]


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    line: int
    _cause: Fact
    action: int | None = None
    """The index of the action that was refused."""

    @property
    def message(self) -> str:
        return self.say("en")

    def say(self, lang: str) -> str:
        return self._cause.say(check_language(lang))
