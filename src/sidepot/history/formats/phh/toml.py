"""The TOML of one hand: reading it, finding a field's line in it, and writing it."""

import re
from collections.abc import Mapping
from datetime import date, time
from typing import Any, Final

import rtoml

from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase

_PLACE: Final = re.compile(r"(?: at)? line (\d+),? column \d+")
_BARE_KEY: Final = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPED: Final = re.compile(r'["\\\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]')


def fields_of(text: str) -> dict[str, Any]:
    """One hand's fields. An error's line counts from the start of `text`."""
    try:
        fields: dict[str, Any] = rtoml.loads(text)
    except (rtoml.TomlParsingError, ValueError, OverflowError) as error:
        place = _PLACE.search(str(error))
        why = _PLACE.sub("", str(error)).strip().splitlines()[-1][:200]
        not_toml = Phrase("This is not valid PHH (TOML): {why}.")
        raise UnreadableError(not_toml(why=why), int(place[1]) if place else 1) from None
    if len(fields) == 1 and isinstance(table := next(iter(fields.values())), dict):
        return table
    return fields


def line_of_field(text: str, name: str) -> int:
    found = re.search(rf"^[ \t]*{re.escape(name)}[ \t]*=", text, re.MULTILINE)
    return text.count("\n", 0, found.start() if found else 0) + 1


def line_of_action(text: str, first_line: int, index: int) -> int:
    start = line_of_field(text, "actions") - 1
    for number, line in enumerate(text.split("\n")[start:], first_line + start):
        for token in re.findall(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""", line):
            index -= token[0] != "#"
            if index < 0:
                return number
    return first_line + start


def pair(name: str, value: Any) -> str:
    return f"{name if _BARE_KEY.fullmatch(name) else _toml(name)} = {_toml(value)}"


def _toml(value: Any) -> str:
    """A value on one line. TOML libraries give a table a header, which a `.phhs` would misplace."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return "{" + ", ".join(pair(*each) for each in value.items() if each[1] is not None) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return '"' + _ESCAPED.sub(_escape, str(value)) + '"'


def _escape(found: re.Match[str]) -> str:
    return "\ufffd" if "\ud800" <= found[0] <= "\udfff" else f"\\u{ord(found[0]):04X}"
