"""The sizes that a tree offers, by street and player."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from numbers import Real
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from sidepot.base.checks import is_whole, quoted
from sidepot.errors import AmountError
from sidepot.language.phrase import Phrase
from sidepot.rules.chips import MAX_CHIPS
from sidepot.rules.sizes import pot_sized, price_to_stay, times_the_bet
from sidepot.rules.state import RIVER, State
from sidepot.solver.errors import SpotError
from sidepot.solver.stacks import most_in_play
from sidepot.words.amounts import read_amount, read_amounts

STREETS: Final = ("flop", "turn", "river")
PLAYERS: Final = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip
MAX_SIZES: Final = 20

_NUMBER: Final = r"[0-9]{1,13}(?:\.[0-9]{1,20})?(?:e-[0-9]{1,3})?|\.[0-9]{1,20}"
TYPED_CHIPS: Final = (
    r"(?:[1-9][0-9]{0,2}(?:[ ,\xa0][0-9]{3}){1,4}|[0-9]{1,9}(?:[.,][0-9]{1,2})?[kк])"
)
"""With thousands, which the patterns for sizes and moves do not take."""
SIZE: Final = re.compile(
    r"(?P<all_in>all[- ]?in|ai?|олл[- ]?ин|ва-банк)|(?P<pot>pot|банк)"
    rf"|(?P<geometric>[1-9]?)[eе](?:(?P<cap>{_NUMBER})%)?"
    r"|(?P<over>[0-9]{1,2})/(?P<under>[1-9][0-9]?)"
    rf"|(?P<number>{_NUMBER}) ?(?:(?P<percent>%)|(?P<times>[xх×])|(?P<chips>chips?|фиш\w*))?"
)
_LIST: Final = re.compile(rf"(?:{SIZE.pattern})(?![^\s,;])|[^\s,;]+")
_OF_POT: Final = r"(?:pot|банка)"
_PART_OF_POT: Final = re.compile(rf"(?<=[0-9%]) ?{_OF_POT}")
_DECIMAL_COMMA: Final = re.compile(
    rf"(?<![0-9./])(?:0,[0-9]+|[0-9]+,[0-9](?= ?%)|"
    rf"[0-9],[0-9]{{1,2}}(?= ?(?:[xх×](?!\w)|{_OF_POT})))"
)
_CHIPS: Final = re.compile(rf"(?<![0-9./]){TYPED_CHIPS}(?= ?(?:chip|фиш))")
_TOTAL: Final = re.compile(rf"(?<![0-9./])({_NUMBER}) ?(?:chips?|фиш\w*)")
_IN_BLINDS: Final = re.compile(
    r"(?<![0-9./])([0-9]{1,9}(?:\.[0-9]{1,9}|,[0-9]{1,2})?|\.[0-9]{1,9}) ?(?:bb|бб)\b",
    re.IGNORECASE,
)
_HALVES_OR_TWO: Final = re.compile(r"\s*[1-9],5\s*")
_NONE: Final = ("none", "нет")
_LEAST_THRESHOLD: Final = 0.3  # less is more likely meant as what is left behind
_THRESHOLD: Final = re.compile(rf"({_NUMBER}) ?(%?)")
_MOST_BARE: Final = 10  # "75" more likely means 75% or 75 chips than 75 pots


class Size(NamedTuple):
    """A part of the pot after calling, a multiple of the bet, a total in chips, or all-in.

    A geometric size is the part of the pot that is all-in when bet and called `number` times. For
    0, that is once on each street left. It is at most `cap`, unless that is None.
    """

    kind: Literal["pot", "bet", "chips", "all-in", "geometric"]
    number: float = 0
    cap: float | None = None

    def amount(self, state: State) -> int:
        """The total for the street that this means to the seat to act. It need not be legal."""
        if self.kind == "pot":
            return pot_sized(state, self.number)
        if self.kind == "geometric":
            part = _geometric_part(state, self.number or RIVER + 1 - state.street)
            return pot_sized(state, min(part, self.cap or part))
        if self.kind == "bet":
            return times_the_bet(price_to_stay(state), self.number)
        return int(self.number) if self.kind == "chips" else state.max_raise_to

    def written(self) -> float | str:
        """As `read_size` takes it."""
        if self.kind == "geometric":
            cap = f"{Decimal(str(self.cap)).scaleb(2):f}%" if self.cap else ""
            return f"{int(self.number) or ''}e{cap}"
        texts = {"bet": f"{self.number}x", "chips": f"{self.number:.0f} chips", "all-in": "all-in"}
        return texts.get(self.kind, self.number)


def _geometric_part(state: State, bets: float) -> float:
    """With one caller, a bet of a part f of the pot makes the pot 1 + 2f times as large."""
    behind = max(0, most_in_play(state) - price_to_stay(state))
    growth: float = (1 + 2 * behind / (state.pot + state.call)) ** (1 / bets)
    return (growth - 1) / 2


Sizes: TypeAlias = tuple[tuple[tuple[Size, ...], ...], ...]
"""By street from the flop, and then by player."""


def read_size(given: object) -> Size:
    """`0.75`, `"75%"`, `"3/4"`, `"pot"`, `"2.5x"`, `"300 chips"`, `"2e"` or `"all-in"`."""
    size = None
    if isinstance(given, Size):
        size = given
    elif isinstance(given, Real) and not isinstance(given, bool) and 0 < given <= MAX_CHIPS:  # type: ignore[operator]
        size = Size("pot", float(given))
    elif isinstance(given, str) and (found := SIZE.fullmatch(_one_size(given))):
        size = size_of(found)
        if _is_bare(found) and size.number > _MOST_BARE:
            unclear = Phrase("the size {n} would be {n} pots: write {n}% or {n} chips")
            raise SpotError(unclear(n=found["number"]))
    if size is None or not _is_sound(size):
        wrong = Phrase(
            "{given} is not a size: write a part of the pot (75%), a multiple of the bet (2.5x), "
            "chips (300 chips), a geometric size (e, 2e, 3e150%) or all-in"
        )
        raise SpotError(wrong(given=quoted(given)[:60]))
    return size


def read_threshold(given: object) -> float:
    """`0.67`, `"67%"`, or `67` as PioSOLVER has it."""
    if found := _THRESHOLD.fullmatch(str(given).strip().replace(",", ".")):
        number = Decimal(found[1])
        part = float(number.scaleb(-2) if found[2] or number > 1 else number)
        if _LEAST_THRESHOLD <= part <= 1:
            return part
    wrong = Phrase(
        "the all-in threshold is how much of the stack may go in before a bet becomes all-in: "
        "from 30% to 100%, not {given}"
    )
    raise SpotError(wrong(given=quoted(given)[:40]))


def ordinal_of(word: str, players: Sequence[str]) -> str:
    """Out of position is the first player, and in position the last."""
    return {"oop": players[0], "ip": players[-1]}.get(word, word)


def read_player(given: object, players: int) -> int:
    """A place in the order of play, from 0, given as that, or as `"first"` or `"oop"`."""
    names = PLAYERS[:players]
    if isinstance(given, str) and (name := ordinal_of(given.strip().casefold(), names)) in names:
        return names.index(name)
    if is_whole(given) and given in range(players):
        return range(players).index(given)  # type: ignore[arg-type]
    wrong = Phrase("{given} is not one of the players: {players}")
    raise SpotError(wrong(given=quoted(given)[:40], players=", ".join(names)))


def plain_numbers(text: str) -> str:
    """Without the commas and spaces that belong to a size, as in "2,5x" or "1,500 chips"."""
    text = _DECIMAL_COMMA.sub(lambda found: found[0].replace(",", "."), text.casefold())
    return _CHIPS.sub(lambda found: plain_chips(found[0]), text)


def plain_chips(text: str) -> str:
    with naming_amounts():
        return format(read_amount(text).normalize(), "f")


def whole_chips(amount: float | str, decimals: int) -> int:
    """An amount with so many decimals, in its smallest units."""
    scaled = Decimal(str(amount)).scaleb(decimals)
    if not scaled.is_finite() or scaled != scaled.to_integral_value():
        fine = Phrase("amounts here go in steps of {step}, and {given} is between two")
        raise SpotError(fine(step=f"{Decimal(1).scaleb(-decimals):f}", given=str(amount)[:40]))
    return int(scaled)


def blinds_as_totals(text: str, decimals: int, big_blind: int) -> str:
    """With "0.3 chips" in the place of "3bb". A big blind of one chip is only the smallest bet."""

    def total(found: re.Match[str]) -> str:
        blinds = Decimal(found[1].replace(",", "."))
        chips = round(blinds * big_blind) if big_blind > 1 else whole_chips(str(blinds), decimals)
        return f"{Decimal(chips).scaleb(-decimals):f} chips"

    return _IN_BLINDS.sub(total, text)


def sizes_in_chips(text: str, decimals: int, big_blind: int) -> str:
    """Sizes with whole chips in the place of totals such as "2.5bb"."""
    text = blinds_as_totals(text, decimals, big_blind)
    if not decimals:
        return text
    return _TOTAL.sub(lambda found: f"{whole_chips(found[1], decimals)} chips", plain_numbers(text))


@contextmanager
def naming_amounts() -> Iterator[None]:
    try:
        yield
    except AmountError as error:
        raise SpotError(error.cause) from None


def _one_size(text: str) -> str:
    """In "1/2 pot" and "75% pot", the pot is no second size."""
    text = plain_numbers(text).strip()
    part = _PART_OF_POT.sub("", text)
    return part if SIZE.fullmatch(part) else text


def _sizes_in(text: str) -> list[str]:
    if _HALVES_OR_TWO.fullmatch(text):
        with naming_amounts():
            read_amounts(text)  # refuses it, and names both readings
    items = map(_one_size, re.split("[,;]", plain_numbers(text)))
    return [found[0] for item in items for found in _LIST.finditer(item) if found[0] not in _NONE]


def size_of(found: re.Match[str]) -> Size:
    if found["all_in"]:
        return Size("all-in")
    if found["geometric"] is not None:
        cap = float(Decimal(found["cap"]).scaleb(-2)) if found["cap"] else None
        return Size("geometric", int(found["geometric"] or 0), cap)
    if not found["number"]:
        return Size("pot", 1.0 if found["pot"] else int(found["over"]) / int(found["under"]))
    number = float(found["number"])
    if found["times"] or found["chips"]:
        return Size("bet" if found["times"] else "chips", number)
    return Size("pot", number / 100 if found["percent"] else number)


def _is_bare(found: re.Match[str]) -> bool:
    return found["number"] == found[0].strip()


def _is_sound(size: Size) -> bool:
    if size.kind == "geometric":
        return size.cap is None or size.cap > 0
    if size.kind == "chips":
        return size.number >= 1 and size.number == int(size.number)
    return size.kind == "all-in" or size.number > (size.kind == "bet")


def read_sizes(given: Any, players: int = 2) -> Sizes:
    """Sizes for all; or by street, `{"turn": ...}`; or by player, `{"first": ...}`; or by both.

    A street or a player that is left out has none.
    """
    if isinstance(given, tuple) and given and type(given[0]) is tuple:  # already read
        if len(given[0]) == players:
            return given
        given = write_sizes(given)
    names = PLAYERS[:players]
    return tuple(tuple(_listed(given, street, name, names) for name in names) for street in STREETS)


def write_sizes(sizes: Sizes) -> dict[str, Any]:
    written = [[[size.written() for size in each] for each in street] for street in sizes]
    return {
        street: each[0]
        if each.count(each[0]) == len(each)
        else dict(zip(PLAYERS, each, strict=False))
        for street, each in zip(STREETS, written, strict=True)
    }


def _listed(given: Any, street: str, player: str, players: Sequence[str]) -> tuple[Size, ...]:
    for _ in range(2):
        if isinstance(given, Mapping):
            by = {ordinal_of(key, players): each for key, each in given.items()}
            if len(by) < len(given) or not (set(by) <= set(STREETS) or set(by) <= set(players)):
                keys = Phrase(
                    "sizes go by street (flop, turn, river) or by player ({players}), not by {keys}"
                )
                named = ", ".join(map(quoted, given))[:80]
                raise SpotError(keys(players=", ".join(players), keys=named))
            given = by.get(street, by.get(player, ()))
    if isinstance(given, str):
        given = _sizes_in(given)
    elif isinstance(given, Size | Mapping) or not isinstance(given, Iterable):
        given = [given]
    sizes = tuple(dict.fromkeys(map(read_size, given)))
    if len(sizes) > MAX_SIZES:
        many = Phrase("a decision can have up to {most} sizes, not {n}")
        raise SpotError(many(most=MAX_SIZES, n=len(sizes)))
    return sizes
