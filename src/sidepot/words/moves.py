"""Reading a move as a person types it. An amount is taken as typed, or refused."""

import re
from fractions import Fraction
from random import Random
from typing import Final, Literal, NamedTuple

from sidepot.base.checks import check_kind
from sidepot.errors import AmountError, SidepotError
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.refusals import IllegalActionError, Reason, Refusal
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.words.amounts import read_amount

Kind = Literal["fold", "check", "call", "raise", "all_in"]

MAX_MOVE: Final = 200
_WORDS: Final[dict[Kind, str]] = {
    "fold": "f|fold|ф|фолд|пас|сброс|сбросить|сбрасываю",
    "check": "x|k|check|ч|чек|пропустить",
    "call": "c|call|к|колл|кол|уравнять|уравниваю",
    "all_in": "a|all(?: ?-? ?in)?|shove|jam|о|олл ?-? ?ин|ол ?-? ?ин|ва ?-? ?банк",
    "raise": "r|b|raise|re-?raise|bet|р|б|рейз|рэйз|бет|ставка|ставлю|поставить|повысить|повышаю",
}
_COMMAND: Final = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()) + r")(?![^\W\d])"
    r" ?(?:(?:to|до|(?P<by>by|на))(?![^\W\d]) ?)?(?P<size>.*)"
)
_NUMBER: Final = r"[0-9]{1,13}(?:[.,][0-9]{1,2})?"
_POT: Final = "(?:p|pot|п|пот|пота|банк|банка)"
_PART_OF_POT: Final = re.compile(
    rf"(?:(?P<over>[0-9]{{1,2}}) ?/ ?(?P<under>[1-9][0-9]?)|(?P<percent>{_NUMBER}) ?%"
    rf"|(?P<half>half|½|пол|половина))(?: ?{_POT})?|(?P<pots>{_NUMBER})? ?{_POT}"
)
_MULTIPLE: Final = re.compile(rf"(?P<times>{_NUMBER}) ?(?:(?P<blinds>bb|бб)|x|х)")


class MoveError(SidepotError):
    """What was typed is not a move."""


class Typed(NamedTuple):
    kind: Kind
    amount: int = 0


def parse_move(text: str, view: View) -> Action:
    """The move that a person typed, such as "fold", "r 60", "р 60", "pot" or "3x".

    It is for the view's seat, or in a spectator's view for whoever is to act. A move that the
    rules do not allow raises the error that the hand itself would.
    """
    check_kind(text, str, "a move is typed as text")
    check_kind(view, View, "parse_move takes a hand.view(seat)")
    if view.phase is not Phase.BETTING:
        raise IllegalActionError(Refusal(Reason.WRONG_PHASE, view.phase, view.legal, view.seat))
    kind, amount = read_typed(text, view)
    trial = Hand.from_view(view, rng=Random(0))
    if kind == "raise":
        trial.raise_to(amount, seat=view.seat)
    else:
        moves = {"fold": trial.fold, "check": trial.check, "call": trial.check_or_call}
        moves.get(kind, trial.all_in)(seat=view.seat)
    made = [event for event in trial.events if type(event) in events.DECISIONS][-1]
    if isinstance(made, events.Raised):
        return Action.raise_to(made.to)
    return Action.fold() if kind == "fold" else Action.check_or_call()


def read_typed(line: str, view: View) -> Typed:
    if len(line) > MAX_MOVE:
        raise _not_understood(line)
    text = " ".join(line.casefold().split()).strip(" .!")
    command = _COMMAND.fullmatch(text)
    if command is None:
        return Typed("raise", _size(text, view, line))
    kind, size = next(kind for kind in _WORDS if command[kind]), command["size"]
    if kind == "raise" and size:
        if re.fullmatch(_WORDS["all_in"], size):
            return Typed("all_in")
        if command["by"] and _amount(size) is None:
            raise _not_understood(line)
        return Typed(kind, _size(size, view, line) + (view.price_to_stay if command["by"] else 0))
    if kind == "raise":
        return Typed(kind, _only_size(view))
    if kind == "call" and _amount(size) is not None:
        if _size(size, view, line) != view.legal.call:
            costs = Phrase("A call costs {call}, not {size}.")
            raise MoveError(costs(call=view.legal.call, size=size))
    elif size:
        raise _not_understood(line)
    return Typed(kind)


def _only_size(view: View) -> int:
    least, most = view.legal.min_raise_to, view.legal.max_raise_to
    if least != most:
        how_much = Phrase('To how much? Type "r {least}", or any total up to {most}.')
        raise MoveError(how_much(least=least, most=most))
    return least or 0


def _size(text: str, view: View, line: str) -> int:
    """A raise's total for the street."""
    if text in ("min", "мин", "минимум"):
        return view.legal.min_raise_to or 0
    if text in ("max", "макс", "максимум"):
        return view.legal.max_raise_to or 0
    if part := _PART_OF_POT.fullmatch(text):
        if part["over"]:
            return view.part_of_pot(Fraction(int(part["over"]), int(part["under"])))
        if part["percent"]:
            return view.part_of_pot(_exactly(part["percent"]) / 100)
        return view.part_of_pot(Fraction(1, 2) if part["half"] else _exactly(part["pots"] or "1"))
    if multiple := _MULTIPLE.fullmatch(text):
        blind = view.setup.structure.big_blind
        amount = _exactly(multiple["times"]) * (
            blind if multiple["blinds"] else view.price_to_stay or blind
        )
    elif (chips := _amount(text)) is not None:
        amount = chips
    else:
        raise _not_understood(line)
    if amount.denominator == 1:
        return int(amount)
    raise MoveError(Phrase('"{text}" is not a whole number of chips.')(text=text))


def _amount(text: str) -> Fraction | None:
    try:
        return Fraction(read_amount(text))
    except AmountError:
        return None


def _exactly(number: str) -> Fraction:
    return Fraction(number.replace(",", "."))


def _not_understood(line: str) -> MoveError:
    unknown = Phrase('"{line}" is not a move. Try f, c, r 60, pot or all in.')
    return MoveError(unknown(line=line.strip()[:40]))
