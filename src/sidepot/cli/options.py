"""The flags that several commands share, so that each means the same everywhere."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Annotated, Final, TypeVar

import typer

from sidepot.cli.language import help_text
from sidepot.cli.terminal import UsageError
from sidepot.errors import AmountError
from sidepot.language.phrase import Fact, Phrase, either
from sidepot.locales import languages
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.house import PRESETS
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import STRUCTURES, Structure
from sidepot.system.parallel import MAX_HANDS, MAX_SEED, MAX_THREADS, MAX_WORKERS
from sidepot.words.amounts import (
    AmbiguousAmountError,
    TooManyAmountsError,
    is_falling,
    read_amount,
    read_amounts,
)

T = TypeVar("T")

_SHORT_NAMES: Final = {
    "nl": "no-limit",
    "pl": "pot-limit",
    "fl": "fixed-limit",
    "limit": "fixed-limit",
}
_TWO_GROUPS: Final = re.compile(r"\s*([1-9][0-9]{0,2})[, ]([1-9][0-9]{2})\s*")
USUAL_SEATS: Final = 6
USUAL_DEPTH: Final = 100  # big blinds
DEEPEST_LIKELY: Final = 1000  # big blinds
_BETWEEN: Final = Phrase("a number from {least} to {most}")
_NUMBERS: Final = Phrase("numbers such as {example}, where 500x3 is 500 three times")


def flag(names: str, about: Fact, value: str | None = None) -> object:
    """Spaces part the names of a flag that has several."""
    return typer.Option(*names.split(), metavar=value, help=help_text(about))


def argument(name: str, about: Fact) -> object:
    return typer.Argument(metavar=name, help=help_text(about))


def number_flag(name: str, about: Phrase, least: int, most: int, value: str = "N") -> object:
    """Takes a whole number; a flag in seconds also takes a fraction."""
    is_whole = value != "SECONDS"
    wanted = Phrase("a whole number from {least} to {most}") if is_whole else _BETWEEN

    def read(given: str | None) -> float | None:
        if given is None:
            return None
        with _refusing(name, wanted(least=least, most=most), given):
            number = read_amount(given)
            if is_whole and number % 1:
                raise AmountError
        check_range(name, number, least, most)
        return int(number) if is_whole else float(number)

    return typer.Option(name, metavar=value, help=help_text(about), parser=str, callback=read)


def choice_flag(name: str, about: Phrase, choices: Collection[str]) -> object:
    def check(given: str | None) -> str | None:
        if given is not None and given.lower() not in choices:
            raise bad_flag(name, either(list(choices)), given)
        return given and given.lower()

    return typer.Option(name, metavar="|".join(choices), help=help_text(about), callback=check)


Json = Annotated[bool, flag("--json", Phrase("Print JSON."))]
Force = Annotated[bool, flag("--force", Phrase("Replace the file that is written, if it exists."))]
Lang = Annotated[
    str | None, choice_flag("--lang", Phrase("By default, the locale's."), languages())
]
RulesName = Annotated[str | None, choice_flag("--rules", Phrase("The house rules."), PRESETS)]
Seed = Annotated[
    int | None, number_flag("--seed", Phrase("The same seed repeats a run."), 0, MAX_SEED)
]
Hands = Annotated[int, number_flag("--hands", Phrase("How many hands to play."), 1, MAX_HANDS)]
Threads = Annotated[
    int | None,
    number_flag("--threads", Phrase("At most this many; by default, one a core."), 1, MAX_THREADS),
]
Workers = Annotated[
    int | None,
    number_flag("--workers", Phrase("Processes; by default, one a core."), 1, MAX_WORKERS),
]
StructureName = Annotated[
    str, flag("--structure", Phrase("no-limit, pot-limit or fixed-limit."), "NAME")
]
Blinds = Annotated[str, flag("--blinds", Phrase("The small and the big blind."), "S/B")]
Ante = Annotated[int, number_flag("--ante", Phrase("Each player's ante."), 0, MAX_CHIPS, "CHIPS")]
Seats = Annotated[int | None, number_flag("--seats", Phrase("From 2 to 10 players."), 2, MAX_SEATS)]
Stacks = Annotated[
    str | None,
    flag(
        "--stacks",
        Phrase("One stack for all, or each seat's: 200,50,120. By default, 100 big blinds."),
        "CHIPS",
    ),
]


def structure_named(name: str) -> type[Structure]:
    name = _SHORT_NAMES.get(name.lower(), name.lower())
    if name not in STRUCTURES:
        raise bad_flag("--structure", either(list(STRUCTURES)), name)
    return STRUCTURES[name]


def structure_from(name: str, blinds: str, ante: int = 0) -> Structure:
    structure = structure_named(name)
    sizes = whole_numbers(blinds, "--blinds", "1/2", 2)
    check_blinds(sizes, blinds)
    return structure(*sizes, ante=ante)


def check_blinds(sizes: Sequence[float], typed: str) -> None:
    if len(sizes) != 2 or not sizes[0] <= sizes[1] > 0:
        raise bad_flag("--blinds", Phrase("the small and the big blind, such as 1/2"), typed)


def stacks_from(
    stacks: str | None, seats: int | None, big_blind: int, usual_seats: int = USUAL_SEATS
) -> list[int]:
    refuse_if_one_or_two(stacks or "", "--stacks", DEEPEST_LIKELY * big_blind)
    listed = [USUAL_DEPTH * big_blind]
    if stacks is not None:
        listed = whole_numbers(stacks, "--stacks", "200,50,120")
    check_range("--stacks", min(listed), 1, MAX_CHIPS)
    return stack_of_each_seat(listed, seats, usual_seats)


def stack_of_each_seat(listed: list[T], seats: int | None, usual_seats: int) -> list[T]:
    """The usual seats unless `seats` or a list of stacks says otherwise."""
    if len(listed) == 1:
        return listed * (seats or usual_seats)
    if seats not in (None, len(listed)) or len(listed) > MAX_SEATS:
        uneven = Phrase("There are {seats} seats, and --stacks lists {count}.")
        raise UsageError(uneven(seats=seats or MAX_SEATS, count=len(listed)))
    return listed


def refuse_if_one_or_two(text: str, name: str, largest: float) -> None:
    """A text such as "75,500" is two amounts only if one would be over the `largest` likely."""
    if (groups := _TWO_GROUPS.fullmatch(text)) and int(groups[1] + groups[2]) <= largest:
        with _refusing(name, _NUMBERS(example="200,50"), text):
            read_amounts(text)


def whole_numbers(text: str, name: str, example: str, count: int | None = None) -> list[int]:
    """`count` is how many are expected, which tells a list from one number with thousands."""
    whole = Phrase("whole numbers of chips, such as {example}")
    with _refusing(name, whole(example=example), text):
        numbers = read_amounts(text, lambda read: count in (None, len(read)), commas_list=True)
        if any(number % 1 for number in numbers):
            raise AmountError
    check_range(name, max(numbers), 0, MAX_CHIPS)
    return list(map(int, numbers))


def amounts_from(
    text: str, name: str, example: str, count: int | None = None, *, one_will_do: bool = False
) -> list[float]:
    with _refusing(name, _NUMBERS(example=example), text):
        numbers = read_amounts(
            text, lambda read: count in (None, len(read)), commas_list=True, one_will_do=one_will_do
        )
    return list(map(float, numbers))


def amount_from(text: str, name: str, example: str) -> float:
    with _refusing(name, Phrase("one number, such as {example}")(example=example), text):
        return float(read_amount(text))


def part_from(text: str, name: str, example: str) -> float:
    """0.005, or 0.5%."""
    number = text.strip().lower().replace(",", ".")
    if re.fullmatch(r"[0-9]*\.?[0-9]+(e-[0-9]{1,2})?%?", number):
        part = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
        if part <= 1:
            return part
    raise bad_flag(name, Phrase("a part from 0 to 1, such as {example}")(example=example), text)


def rake_percent_from(text: str) -> float:
    return round(100 * part_from(text, "--rake", "5%"), 2)


def prizes_from(text: str) -> list[float]:
    with _refusing("--prizes", _NUMBERS(example="50,30,20"), text):
        return list(map(float, read_amounts(text, is_falling, commas_list=True)))


@contextmanager
def _refusing(name: str, wanted: Fact, text: str) -> Iterator[None]:
    try:
        yield
    except (AmbiguousAmountError, TooManyAmountsError) as error:
        raise UsageError(Phrase("{name}: {why}.")(name=name, why=error.cause)) from None
    except AmountError:
        raise bad_flag(name, wanted, text) from None


def check_flags(
    context: typer.Context, needs: Mapping[str, str], rules_out: Mapping[str, str]
) -> None:
    """Each flag in `needs` takes one of some others, and each in `rules_out` takes none."""
    given = {
        each.opts[0]
        for each in context.command.params
        if context.params[each.name or ""] not in (None, (), [])
        and context.params[each.name or ""] is not False
    }
    for name, needed in needs.items():
        if name in given and given.isdisjoint(needed.split()):
            alone = Phrase("{flag} goes with {other}")
            raise UsageError(alone(flag=name, other=either(needed.split())))
    for name, others in rules_out.items():
        for other in sorted(given & {*others.split()}) if name in given else ():
            clash = Phrase("{flag} cannot be used with {other}")
            raise UsageError(clash(flag=name, other="RANGE" if other == "ranges" else other))


def check_range(name: str, value: float | Decimal | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise bad_flag(name, _BETWEEN(least=least, most=most), str(value))


def bad_flag(name: str, wanted: Fact | str, given: str) -> UsageError:
    takes = Phrase('{name} takes {wanted}, not "{given}".')
    return UsageError(takes(name=name, wanted=wanted, given=given[:80]))
