"""The flags that choose hands, which `stats`, `replay` and `review` share."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Annotated, Any, Final

from sidepot.cli.options import flag
from sidepot.language.phrase import Phrase
from sidepot.study.filters import ORDERS, STREETS, read_filters

_FLAGS: Final = {
    "player": ("NAME", Phrase("Only this player. May be repeated.")),
    "hand": ("ID", Phrase("Only the hand with this id. Its digits are enough.")),
    "since": ("DATE", Phrase("From this day, month or year: 2025-08-09, 2025-08.")),
    "until": ("DATE", Phrase("Up to its end, in UTC.")),
    "site": ("NAME", Phrase("A part of the room's name: gg.")),
    "unit": ("NAME", Phrase("A currency, chips or tournament.")),
    "stakes": ("S/B", Phrase("The blinds: 0.02/0.05, or NL5.")),
    "game": ("plain|other", Phrase("Plain is no-limit without antes, straddles or a bomb pot.")),
    "position": ("NAMES", Phrase("Such as CO,BTN or blinds.")),
    "cards": ("RANGE", Phrase("The hole cards, as a range: TT+,AK.")),
    "players": ("N", Phrase("How many were dealt in: 2, 3-6.")),
    "stack": ("BB", Phrase("The effective stack in big blinds: 10-20, 100+.")),
    "pot": ("KINDS", Phrase("walk, limped, raised, 3bet, 4bet or bomb.")),
    "street": (
        "|".join(STREETS[1:]),
        Phrase("The player got at least this far. flop-turn also says how far at most."),
    ),
    "won": ("BB", Phrase("Won at least this many big blinds.")),
    "lost": ("BB", Phrase("Lost at least this many.")),
    "chance": ("STAT", Phrase("Had the chance of this: steal, check-raise.")),
    "did": ("STAT", Phrase("Took that chance.")),
    "missed": ("STAT", Phrase("Let that chance go.")),
    "sort": ("|".join(ORDERS), Phrase("Which hands come first. Sizes are in big blinds.")),
    "limit": ("N", Phrase("Only the first N hands.")),
}
_ONE_VALUE: Final = ("hand", "since", "until", "stack", "street", "won", "lost", "sort", "limit")


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the flags in place of its `filters` parameter, which gets what they say."""

    @wraps(command)
    def with_flags(**given: Any) -> None:
        texts = {name: given.pop(name) for name in _FLAGS}
        for name, text in texts.items():
            if name != "player" and name not in _ONE_VALUE:
                texts[name] = ",".join(text) if text else None
        command(**given, filters=read_filters(texts, "--{}".format))

    signature = inspect.signature(command)
    parameters = list(_parameters(signature.parameters.values()))
    with_flags.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags


def _parameters(own: Iterable[inspect.Parameter]) -> Iterator[inspect.Parameter]:
    for each in own:
        if each.name != "filters":
            yield each
            continue
        for name, (value, about) in _FLAGS.items():
            kind = str | None if name in _ONE_VALUE else list[str] | None
            option = flag(f"--{name}", about, value)
            yield each.replace(name=name, default=None, annotation=Annotated[kind, option])
