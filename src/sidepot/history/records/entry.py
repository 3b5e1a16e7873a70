"""What a reader finds at one place in a file: a record, or the reason why there is none."""

from typing import Final, Literal, NamedTuple, TypeAlias

from sidepot.errors import SidepotError
from sidepot.history.records.record import Record
from sidepot.language.phrase import Fact, Phrase

STOPS_EARLY: Final = Phrase("The record stops before its result.")


class OtherGame(NamedTuple):
    """A hand that is not Texas Hold'em."""

    game: str
    line: int
    id: str = ""


class Cancelled(NamedTuple):
    """A hand that the room called off."""

    id: str
    line: int


class UnreadableError(SidepotError):
    """Raised within a reader, and then given as its entry. Callers meet a `HistoryError`."""

    def __init__(
        self, cause: Fact, line: int = 1, kind: Literal["unreadable", "unfinished"] = "unreadable"
    ) -> None:
        super().__init__(cause)
        self.line, self.kind = line, kind
        self.id = ""


Entry: TypeAlias = Record | OtherGame | Cancelled | UnreadableError


def cut_off(line: int, id: str = "") -> UnreadableError:
    error = UnreadableError(STOPS_EARLY, line, "unfinished")
    error.id = id
    return error


def no_game(error: SidepotError, line: int) -> UnreadableError:
    return UnreadableError(Phrase("This is no playable hand: {why}.")(why=error.cause), line)
