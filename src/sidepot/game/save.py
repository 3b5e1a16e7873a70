"""What all saves share: versioned JSON with a checksum. docs/saves.md describes it.

Stored keys are listed by name, here and beside each kind of save, and never taken from a class's
fields. So a class may change freely, and a new key comes with a new version and its upgrade step.
"""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from types import NoneType, UnionType
from typing import Any, Final, TypeAlias, get_args

from sidepot.base.checks import quoted
from sidepot.errors import SaveError, SidepotError
from sidepot.game.setup import POSTS, TERMS, Setup
from sidepot.language.phrase import Fact, Phrase, Verbatim
from sidepot.rules.house import Rules
from sidepot.rules.structures import STRUCTURES, Structure

Saved: TypeAlias = dict[str, Any]

MAX_SAVE_SIZE: Final = 16 * 2**20
RULES_KEYS: Final = (
    *("open_fold", "short_blind_call", "max_bets", "uncap", "uncallable_raise", "trim_antes"),
    *("ante_first", "straddle_min_raise", "all_in_face_up", "button", "new_player_posts"),
    *("rake_percent", "rake_cap", "no_flop_no_drop", "runouts"),
)
_STAKES_KEYS: Final = ("small_blind", "big_blind", "ante", "big_blind_ante")
STRUCTURE_KEYS: Final = {
    "no-limit": (*_STAKES_KEYS, "min_bet"),
    "pot-limit": (*_STAKES_KEYS, "min_bet"),
    "fixed-limit": (*_STAKES_KEYS, "small_bet", "big_bet"),
}

_compact: Final = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
_PLAIN: Final = {bool, int, float, str, NoneType}


class Format:
    """A kind of save. The first upgrade turns version 1 into 2, the next 2 into 3, and so on."""

    def __init__(
        self, kind: str, *upgrades: Callable[[Saved], Saved], max_size: int = MAX_SAVE_SIZE
    ) -> None:
        self.kind, self.max_size = kind, max_size
        self.version = 1 + len(upgrades)
        self._upgrades = upgrades

    def seal(self, body: Saved, version: int | None = None) -> str:
        return seal(self.kind, {"version": version or self.version, **body}, self.max_size)

    def unseal(self, text: str | bytes) -> Saved:
        """The save's keys, as the newest version has them."""
        saved = _parse(text, self.max_size)
        if not isinstance(saved, dict) or saved.get("format") != f"sidepot.{self.kind}":
            other = Phrase('this is not a saved {kind}: it lacks "format": "sidepot.{kind}"')
            raise SaveError(other(kind=self.kind))
        version = saved.get("version")
        if version not in range(1, self.version + 1):
            newer = Phrase(
                "the save has format version {version}, and this Sidepot reads up to version "
                "{newest}: a newer save needs a newer Sidepot"
            )
            raise SaveError(newer(version=quoted(version), newest=self.version))
        with reporting_damage():
            if saved.pop("checksum", None) != _checksum(saved):
                raise SaveError(Phrase("its checksum does not match its contents"))
            for upgrade in self._upgrades[int(saved.pop("version")) - 1 :]:
                saved = upgrade(saved)
        return saved


def seal(kind: str, body: Saved, max_size: int = MAX_SAVE_SIZE) -> str:
    saved = {"format": f"sidepot.{kind}", "version": 1, **body}
    text = json.dumps(saved | {"checksum": _checksum(saved)})
    _check_size(text, max_size)  # fail now, before the save is the only copy
    return text


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Around the code that rebuilds a save: whatever is wrong with it becomes a `SaveError`."""
    try:
        yield
    except SidepotError as error:
        raise _damaged(error.cause) from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise _damaged(Phrase("a field is missing or wrong ({why})")(why=str(error))) from None


def check_types(record: Any) -> None:
    """Of a dataclass that was rebuilt from a save: its fields that are plain values."""
    for each in fields(record):
        kinds = set(get_args(each.type) if isinstance(each.type, UnionType) else [each.type])
        if kinds <= _PLAIN and type(getattr(record, each.name)) not in kinds | (
            {int} if float in kinds else set()
        ):
            raise SaveError(Phrase("its {name} is of the wrong type")(name=each.name))


def _damaged(why: Fact) -> SaveError:
    return SaveError(Phrase("the save is damaged: {why}")(why=why))


def _parse(text: str | bytes, max_size: int) -> object:
    if not isinstance(text, str | bytes):
        raise SaveError(f"a save is the JSON text from to_json(), not {type(text).__name__}")
    _check_size(text, max_size)
    try:
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise _damaged(Verbatim(f"it is not JSON ({error})", Phrase("it is not JSON"))) from None


def _check_size(text: str | bytes, max_size: int) -> None:
    if len(text) > max_size:
        large = Phrase("a save is at most {most} MB, and this is larger")
        raise SaveError(large(most=max_size // 2**20))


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


def to_keys(record: object, keys: Iterable[str]) -> Saved:
    """The attributes that are stored under their own names."""
    return {key: getattr(record, key) for key in keys}


def from_keys(saved: Mapping[str, Any], keys: Iterable[str]) -> Saved:
    return {key: saved[key] for key in keys}


def structure_to_json(structure: Structure) -> Saved:
    return {"name": structure.name, **to_keys(structure, STRUCTURE_KEYS[structure.name])}


def structure_from_json(saved: Saved) -> Structure:
    stakes = dict(saved)
    return STRUCTURES[stakes.pop("name")](**stakes)


def rules_to_json(rules: Rules) -> Saved:
    return to_keys(rules, RULES_KEYS)


def rules_from_json(saved: Saved) -> Rules:
    return Rules().replace(**saved)


def setup_to_json(setup: Setup) -> Saved:
    """Without the board and pot of a hand that starts after the flop."""
    return {
        "structure": structure_to_json(setup.structure),
        "stacks": setup.stacks,
        "rules": rules_to_json(setup.rules),
        **to_keys(setup, ("dead_small_blind", *POSTS, *TERMS)),
    }


def setup_from_json(saved: Saved) -> Saved:
    """Keyword arguments for `Hand`, which checks them."""
    return {
        "structure": structure_from_json(saved["structure"]),
        "stacks": saved["stacks"],
        "rules": rules_from_json(saved["rules"]),
        "dead_small_blind": saved["dead_small_blind"],
        **{name: dict(saved[name]) for name in POSTS},
        **{name: saved[name] for name in TERMS if name in saved},
    }
