"""The formats that are read, and telling them apart by their content."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, Final, NamedTuple

from sidepot.history.records.entry import Entry


class Format(NamedTuple):
    split: Callable[[Iterable[str]], Iterator[tuple[Any, int]]]
    """From blocks of text to each hand's part and first line. Any process can then read a part."""
    read: Callable[[Any, int], Entry]


_SIGNS: Final = re.compile(
    r"""^[^\w\n]{0,40}(?P<pokerstars>(?:PokerStars[\w. ]{0,30}\ (?:Hand|Game)|(?:GG\ ?)?Poker\ Hand
            |Раздача[\w ]{0,30}\ PokerStars[\w ]{0,20})\ [#№][\w-]+:
            |[\w. ]{1,50}\ Hand\ \#[\w-]+:[^\n]{1,400}\n\ *Table\ ')
    |(?P<pokernow>(?:^|[,;\t|])"?'?--\ starting\ hand\ \#\d|^"?(?i:entry)"?\ ?[,;\t|]\ ?"?(?i:at)\b
            |^"{3}[^\n]{1,99}\ @\ [\w-]{1,20}""\ [a-z])
    |(?P<ohh>[{,]\s{0,99}"(?:ohh|spec_version)"\s*:)
    |(?P<phh>^[ \t]*(?:variant|starting_stacks|blinds_or_straddles)[ \t]*=)""",
    re.MULTILINE | re.VERBOSE,
)


def format_of(text: str, name: str) -> str | None:
    """The format that the start of a file shows first. Damaged PHH is known by the file's name."""
    if found := _SIGNS.search(text):
        return found.lastgroup
    return "phh" if name.lower().endswith((".phh", ".phhs")) else None


@cache
def load(name: str) -> Format:
    """A reader is loaded when it is needed: its patterns take longer to compile than a file."""
    splitter, reader = (import_module(f"{__package__}.{name}.{n}") for n in ("splitter", "reader"))
    return Format(splitter.split_hands, reader.read_hand)
