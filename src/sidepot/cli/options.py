"""The flags that several commands share, so that each means the same everywhere."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Final

import typer

from sidepot.cli.language import help_text
from sidepot.cli.terminal import UsageError
from sidepot.parallel import MAX_HANDS, MAX_SEED, MAX_THREADS, MAX_WORKERS
from sidepot.phrase import LANGUAGES, Fact, Phrase, either
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.house import PRESETS
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import STRUCTURES, Structure

_SHORT_NAMES: Final = {
    "nl": "no-limit",
    "pl": "pot-limit",
    "fl": "fixed-limit",
    "limit": "fixed-limit",
}
_WHOLE: Final = re.compile(r"[0-9][0-9_]{0,23}")


def flag(name: str, about: Fact, value: str | None = None) -> object:
    return typer.Option(name, metavar=value, help=help_text(about))


def number_flag(name: str, about: Phrase, least: int, most: int, value: str = "N") -> object:
    def check(given: Any) -> Any:
        check_range(name, given, least, most)
        return given

    return typer.Option(name, metavar=value, help=help_text(about), callback=check)


def choice_flag(name: str, about: Phrase, choices: Collection[str]) -> object:
    def check(given: str | None) -> str | None:
        if given is not None and given.lower() not in choices:
            raise bad_flag(name, either(list(choices)), given)
        return given and given.lower()

    return typer.Option(name, metavar="|".join(choices), help=help_text(about), callback=check)


Json = Annotated[bool, flag("--json", Phrase("Print JSON.", "Вывести JSON."))]
Force = Annotated[
    bool,
    flag(
        "--force",
        Phrase(
            "Replace the file of hands if it exists.", "Заменить файл раздач, если он уже есть."
        ),
    ),
]
Lang = Annotated[
    str | None,
    choice_flag(
        "--lang", Phrase("By default, the locale's.", "По умолчанию язык системы."), LANGUAGES
    ),
]
RulesName = Annotated[
    str | None,
    choice_flag("--rules", Phrase("The house rules.", "Свод правил."), PRESETS),
]
Seed = Annotated[
    int | None,
    number_flag(
        "--seed",
        Phrase("The same seed repeats a run.", "С тем же числом всё повторится."),
        0,
        MAX_SEED,
    ),
]
Hands = Annotated[
    int,
    number_flag(
        "--hands", Phrase("How many hands to play.", "Сколько раздач сыграть."), 1, MAX_HANDS
    ),
]
Threads = Annotated[
    int | None,
    number_flag(
        "--threads",
        Phrase(
            "At most this many; by default, one a core.",
            "Предел числа потоков; по умолчанию по числу ядер.",
        ),
        1,
        MAX_THREADS,
    ),
]
Workers = Annotated[
    int | None,
    number_flag(
        "--workers",
        Phrase(
            "Processes; by default, one a core.", "Число процессов; по умолчанию по числу ядер."
        ),
        1,
        MAX_WORKERS,
    ),
]
StructureName = Annotated[
    str,
    flag(
        "--structure",
        Phrase("no-limit, pot-limit or fixed-limit.", "no-limit, pot-limit или fixed-limit."),
        "NAME",
    ),
]
Blinds = Annotated[
    str, flag("--blinds", Phrase("The small and the big blind.", "Малый и большой блайнды."), "S/B")
]
Ante = Annotated[
    int,
    number_flag(
        "--ante", Phrase("Each player's ante.", "Анте с каждого игрока."), 0, MAX_CHIPS, "CHIPS"
    ),
]
Seats = Annotated[
    int | None,
    number_flag("--seats", Phrase("From 2 to 10 players.", "От 2 до 10 игроков."), 2, MAX_SEATS),
]
Stacks = Annotated[
    str | None,
    flag(
        "--stacks",
        Phrase(
            "One stack for all, or each seat's: 200,50,120. By default, 100 big blinds.",
            "Один стек для всех или у каждого свой: 200,50,120. По умолчанию 100 больших блайндов.",
        ),
        "CHIPS",
    ),
]


def structure_from(name: str, blinds: str, ante: int = 0) -> Structure:
    name = _SHORT_NAMES.get(name.lower(), name.lower())
    if name not in STRUCTURES:
        raise bad_flag("--structure", either(list(STRUCTURES)), name)
    sizes = whole_numbers(blinds, "--blinds", "1/2")
    if len(sizes) != 2 or not sizes[0] <= sizes[1] > 0:
        two = Phrase(
            "the small and the big blind, such as 1/2", "малый и большой блайнды, например 1/2"
        )
        raise bad_flag("--blinds", two, blinds)
    return STRUCTURES[name](*sizes, ante=ante)


def stacks_from(
    stacks: str | None, seats: int | None, big_blind: int, usual_seats: int = 6
) -> list[int]:
    """The usual seats unless `seats` or a list of stacks says otherwise."""
    listed = (
        [100 * big_blind] if stacks is None else whole_numbers(stacks, "--stacks", "200,50,120")
    )
    check_range("--stacks", min(listed), 1, MAX_CHIPS)
    if len(listed) == 1:
        return listed * (seats or usual_seats)
    if seats not in (None, len(listed)) or len(listed) > MAX_SEATS:
        uneven = Phrase(
            "There are {seats} seats, and --stacks lists {count}.",
            "Мест за столом — {seats}, а стеков в --stacks — {count}.",
        )
        raise UsageError(uneven(seats=seats or MAX_SEATS, count=len(listed)))
    return listed


def whole_numbers(text: str, name: str, example: str) -> list[int]:
    words = re.split(r"\s*[,;/\s]\s*", text.strip())
    # In "1,000,500" the commas may or may not part thousands.
    if not all(_WHOLE.fullmatch(word) and (word == "0" or word[0] != "0") for word in words):
        whole = Phrase(
            "whole numbers of chips, such as {example}", "целые числа фишек, например {example}"
        )
        raise bad_flag(name, whole(example=example), text)
    numbers = [int(word.replace("_", "")) for word in words]
    check_range(name, max(numbers), 0, MAX_CHIPS)
    return numbers


def check_range(name: str, value: float | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        wanted = Phrase("a number from {least} to {most}", "число от {least} до {most}")
        raise bad_flag(name, wanted(least=least, most=most), str(value))


def bad_flag(name: str, wanted: Fact | str, given: str) -> UsageError:
    takes = Phrase(
        '{name} takes {wanted}, not "{given}".', "{name} принимает {wanted}, а не «{given}»."
    )
    return UsageError(takes(name=name, wanted=wanted, given=given[:80]))
