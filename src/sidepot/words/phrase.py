"""The former home of `sidepot.phrase`."""

from sidepot.checks import check_language
from sidepot.errors import SetupError, SidepotError
from sidepot.phrase import (
    LANGUAGES,
    Amount,
    Fact,
    Language,
    Message,
    Noun,
    Ordinal,
    Percent,
    Phrase,
    Series,
    decimal,
    either,
    in_a_row,
    printable,
)

__all__ = [
    "LANGUAGES",
    "Amount",
    "Fact",
    "Language",
    "Message",
    "Noun",
    "Ordinal",
    "Percent",
    "Phrase",
    "Series",
    "WordedError",
    "WordedSetupError",
    "check_language",
    "decimal",
    "either",
    "in_a_row",
    "printable",
]


class WordedError(SidepotError):
    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.cause,)


class WordedSetupError(WordedError, SetupError):
    pass
