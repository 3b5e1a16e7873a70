"""Reading amounts, and lists of them, as a person types them in a flag, a form or a move.

A comma may part thousands, decimals or a list, and a space thousands or a list. The rest of the
text usually shows which. Where it does not, the text is refused.
"""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import groupby, pairwise
from typing import Final, TypeAlias

from sidepot.errors import AmountError
from sidepot.language.phrase import Fact, Phrase, in_a_row

MAX_AMOUNTS: Final = 10_000

Fits: TypeAlias = Callable[[Sequence[Decimal]], bool]

_SIGN: Final = "[$€£₽]"
_AMOUNT: Final = re.compile(
    rf"{_SIGN}?(?=[0-9]|\.[0-9])"
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[ ,_'])[0-9]{3}(?:(?P=gap)[0-9]{3}){0,5}"
    r"|0|[1-9][0-9_]{0,23})?"
    rf"(?:(?!(?P=gap))[.,](?P<decimals>[0-9]{{1,12}}))?(?P<thousands>[kк])?{_SIGN}?"
)
_ITEM: Final = re.compile(r"(?P<amount>.+?)%?(?:[x*×х](?P<times>[1-9][0-9]{0,5}))?")
_NEVER_IN_A_NUMBER: Final = re.compile(r" ?(?:[;/\n]|, | ,) ?")
_LOOSE_SPACE: Final = re.compile(rf" ?([x*×х]|^{_SIGN}) ?|(?<=[0-9]) (%|{_SIGN}(?![0-9]))")
_DECIMAL_COMMA: Final = re.compile(r",(?![0-9]{3}(?![0-9]))")
_FIRST_GROUP: Final = re.compile(rf"{_SIGN}?[1-9][0-9]{{0,2}}")
_HALF: Final = re.compile("[0-9]+,5")
_NEXT_GROUP: Final = re.compile(r"[0-9]{3}(?![0-9])")

_UNREADABLE: Final = Phrase('"{text}" is not a number')
_ONE_OR_MANY: Final = Phrase('"{text}" may be one number or several: write {joined} or "{parted}"')
_UNCLEAR_LIST: Final = Phrase(
    'it is not clear where each number of "{text}" ends: part them with ";"'
)
_THOUSANDS_OR_DECIMALS: Final = Phrase('"{text}" may be {large} or {small}: write one of these')
_TOO_MANY: Final = Phrase("a list may have at most {most} numbers")


class AmbiguousAmountError(AmountError):
    """What was typed can be read in more than one way."""


class TooManyAmountsError(AmountError):
    """A list is longer than any that Sidepot takes."""


def read_amount(text: str) -> Decimal:
    """One amount, such as `15000`, `15,000`, `15 000`, `15k`, `12,5` or `$0.25`."""
    if (amount := _amount(_tidied(text))) is None:
        raise AmountError(_UNREADABLE(text=text.strip()[:80]))
    return amount


def read_amounts(
    text: str, fits: Fits = lambda _: True, *, commas_list: bool = False, one_will_do: bool = False
) -> list[Decimal]:
    """A list, such as `50,30,20`, `1,000, 600`, `$1,500 $900` or `9000; 1500x40`.

    Where it can be read in two ways, `fits` may rule one out. With `commas_list`, as in flags,
    `200,150` is two numbers; but `15,500` is still refused, since its parts are so unlike.
    So is `12,5`, where `one_will_do`.
    """
    if len(text) > 40 * MAX_AMOUNTS:
        raise TooManyAmountsError(_TOO_MANY(most=MAX_AMOUNTS))
    text = _tidied(text)
    if _HALF.fullmatch(text) and (one_will_do or not commas_list):
        raise _one_or_many(text, text.replace(",", "."), text.split(","))
    if len(parts := _NEVER_IN_A_NUMBER.split(text)) == 1:
        return _run(text, fits, commas_list)
    if ", " in text and any(map(_DECIMAL_COMMA.search, parts)):
        raise AmbiguousAmountError(_UNCLEAR_LIST(text=text[:80]))
    amounts: list[Decimal] = []
    for part in parts:
        amounts += _items([part]) or _run(part, lambda _: True, commas_list)
        _check_length(amounts)
    return amounts


def is_falling(amounts: Sequence[Decimal]) -> bool:
    """What fits a list of prizes."""
    return all(better >= worse for better, worse in pairwise(amounts))


def prizes_told(prizes: Sequence[float], elsewhere: Sequence[float] = ()) -> Fact:
    """Shows a person how their lists were read."""
    told = [Phrase("Prizes: {list}.")(list=_listed(prizes))]
    if elsewhere:
        told.append(Phrase("Stacks at other tables: {list}.")(list=_listed(elsewhere)))
    return in_a_row(told)


def _listed(amounts: Sequence[float]) -> Fact:
    once, repeated = (Phrase("{amount:,.15g}"), Phrase("{amount:,.15g} × {times}"))
    runs = [(float(amount), len(list(same))) for amount, same in groupby(amounts)]
    return in_a_row(
        [(repeated if times > 1 else once)(amount=amount, times=times) for amount, times in runs],
        "; ",
    )


def _tidied(text: str) -> str:
    # A no-break space only ever parts thousands, and a pasted column has a number a line.
    text = re.sub("(?<=[0-9])[\u00a0\u202f\u2009’](?=[0-9]{3})", "_", text.lower())
    cells = (" ".join(cell.split()).rstrip(",;") for cell in re.split("[\r\n\t]", text))
    text = "\n".join(filter(None, cells))
    return _LOOSE_SPACE.sub(lambda found: found[1] or found[2], text)


def _amount(text: str) -> Decimal | None:
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    whole, decimals = re.sub("[ ,_']", "", found["whole"] or "0"), found["decimals"] or ""
    amount = Decimal(f"{whole}.{decimals}")
    if whole != "0" and len(whole) <= 3 == len(decimals) and decimals.endswith("0"):
        small = format(amount.normalize(), "f")
        facts = {"text": text, "large": whole + decimals, "small": small}
        raise AmbiguousAmountError(_THOUSANDS_OR_DECIMALS(**facts))
    return amount * 1000 if found["thousands"] else amount


def _items(words: Sequence[str]) -> list[Decimal] | None:
    """None unless each word is an amount, which may be repeated as in `500x3`."""
    amounts: list[Decimal] = []
    for word in words:
        found = _ITEM.fullmatch(word) if len(word) < 80 else None
        if not found or (amount := _amount(found["amount"])) is None:
            return None
        amounts += [amount] * int(found["times"] or 1)
        _check_length(amounts)
    return amounts


def _run(text: str, fits: Fits, commas_list: bool) -> list[Decimal]:
    """Numbers with only spaces and bare commas between them."""
    if " " in text and "," in text:
        by_spaces, by_commas = _items(text.split(" ")), _items(text.split(","))
        if by_spaces and by_commas and _DECIMAL_COMMA.search(text):
            raise AmbiguousAmountError(_UNCLEAR_LIST(text=text[:80]))
        amounts = by_spaces or by_commas
    else:
        amounts = _groups(text, " " if " " in text else ",", fits, commas_list)
    if not amounts:
        raise AmountError(_UNREADABLE(text=text[:80]))
    return amounts


def _groups(text: str, gap: str, fits: Fits, commas_list: bool) -> list[Decimal] | None:
    """Digits in groups, where one sign has to part both the list and any thousands."""
    groups = text.split(gap)
    fewest = _joined(groups, gap, lambda group: True)
    most = _joined(groups, gap, lambda group: group.startswith("0"))
    long, short = _items(most), _items(fewest)
    if not long or not short or long == short:
        return long or short
    if fits(long) != fits(short):
        return long if fits(long) else short
    if most != groups:  # the sign parts thousands in one place, so it may in the others
        raise AmbiguousAmountError(_UNCLEAR_LIST(text=text[:80]))
    if len(short) > 1:
        if _is_far_more_even(short, long):  # as 1500 and 2500 are, in "1,500,2,500"
            raise AmbiguousAmountError(_UNCLEAR_LIST(text=text[:80]))
        return long
    if len(long) == 2 and re.match(_SIGN, text):
        return short
    if (commas_list or len(long) > 2) and 10 * long[0] > long[1]:
        return long
    raise _one_or_many(text, "".join(groups), groups)


def _is_far_more_even(amounts: Sequence[Decimal], others: Sequence[Decimal]) -> bool:
    return max(others) * min(amounts) > 10 * max(amounts) * min(others)


def _one_or_many(text: str, joined: str, groups: Sequence[str]) -> AmbiguousAmountError:
    parted = "; ".join(groups)
    return AmbiguousAmountError(_ONE_OR_MANY(text=text[:80], joined=joined, parted=parted))


def _joined(groups: Sequence[str], gap: str, joins: Callable[[str], bool]) -> list[str]:
    """A group that `joins` becomes the thousands of the number before it, where it can."""
    words: list[list[str]] = []
    for group in groups:
        last = words[-1] if words else [""]
        is_open = _FIRST_GROUP.fullmatch(last[0]) and (len(last) == 1 or last[-1].isdigit())
        if is_open and _NEXT_GROUP.match(group) and joins(group):
            last.append(group)
        else:
            words.append([group])
    return [gap.join(word) for word in words]


def _check_length(amounts: Sequence[Decimal]) -> None:
    if len(amounts) > MAX_AMOUNTS:
        raise TooManyAmountsError(_TOO_MANY(most=MAX_AMOUNTS))
