"""Writing an audited hand in another format, and saying what that format cannot hold."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final, NamedTuple, cast

from sidepot.history.formats.registry import exporter_of
from sidepot.history.formats.writing import Export, read_back
from sidepot.history.records.record import Figure, Record
from sidepot.history.referee.audit import Audit
from sidepot.language.phrase import Fact, Phrase

_PRIZES: Final = Phrase("a tournament's bounties, prizes and places: left out")
_NO_FORM: Final = Phrase("The format has no way to hold this hand. {why}")


class Converted(NamedTuple):
    text: str
    losses: list[Fact]
    refusal: Fact | None = None
    """Why there is no text."""


def convert(found: Audit, target: str) -> Converted:
    """The text is read back, and given only if it brings the same money to every player."""
    record = cast(Record, found.record)
    text, net, losses = cast(Export, exporter_of(target)(found))
    again = read_back(text, target)
    if again.problem and found.ok:
        return Converted("", [], _NO_FORM(why=again.problem._cause))
    if _money(again.net or (), again.record or record) != _money(net, record):
        return Converted("", [], _NO_FORM(why=Phrase("It would not keep the money.")))
    has_prizes = record._statement and record._statement.has_prizes
    return Converted(text, [*losses, _PRIZES] if has_prizes else losses)


def _money(net: Sequence[Figure], record: Record) -> list[Fraction]:
    return [Fraction(units, 10**record.decimals) for units in net]
