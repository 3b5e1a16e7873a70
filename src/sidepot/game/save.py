"""The stored form of a hand: versioned JSON with a checksum. docs/saves.md describes it."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from types import NoneType, UnionType
from typing import Any, Final, get_args

from sidepot.errors import SaveError, SidepotError
from sidepot.game.setup import POSTS, TERMS, Setup
from sidepot.rules.house import Rules
from sidepot.rules.structures import STRUCTURES, Structure

VERSION: Final = 1
MAX_SAVE_SIZE: Final = 16 * 2**20
_compact: Final = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
_PLAIN: Final = {bool, int, float, str, NoneType}


def seal(kind: str, body: dict[str, Any]) -> str:
    save = {"format": f"sidepot.{kind}", "version": VERSION, **body}
    text = json.dumps(save | {"checksum": _checksum(save)})
    _check_size(text)  # better now than when it is the only copy
    return text


def unseal(kind: str, text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise SaveError(f"a save is the JSON text from to_json(), not {type(text).__name__}")
    _check_size(text)
    try:
        save = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise SaveError(f"the save is damaged: it is not JSON ({error})") from None
    if not isinstance(save, dict) or save.get("format") != f"sidepot.{kind}":
        raise SaveError(f'this is not a saved {kind}: it lacks "format": "sidepot.{kind}"')
    if (version := save.get("version")) != VERSION:
        raise SaveError(
            f"the save has format version {version!r}, and this Sidepot reads version {VERSION}: "
            "a newer save needs a newer Sidepot"
        )
    if save.pop("checksum", None) != _checksum(save):
        raise SaveError("the save is damaged: its checksum does not match its contents")
    return save


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Around the code that rebuilds a save: whatever is wrong with it becomes a `SaveError`."""
    try:
        yield
    except SidepotError as error:
        raise SaveError(f"the save is damaged: {error}") from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise SaveError(f"the save is damaged: a field is missing or wrong ({error})") from None


def check_types(record: Any) -> None:
    """Of a dataclass that was rebuilt from a save: its fields that are plain values."""
    for each in fields(record):
        kinds = set(get_args(each.type) if isinstance(each.type, UnionType) else [each.type])
        if kinds <= _PLAIN and type(getattr(record, each.name)) not in kinds | (
            {int} if float in kinds else set()
        ):
            raise SaveError(f"its {each.name} is of the wrong type")


def _check_size(text: str | bytes) -> None:
    if len(text) > MAX_SAVE_SIZE:
        raise SaveError(f"a save is at most {MAX_SAVE_SIZE // 2**20} MB, and this is larger")


def _checksum(save: dict[str, Any]) -> str:
    # Of the values, not the text: a save may be indented, reordered or kept in a JSON column.
    text = _compact(save)
    if ".0" in text or "e+" in text:
        text = _compact(json.loads(text, parse_float=_plain_number))
    return f"{zlib.crc32(text.encode()):08x}"


def _plain_number(text: str) -> int | float:
    """JavaScript, among others, writes 60.0 back as 60."""
    number = float(text)
    return int(number) if number.is_integer() else number


def fields_to_json(record: Any) -> dict[str, Any]:
    """A dataclass's fields. `asdict` would copy each one, and a server saves at every move."""
    return {each.name: getattr(record, each.name) for each in fields(record)}


def structure_to_json(structure: Structure) -> dict[str, Any]:
    return {"name": structure.name, **fields_to_json(structure)}


def structure_from_json(saved: dict[str, Any]) -> Structure:
    stakes = dict(saved)
    return STRUCTURES[stakes.pop("name")](**stakes)


def setup_to_json(setup: Setup) -> dict[str, Any]:
    return setup._asdict() | {
        "structure": structure_to_json(setup.structure),
        "rules": fields_to_json(setup.rules),
    }


def setup_from_json(saved: dict[str, Any]) -> dict[str, Any]:
    """Keyword arguments for `Hand`, which checks them."""
    return {
        "structure": structure_from_json(saved["structure"]),
        "stacks": saved["stacks"],
        "rules": Rules().replace(**saved["rules"]),
        "dead_small_blind": saved["dead_small_blind"],
        **{name: dict(saved[name]) for name in POSTS},
        **{name: saved[name] for name in TERMS if name in saved},
    }
