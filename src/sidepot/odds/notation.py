"""Ranges as people write them. Every token is understood, or refused by name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Final, NamedTuple

from sidepot.cards.card import DECK, RANKS, Card, format_cards, parse_partly_known
from sidepot.errors import CardError, RangeError
from sidepot.language.phrase import Fact, Phrase
from sidepot.odds.combos import BEST_FIRST, CELL_COMBOS, CELL_NAMES, COMBOS, SIDE, cell_of, combo_of
from sidepot.words.refusals import explain_card_error

MAX_LENGTH: Final = 40_000

_EVERY: Final = range(len(COMBOS))
_ANY_TWO: Final = frozenset(("random", "any", "xx", "*", "??", "любая", "любые"))
_PLAIN_SIGNS: Final = {0xFE0E: None, 0xFE0F: None, 0xFEFF: None} | dict.fromkeys(
    (0x2010, 0x2011, 0x2013, 0x2014, 0x2212), "-"
)
_LOOSE_SIGN: Final = re.compile(r" (-) | ?([:@]) ?| (?=[+%])|(!) ")
_DECIMAL_COMMA: Final = re.compile(r"(?<![^ ,;])(?:[^ ,;]*[:@]0,\d+|(?:[^ ,;]*@)?\d+,\d+%)")
_BETWEEN: Final = re.compile("[,;]")
_RANK: Final = "(10|[2-9tjqkaвдкта])"
_SHAPE: Final = re.compile(f"{_RANK}(?:{_RANK}|x)([so]?)")
_NUMBER: Final = r"([0-9]+(?:\.[0-9]*)?(?:e-?[0-9]+)?|\.[0-9]+)"
_PERCENT: Final = re.compile(f"(?:{_NUMBER}%?-)?{_NUMBER}%")
_WEIGHT: Final = re.compile(f"{_NUMBER}(%?)")
_TAG: Final = r"([0-9]{1,20}(?:[.,][0-9]{0,20})?|\.[0-9]{1,20})%?"
_TAGGED_GROUP: Final = re.compile(rf"\[{_TAG}\]([^][]*)\[/{_TAG}\]")
_BRACKETED_GROUP: Final = re.compile(
    r"(?<![^ ,;])\(([^()]*)\)(@(?!0,[0-9])[0-9.%]{1,25})(?![^ ,;]|,[0-9]+%)"
)
_RANK_OF: Final = {rank: Card(rank + "♠") >> 2 for rank in ("10", *RANKS.lower(), *"вдкта")}
_RUSSIAN: Final = re.compile("[а-я]", re.IGNORECASE)
_TO_LATIN: Final = {ord(rank): RANKS[at] for rank, at in _RANK_OF.items() if not rank.isascii()}
MIN_WEIGHT: Final = 1e-12

_ROWS: Final = (
    [rank + rank for rank in reversed(RANKS)],
    *(
        [RANKS[high] + low + kind for low in reversed(RANKS[:high])]
        for kind in "so"
        for high in range(len(RANKS) - 1, 0, -1)
    ),
)


class _Shape(NamedTuple):
    """Such as `AKs`. `low` is None in `Ax`, and `suits` is `s`, `o` or nothing."""

    high: int
    low: int | None
    suits: str


def read_range(text: str) -> dict[int, float]:
    """Each combo's weight. A later token sets the weight anew, and `!` holds wherever it stands."""
    if len(text) > MAX_LENGTH:
        raise RangeError(Phrase("a range may be up to {most} characters long")(most=MAX_LENGTH))
    weights: dict[int, float] = {}
    barred: set[int] = set()
    tokens = list(_tokens(text))
    for token in tokens:
        hands, sign, number = _parts(token)
        combos = _combos(hands, token)
        if not token.startswith("!"):
            weight = _weight(number, sign, token) if sign else 1.0
            # Here the later weight would hold, and in MonkerSolver's syntax the larger.
            if sign == "@" and any(weights.get(combo, 0) > weight for combo in combos):
                raise _refusal(token, Phrase("some of these hands have a larger weight already"))
            weights.update(dict.fromkeys(combos, weight))
        elif sign:
            raise _refusal(token, Phrase("what is left out has no weight"))
        else:
            barred.update(combos)
    if "@" in text:
        _check_percentages(tokens)
    if barred and all(token.startswith("!") for token in tokens):
        weights = dict.fromkeys(_EVERY, 1.0)
    if barred or 0 in weights.values():
        weights = {
            combo: weight for combo, weight in weights.items() if weight and combo not in barred
        }
    if not weights:
        raise RangeError(Phrase("the range '{text}' holds no hand")(text=shortened(text)))
    return weights


def _parts(token: str) -> tuple[str, str, str]:
    """The hands, the sign before a weight, and the weight."""
    hands, sign, weight = token.removeprefix("!").partition(":" if "@" not in token else "@")
    return hands, sign, weight


def _check_percentages(tokens: Iterable[str]) -> None:
    """Some programs put a part of 1 after `@`. A weight above 1 shows that this is not one."""
    bare = {
        token: float(number)
        for token in tokens
        for _, sign, number in [_parts(token)]
        if sign == "@" and not number.endswith("%")
    }
    if 0 < max(bare.values(), default=0) <= 1:
        token = max(bare, key=bare.__getitem__)
        unclear = Phrase("the weight may be a percentage or a part of 1: write @{n}% or :{n}")
        raise _refusal(token, unclear(n=shortened(_parts(token)[2])))


def in_latin(text: str) -> str | None:
    """A readable range as it was read, or None if it names no card in Russian letters."""
    typed = list(_tokens(text))
    latin = list(map(_token_in_latin, typed))
    return None if latin == typed else ", ".join(latin)


def _token_in_latin(token: str) -> str:
    hands = _parts(token)[0]
    if not _RUSSIAN.search(hands) or hands.lower() in _ANY_TWO:
        return token
    is_shape = _shape(hands.lower().removesuffix("+").partition("-")[0])
    latin = hands.lower().translate(_TO_LATIN) if is_shape else format_cards(hands)
    return token.replace(hands, latin)


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _tokens(text: str) -> Iterator[str]:
    text = _LOOSE_SIGN.sub(r"\1\2\3", " ".join(text.translate(_PLAIN_SIGNS).split()))
    text = _BRACKETED_GROUP.sub(_each_bracketed, _TAGGED_GROUP.sub(_each_tagged, text))
    # "AKs:0,55" would otherwise be read as no AKs, and a pair of fives.
    if doubtful := _DECIMAL_COMMA.search(text):
        comma = Phrase("write a fraction with a point, or put a space after the comma")
        raise _refusal(doubtful[0], comma)
    parts = _BETWEEN.split(text)
    # A comma may separate the cards of a lone hand. But "As,Ks,Qs" is not read as hands.
    if len(parts) == 2 and all(is_one_card(part.strip()) for part in parts):
        parts = [" ".join(parts)]
    for part in parts:
        words = iter(part.split())
        for word in words:
            # The two cards of one hand may stand apart: "As Ks".
            yield word + next(words, "") if is_one_card(word.removeprefix("!")) else word


def _each_tagged(group: re.Match[str]) -> str:
    """GTO+ and Flopzilla put a percentage around hands: "[50]AKs,AQs[/50]"."""
    opening, closing = (tag.replace(",", ".") for tag in (group[1], group[3]))
    if float(opening) != float(closing):
        raise _refusal(group[0], Phrase("a group opens and closes with the same weight"))
    return "".join(f" {token}:{opening}% " for token in _tokens(group[2]))


def _each_bracketed(group: re.Match[str]) -> str:
    """MonkerSolver's syntax has "(AKs,AQs)@50"."""
    return "".join(f" {token}{group[2]} " for token in _tokens(group[1]))


def is_one_card(word: str) -> bool:
    if len(word.strip("[]")) > 3 or _SHAPE.fullmatch(word.lower()):
        return False
    try:
        return Card(word) in DECK
    except CardError:
        return False


def _combos(hands: str, token: str) -> Iterable[int]:
    text = hands.lower()
    if text in _ANY_TWO:
        return _EVERY
    if percent := _PERCENT.fullmatch(text):
        return _best(float(percent[1] or 0), float(percent[2]), token)
    start, dash, end = text.removesuffix("+").partition("-")
    first, last = _shape(start), _shape(end) if dash else None
    if first is None or (dash and (last is None or text.endswith("+"))):
        return _named_cards(hands, token)
    if not text.isascii() and any(sign.isascii() and sign.isalpha() for sign in text):
        mixed = Phrase("it mixes Latin and Cyrillic letters (Latin T is a ten, Cyrillic Т an ace)")
        raise _refusal(token, mixed)
    if "а" in text and "т" in text:
        raise _refusal(token, Phrase("Cyrillic А and Т are both the ace, so write a ten as 10"))
    if first.high == first.low and first.suits:
        raise _refusal(token, Phrase("a pair takes no s or o"))
    pairs = _span(first, last, token) if last else _upward(first, text.endswith("+"))
    return [
        combo
        for high, low in pairs
        for suited in ((True, False) if high != low and not first.suits else (first.suits == "s",))
        for combo in CELL_COMBOS[cell_of(high, low, suited)]
    ]


def _shape(text: str) -> _Shape | None:
    if not (found := _SHAPE.fullmatch(text)):
        return None
    if found[2] is None:
        return _Shape(_RANK_OF[found[1]], None, found[3])
    one, other = _RANK_OF[found[1]], _RANK_OF[found[2]]
    return _Shape(max(one, other), min(one, other), found[3])


def _upward(shape: _Shape, plus: bool) -> list[tuple[int, int]]:
    high, low, _ = shape
    if low is None:
        return [
            (top, kicker)
            for top in range(high, SIDE if plus else high + 1)
            for kicker in range(top)
        ]
    if not plus:
        return [(high, low)]
    if high - low > 1:
        return [(high, kicker) for kicker in range(low, high)]
    # The kicker of a pair or a connector cannot rise alone.
    return [(high + step, low + step) for step in range(SIDE - high)]


def _span(first: _Shape, last: _Shape, token: str) -> list[tuple[int, int]]:
    if first.low is not None and last.low is not None and first.suits == last.suits:
        lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
        if (gap := first.high - first.low) == last.high - last.low:
            return [(low + gap, low) for low in lows]
        if first.high == last.high and first.high not in lows:
            return [(first.high, low) for low in lows]
    raise _refusal(token, Phrase("both ends must be alike, as in 22-55, A2s-A5s or T9s-65s"))


def _best(start: float, end: float, token: str) -> list[int]:
    """Whole cells: each goes to the side of a bound on which its middle lies."""
    if not start < end <= 100:
        raise _refusal(token, Phrase("percentages rise from 0 to 100, as in 15% or 5-20%"))
    combos, better = [], 0
    for cell in BEST_FIRST:
        middle = 100 * (better + len(CELL_COMBOS[cell]) / 2) / len(COMBOS)
        if start < middle <= end or not (start or better):
            combos += CELL_COMBOS[cell]
        better += len(CELL_COMBOS[cell])
    return combos


def _named_cards(hands: str, token: str) -> Iterable[int]:
    try:
        cards = parse_partly_known(hands)
    except CardError as error:
        if error.fault != "unreadable":
            raise _refusal(token, explain_card_error(error)) from None
        cards = ()
    if len(cards) != 2:
        raise _refusal(token, Phrase("write hands such as AsKs, AKs, TT+, A2s-A5s, 15% or random"))
    match [card for card in cards if card is not None]:
        case first, second:
            return [combo_of(first, second)]
        case [known]:
            return [combo_of(known, other) for other in DECK if other != known]
    return _EVERY


def _weight(text: str, sign: str, token: str) -> float:
    if found := _WEIGHT.fullmatch(text.lower()):
        weight = float(found[1]) / (100 if found[2] or sign == "@" else 1)
        if weight <= 1:
            # Ten smaller weights, multiplied, might not fit a float.
            return weight and max(weight, MIN_WEIGHT)
    if sign == "@":
        raise _refusal(token, Phrase("a weight after @ is from 0 to 100, as in AKs@50"))
    raise _refusal(token, Phrase("a weight is from 0 to 1, as in AKs:0.5 or AKs:50%"))


def _refusal(token: str, why: Fact) -> RangeError:
    return RangeError(Phrase("cannot read '{token}': {why}")(token=shortened(token), why=why))


def range_text(cells: Collection[str]) -> str:
    """Such as "77+, A9s+, A5s-A3s, AKo"."""
    if all(cell in cells for row in _ROWS for cell in row):
        return "100%"
    return ", ".join(run for row in _ROWS for run in _runs(row, cells))


def write_range(weights: Mapping[int, float]) -> str:
    """Text that `read_range` reads back: whole cells in runs, and then single combos."""
    cells: dict[float, set[str]] = {}
    singles = []
    for name, combos in zip(CELL_NAMES, CELL_COMBOS, strict=True):
        held = [combo for combo in combos if combo in weights]
        if held == combos and len({weights[combo] for combo in held}) == 1:
            cells.setdefault(weights[held[0]], set()).add(name)
        else:
            singles += [(format_cards(COMBOS[combo]), weights[combo]) for combo in reversed(held)]
    runs = [(run, each) for each, names in cells.items() for run in range_text(names).split(", ")]
    return ", ".join(hands if each == 1 else f"{hands}:{each!r}" for hands, each in runs + singles)


def _runs(row: list[str], cells: Collection[str]) -> Iterator[str]:
    for is_in, group in groupby(row, cells.__contains__):
        first, *rest = group
        if is_in:
            yield (
                first if not rest else f"{rest[-1]}+" if first == row[0] else f"{first}-{rest[-1]}"
            )
