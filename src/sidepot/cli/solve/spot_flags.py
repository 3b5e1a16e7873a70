"""A spot from a file, a recorded hand and flags, of which the flags have the last word."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, NamedTuple

from sidepot.base.checks import whole
from sidepot.cli.options import amount_from, bad_flag
from sidepot.cli.preflop.table_flags import LARGEST_OTHER, one_or_several
from sidepot.cli.terminal import UsageError
from sidepot.errors import SidepotError
from sidepot.language.phrase import Phrase, either
from sidepot.rules.chips import MAX_CHIPS
from sidepot.solver.decimals import names_blinds, scaled, values_in_chips, without_blinds
from sidepot.solver.effort import MAX_RUNOUTS
from sidepot.solver.lines import line_in_chips
from sidepot.solver.sizes import PLAYERS
from sidepot.solver.spot import MAX_DECIMALS, Spot
from sidepot.solver.spot_file import MAX_BYTES, read_spot_values, spot_from_dict
from sidepot.solver.typed import SIZES_WANTED, in_english, read_play, with_sizes
from sidepot.words.system import cause_of

EXAMPLE: Final = "sidepot solve 22-TT,A2s+,KQ 88+,AJ+,KQs --board Ks9d4c7h --pot 60 --stacks 170"

_DEEPEST: Final = 200  # pots, in a stack that someone might mean
_NOBODY: Final = ("none", "nobody", "нет", "никто")

_DEFAULTS: Final = {"board": "2c7dKh", "ranges": ["random"] * 2, "pot": 100, "stack": 100}
"""For what a file leaves to the flags."""


@contextmanager
def errors_naming(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (OSError, SidepotError) as error:
        raise UsageError(Phrase("{file}: {why}")(file=path, why=cause_of(error))) from None


def values_in_file(path: str) -> dict[str, Any]:
    with errors_naming(path), sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
        return read_spot_values(file.read(MAX_BYTES + 1))


def optional_amount(text: str | None, name: str, *, may_be_zero: bool = False) -> float | None:
    if text is None:
        return None
    amount = amount_from(text, name, "5.5")
    if amount > MAX_CHIPS or not (amount or may_be_zero):
        raise bad_flag(name, Phrase("a number above 0, and up to {most}")(most=MAX_CHIPS), text)
    return amount


class TypedAmounts(NamedTuple):
    pot: str | None
    stacks: str | None
    main_pots: str | None
    other_stacks: str | None

    def over(
        self, in_file: Mapping[str, Any], others: Mapping[str, Any], sizes: Sequence[str]
    ) -> dict[str, Any]:
        """A file's keys, changed by these amounts and some `others`, all in whole chips.

        Unless the file has settled `decimals`, a fraction or an amount such as "6bb" makes it 2.
        """
        # Beside a big blind of its own, "6bb" would be some other amount than 6.
        has_blind = others["big_blind"] or "big_blind" in in_file
        in_blinds = not has_blind and names_blinds(self.pot, self.stacks, *sizes)
        amounts = {**others, **self._read(in_file, in_blinds)}
        given = {key: each for key, each in amounts.items() if each is not None}
        if "decimals" in in_file:
            decimals = whole(in_file["decimals"], "decimals", 0, MAX_DECIMALS)
            values = {**in_file, **scaled(given, decimals)}
        else:
            values = values_in_chips({**in_file, **given}, in_blinds)
            values |= {} if "decimals" in values else scaled(given, 0)
        if len(given.get("stacks", ())) == 1:
            values["stack"] = values.pop("stacks")[0]
        return values

    def _read(self, in_file: Mapping[str, Any], in_blinds: bool) -> dict[str, Any]:
        texts = (text and without_blinds(text) if in_blinds else text for text in self[:3])
        typed_pot, stacks, main_pots = texts
        pot = optional_amount(typed_pot, "--pot")
        scale = pot or in_file.get("pot", 0)
        # Beside a pot of 5,5, "97,5" is hardly two stacks.
        has_fractions = bool(pot and pot % 1)

        def listed(text: str | None, name: str, example: str, largest: float) -> Any:
            return text and one_or_several(
                text, name, example, largest, has_fractions=has_fractions
            )

        behind = listed(stacks, "--stacks", "170,90", _DEEPEST * scale)
        largest_other = LARGEST_OTHER * max(behind or [_DEEPEST * scale])
        return {
            "pot": pot,
            "stacks": behind,
            "main_pots": listed(main_pots, "--main-pots", "45,120", scale),
            "other_stacks": listed(self.other_stacks, "--other-stacks", "900,4000", largest_other),
        }


def check_complete(values: dict[str, Any]) -> None:
    hints = {
        "board": "--board",
        "ranges": Phrase("two ranges or more, or --preflop"),
        "pot": "--pot",
        "stacks": "--stacks",
    }
    given = {"stacks": values.get("stack")} | values
    for key, hint in hints.items():
        if given.get(key) is None:
            missing = Phrase("the spot needs {hint}. For example: {example}")
            raise UsageError(missing(hint=hint, example=EXAMPLE))


def spot_from(
    values: dict[str, Any],
    bets: Sequence[str],
    raises: Sequence[str],
    donks: Sequence[str],
    last_bettor: str | None,
) -> Spot:
    """Sizes that are given lift the limits that come with a crowded pot's usual sizes."""
    spot = spot_from_dict(values)
    for name, texts in ("bets", bets), ("raises", raises), ("donks", donks):
        for text in texts:
            if (sized := with_sizes(spot, name, text, values)) is None:
                raise bad_flag(f"--{name}", SIZES_WANTED, text)
            spot = sized
    if last_bettor is None:
        return spot
    return spot.replace(last_bettor=_bettor_from(last_bettor, PLAYERS[: len(spot.ranges)]))


def _bettor_from(text: str, players: Sequence[str]) -> str | None:
    word = text.strip().casefold()
    name = in_english(word, players)
    if name not in players and word not in _NOBODY:
        raise bad_flag("--last-bettor", either([*players, "oop", "ip", "none"]), text)
    return name if name in players else None


def runouts_from(text: str | None) -> int | None:
    if text is None:
        return None
    if text.strip().casefold() in ("all", "все"):
        return MAX_RUNOUTS
    count = amount_from(text, "--runouts", "400")
    if count % 1 or not 1 <= count <= MAX_RUNOUTS:
        wanted = Phrase("a whole number from 1 to {most}, or all")(most=MAX_RUNOUTS)
        raise bad_flag("--runouts", wanted, text)
    return int(count)


def typed_line(text: str, spot: Spot) -> str:
    return line_in_chips(text, spot.decimals, spot.structure.big_blind)


def lock_from(text: str) -> dict[str, Any]:
    """LINE | HANDS | PLAY, where PLAY is a move, or "call = 80%, fold = 20%"."""
    parts = [part.strip() for part in text.split("|")]
    if len(parts) != 3 or (play := read_play(parts[-1])) is None:
        wanted = Phrase('a line, hands and their play, such as "check | no made hand | check"')
        raise bad_flag("--lock", wanted, text)
    return {"at": parts[0], "hands": parts[1] or None, "play": play}


@contextmanager
def naming_file(path: str | None, in_file: Mapping[str, Any]) -> Iterator[None]:
    """An error names the file if the file's values alone give the same error."""
    try:
        yield
    except SidepotError as error:
        if path and str(error) == _error_in(in_file):
            with errors_naming(path):
                raise
        raise


def _error_in(values: Mapping[str, Any]) -> str | None:
    try:
        spot_from_dict({**_DEFAULTS, **values})
    except SidepotError as error:
        return str(error)
    return None
