"""Reading what a person types at their turn. An amount is taken as typed, or refused."""

import re
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from sidepot.cli.terminal import UsageError
from sidepot.game.view import View
from sidepot.words.phrase import Language, Phrase

Kind = Literal["fold", "check", "call", "raise", "all_in", "top_up", "help", "quit"]

_WORDS: Final[dict[Kind, str]] = {
    "fold": "f|fold|ф|фолд|пас|сброс|сбросить|сбрасываю",
    "check": "x|k|check|ч|чек|пропустить",
    "call": "c|call|к|колл|кол|уравнять|уравниваю",
    "all_in": "a|all(?: ?-? ?in)?|shove|jam|о|олл ?-? ?ин|ол ?-? ?ин|ва ?-? ?банк",
    "raise": "r|b|raise|re-?raise|bet|р|б|рейз|рэйз|бет|ставка|ставлю|поставить|повысить|повышаю",
    "top_up": "t|top ?-? ?up|rebuy|д|докупить|докупка|ребай",
    "help": r"\?|h|help|помощь|справка",
    "quit": "q|quit|exit|в|выход|выйти",
}
MOVES_HELP: Final = (
    Phrase("f, fold              give up the hand", "ф, фолд, пас           сбросить карты"),
    Phrase(
        "c, call, check       match the bet, or check if there is none",
        "к, колл; ч, чек        уравнять ставку; пропустить ход, если её нет",
    ),
    Phrase(
        "r 60, raise to 60    bet or raise, to a total of 60 on this street",
        "р 60, рейз 60          поставить или повысить, всего до 60 в этом круге",
    ),
    Phrase(
        "pot, 1/2, 75%        raise by that part of the pot; also min, 3x, 5bb",
        "банк, 1/2, 75%         повысить на эту часть банка; также мин, 3х, 5бб",
    ),
    Phrase(
        "a, all in            put in your whole stack", "о, олл-ин              поставить весь стек"
    ),
    Phrase(
        "t, top up            fill up your stack after this hand (cash game)",
        "д, докупить            пополнить стек после раздачи (в кэш-игре)",
    ),
    Phrase(
        "q, quit              leave; the game is saved",
        "в, выход               выйти; игра сохранится",
    ),
)
_COMMAND: Final = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()) + r")(?![^\W\d])"
    r" ?(?:(?:to|до|(?P<by>by|на))(?![^\W\d]) ?)?(?P<size>.*)"
)
_NUMBER: Final = r"[0-9]{1,13}(?:[.,][0-9]{1,2})?"
_CHIPS: Final = re.compile(r"[0-9]{1,13}|[1-9][0-9]{0,2}(?:[ ,][0-9]{3}){1,4}")
_POT: Final = "(?:p|pot|п|пот|пота|банк|банка)"
_PART_OF_POT: Final = re.compile(
    rf"(?:(?P<over>[0-9]{{1,2}}) ?/ ?(?P<under>[1-9][0-9]?)|(?P<percent>{_NUMBER}) ?%"
    rf"|(?P<half>half|½|пол|половина))(?: ?{_POT})?|(?P<pots>{_NUMBER})? ?{_POT}"
)
_MULTIPLE: Final = re.compile(rf"(?P<times>{_NUMBER}) ?(?:(?P<blinds>bb|бб)|x|х)")


class Typed(NamedTuple):
    kind: Kind
    amount: int = 0


def read_typed(line: str, view: View) -> Typed:
    text = " ".join(line.casefold().split()).strip(" .!")
    command = _COMMAND.fullmatch(text)
    if command is None:
        return Typed("raise", _size(text, view, line))
    kind, size = next(kind for kind in _WORDS if command[kind]), command["size"]
    if kind == "raise" and size:
        if re.fullmatch(_WORDS["all_in"], size):
            return Typed("all_in")
        if command["by"] and not _CHIPS.fullmatch(size):
            raise _not_understood(line)
        return Typed(kind, _size(size, view, line) + (view.price_to_stay if command["by"] else 0))
    if kind == "raise":
        return Typed(kind, _only_size(view))
    if kind == "call" and _CHIPS.fullmatch(size):
        if _size(size, view, line) != view.legal.call:
            costs = Phrase("A call costs {call}, not {size}.", "Колл стоит {call}, а не {size}.")
            raise UsageError(costs(call=view.legal.call, size=size))
    elif size:
        raise _not_understood(line)
    return Typed(kind)


def is_stray_key(line: str, lang: Language) -> bool:
    """One letter of the other alphabet: the keys of `ф` (fold) and `a` (all-in) are the same."""
    key = line.strip()
    return key in ("a", "A", "r", "R") if lang == "ru" else key in ("ф", "Ф", "к", "К", "о", "О")


def is_quit(line: str) -> bool:
    return bool(re.fullmatch(_WORDS["quit"], line.strip().casefold()))


def _only_size(view: View) -> int:
    least, most = view.legal.min_raise_to, view.legal.max_raise_to
    if least != most:
        how_much = Phrase(
            'To how much? Type "r {least}", or any total up to {most}.',
            "До какой суммы? Введите «р {least}» или любую сумму до {most}.",
        )
        raise UsageError(how_much(least=least, most=most))
    return least or 0


def _size(text: str, view: View, line: str) -> int:
    """A raise's total for the street."""
    if _CHIPS.fullmatch(text):
        return int(re.sub("[ ,]", "", text))
    if text in ("min", "мин", "минимум"):
        return view.legal.min_raise_to or 0
    if text in ("max", "макс", "максимум"):
        return view.legal.max_raise_to or 0
    if part := _PART_OF_POT.fullmatch(text):
        if part["over"]:
            return view.pot_sized(Fraction(int(part["over"]), int(part["under"])))
        if part["percent"]:
            return view.pot_sized(_exactly(part["percent"]) / 100)
        return view.pot_sized(Fraction(1, 2) if part["half"] else _exactly(part["pots"] or "1"))
    if multiple := _MULTIPLE.fullmatch(text):
        blind = view.setup.structure.big_blind
        amount = _exactly(multiple["times"]) * (
            blind if multiple["blinds"] else view.price_to_stay or blind
        )
        if amount.denominator == 1:
            return int(amount)
    elif not re.fullmatch(_NUMBER, text):
        raise _not_understood(line)
    whole = Phrase('"{text}" is not a whole number of chips.', "«{text}» — не целое число фишек.")
    raise UsageError(whole(text=text))


def _exactly(number: str) -> Fraction:
    return Fraction(number.replace(",", "."))


def _not_understood(line: str) -> UsageError:
    unknown = Phrase(
        '"{line}" is not a move. Try f, c, r 60, pot or all in, or ? for help.',
        "«{line}» — непонятный ход. Попробуйте ф, к, р 60, банк, олл-ин или ? для справки.",
    )
    return UsageError(unknown(line=line.strip()[:40]))
