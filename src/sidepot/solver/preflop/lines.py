"""Lines before the flop, such as "UTG raises to 2.2bb, BTN calls": reading and writing them.

A seat that a line leaves out folds, or checks where that is free.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Final, Protocol, TypeAlias

from sidepot.base.checks import quoted
from sidepot.game.action import Action
from sidepot.game.setup import Setup
from sidepot.language.phrase import Fact, Formatted, Phrase, in_a_row
from sidepot.rules.sizes import nearest_legal, pot_sized, price_to_stay, times_the_bet
from sidepot.rules.state import BETTING, NOBODY_TO_RAISE, TOO_FEW_CHIPS, State
from sidepot.solver.errors import SpotError
from sidepot.solver.lines import CHECK_OR_CALL, FOLD, MAX_TEXT, parts_of, state_after
from sidepot.solver.sizes import naming_amounts
from sidepot.solver.stacks import is_all_in, most_in_play
from sidepot.words.amounts import read_amount
from sidepot.words.positions import POSITION, position_names, seat_named

PreflopLine: TypeAlias = str | Action | Iterable[Action | str]


class LineContext(Protocol):
    """What a line is read against."""

    @property
    def setup(self) -> Setup: ...

    def state(self) -> State:
        """At the first decision."""

    def offered(self, line: Sequence[Action]) -> Sequence[Action]:
        """The tree's actions after a line."""


_RU: Final = "(?:ит|ует|ирует)?"
_ALL_IN: Final = (
    rf"(?:(?:goes|is|moves|идет) )?(?:all[- ]?in|олл?[- ]?ин|ва[- ]?банк)|shoves?|jams?"
    rf"|push(?:es)?|rai|пуш{_RU}|выставляется"
)
_VERBS: Final = {
    "all_in": _ALL_IN,
    "fold": f"fold(?:s|ed)?|f|фолд{_RU}|пас{_RU}|сбрасывает(?: карты)?|ф",
    "check": "checks?|x|(?:делает )?чек|чекает|ч",
    "limp": f"(?:over-?|open[- ])?limps?|completes?|лимп{_RU}|входит лимпом|доставляет",
    "call": f"(?:cold[- ]?)?calls?|flats?|defends?|c|колл?{_RU}|уравнивает|к",
    "least": f"min[- ]?raises?|мин-?рейз{_RU}",
    "opens": f"open[- ]raises?|opens?|isolates?|isos?|открывает(?:ся)?|опен(?:-?рейз)?{_RU}",
    "again": f"re-?raises?|squeezes?|ререйз{_RU}|сквиз{_RU}",
    "nth_bet": f"(?:[2-9]|three|four|five|три)[- ]?(?:bets?|бет{_RU})",
    "raises": f"raises?|bets?|r|р[еэ]йз{_RU}|повышает|р",
}
_NUMERALS: Final = {"three": 3, "four": 4, "five": 5, "три": 3}
_END: Final = r"(?![^\W\d])"
_ANY_VERB: Final = f"(?:{'|'.join(_VERBS.values())}){_END}"
_SIZE: Final = (
    rf"(?P<everything>{_ALL_IN})|(?P<pot>pot|банк)"
    r"|(?P<number>[$€£₽]?(?:[0-9]|\.[0-9])(?:[.,]?[0-9]| [0-9]{3}(?![0-9]))*+[kк]?)"
    # In "BTN raises 3 BB calls", BB is a seat.
    rf"(?:(?P<blinds>bb|бб| (?:bb|бб)(?!:? {_ANY_VERB}))| ?(?P<times>[xх×])"
    r"| ?(?P<percent>%)(?: pot| банка)?| ?(?P<chips>chips?|фиш\w*))?"
)
_STEP: Final = re.compile(
    rf"(?:(?:(?:fold(?:s|ed)? to|фолд до) )?(?P<position>{POSITION})(?![\w+]):? ?)?"
    rf"(?:(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _VERBS.items())}){_END} ?)?"
    rf"(?:(?:to |до )?(?!{_VERBS['nth_bet']})(?P<size>{_SIZE})(?!\w))?"
)
_BETWEEN: Final = re.compile(r"(?:[ ,;>→–—-]|\.(?![0-9])|(?:and|then|и) )*")


def read_line(
    line: PreflopLine, table: LineContext, before: Sequence[Action] = (), *, unit: int = 1
) -> tuple[Action, ...]:
    """Every seat's actions that follow those `before`, checked by the rules.

    A size that names no unit is so many times `unit` chips.
    """
    reader = _Reader(table, before, unit)
    for part in parts_of(line):
        if isinstance(part, Action):
            reader.play(part)
        elif isinstance(part, str) and len(part) <= MAX_TEXT:
            for step in _steps(part):
                reader.read(step)
        else:
            raise _not_a_move(part)
    return tuple(reader.line[len(before) :])


def check_words(text: str) -> None:
    """Refuse what is no line at any table."""
    list(_steps(text))


def state_at(line: Iterable[Action], table: LineContext) -> State:
    state = table.state()
    for action in line:
        state = state_after(state, action)
    return state


def to_the_end(line: Sequence[Action], table: LineContext) -> tuple[Action, ...]:
    """The line, after which those still to act stay out."""
    reader = _Reader(table, line, 1)
    while reader.state.phase == BETTING:
        reader.leave_out()
    return tuple(reader.line)


def _steps(text: str) -> Iterator[re.Match[str]]:
    plain = " ".join(text.casefold().replace("ё", "е").split())
    at = 0
    while (between := _BETWEEN.match(plain, at)) and (at := between.end()) < len(plain):
        step = _STEP.match(plain, at)
        if not step or step.end() == at:
            raise _not_a_move(re.split("[,;]", plain[at:])[0].strip())
        yield step
        at = step.end()


def round_is_over() -> SpotError:
    return SpotError(Phrase("the betting before the flop is over at this point"))


def _not_a_move(given: object) -> SpotError:
    wrong = Phrase(
        '{given} is not a move before the flop: write a line such as "UTG raises to 2.2bb, '
        'CO calls, BB shoves"'
    )
    return SpotError(wrong(given=quoted(given)[:60]))


class _Reader:
    def __init__(self, table: LineContext, before: Sequence[Action], unit: int) -> None:
        self.table, self.unit = table, unit
        self.line, self.state = list(before), state_at(before, table)
        self.names = position_names(table.setup)

    def read(self, step: re.Match[str]) -> None:
        if step["position"]:
            self._go_to(seat_named(step["position"], self.table.setup))
        verb = next((name for name in _VERBS if step[name]), None)
        if verb or step["size"]:
            self._check_round_is_open()
            self._check_verb(verb, step)
            self.play(self._action(verb, step))

    def play(self, action: Action) -> None:
        self._check_round_is_open()
        state = self.state
        is_raise = action.kind == "raise_to" and type(action.amount) is int
        if is_raise and not 0 < state.min_raise_to <= action.amount <= state.max_raise_to:
            raise self._no_such_raise(action.amount)
        if not is_raise and action not in (FOLD, CHECK_OR_CALL):
            raise _not_a_move(action)
        if action == FOLD and not state.can_fold:
            raise self._cannot(Phrase("{seat} cannot fold where a check is free"))
        self.line.append(action)
        self.state = state_after(state, action)

    def leave_out(self) -> None:
        self.play(FOLD if self.state.call else CHECK_OR_CALL)

    def _go_to(self, seat: int) -> None:
        self._check_round_is_open()
        if not self.state.live >> seat & 1:
            why = Phrase("{seat} has folded by then: name the seats in the order of play")
        elif not self.state.active >> seat & 1:
            why = Phrase("{seat} is all-in by then")
        else:
            while self.state.phase == BETTING and self.state.to_act != seat:
                self.leave_out()
            if self.state.phase == BETTING:
                return
            why = Phrase("the betting ends before the turn comes to {seat}")
        raise SpotError(why(seat=self.names[seat]))

    def _check_round_is_open(self) -> None:
        if self.state.phase != BETTING:
            raise round_is_over()

    def _check_verb(self, verb: str | None, step: re.Match[str]) -> None:
        """A word such as "3-bets" that does not fit shows that the line misses a move."""
        raises = sum(action.kind == "raise_to" for action in self.line)
        if verb == "nth_bet":
            word = re.split("[- bб]", step[verb])[0]
            fits = raises + 2 == (_NUMERALS.get(word) or int(word))
        else:
            fits = not raises if verb in ("limp", "opens") else verb != "again" or raises > 0
        if not fits:
            unfit = Phrase('"{words}" does not fit after {n} {n:raise|raises}')
            raise SpotError(unfit(words=step[0].strip(), n=raises))
        if verb == "check" and self.state.call:
            raise self._cannot(Phrase("{seat} faces a bet, and cannot check"))

    def _action(self, verb: str | None, step: re.Match[str]) -> Action:
        if verb in ("fold", "check", "limp", "call", "least") and step["size"]:
            if verb != "call" or not step["everything"]:
                raise _not_a_move(step[0].strip())
        elif step["number"]:
            return Action.raise_to(self._amount(step))
        if verb in ("fold", "check", "limp", "call"):
            return FOLD if verb == "fold" else CHECK_OR_CALL
        if step["pot"]:
            return Action.raise_to(nearest_legal(self.state, pot_sized(self.state, 1)))
        if verb == "all_in" or step["everything"]:
            return self._all_in()
        if verb == "least" or not self.state.min_raise_to:
            return Action.raise_to(self.state.min_raise_to)
        if self.state.min_raise_to == self.state.max_raise_to:
            return Action.raise_to(self.state.max_raise_to)
        if amounts := self._offered():
            return Action.raise_to(amounts[0])
        raise self._cannot(Phrase("the tree has no raise for {seat} here: give its size"))

    def _offered(self) -> list[int]:
        return sorted(action.amount for action in self.table.offered(self.line) if action.amount)

    def _all_in(self) -> Action:
        state = self.state
        if not state.min_raise_to and state.raise_bar in (TOO_FEW_CHIPS, NOBODY_TO_RAISE):
            return CHECK_OR_CALL
        # The tree may stop at the most that anyone can call.
        amounts = [each for each in self._offered() if each >= most_in_play(state)]
        return Action.raise_to(amounts[-1] if amounts else state.chips[state.to_act] - state.floor)

    def _amount(self, step: re.Match[str]) -> int:
        state, blind = self.state, self.state.big_blind
        with naming_amounts():
            number = Fraction(read_amount(step["number"]))
        if step["percent"]:
            return nearest_legal(state, pot_sized(state, float(number) / 100))
        if step["times"]:
            return min(times_the_bet(price_to_stay(state), float(number)), state.max_raise_to)
        unit = blind if step["blinds"] else 1 if step["chips"] else self.unit
        amount = round(number * unit)
        if unit != blind and amount != number * unit:
            whole = Phrase(
                '"{size}" is not a whole number of chips: for big blinds, write {size}bb'
            )
            raise SpotError(whole(size=step["number"]))
        # Sizes are shown rounded, and must be read back as they were shown.
        offered = [*self._offered(), state.max_raise_to, state.min_raise_to] * (unit == blind)
        shown = [each for each in offered if round(each / blind, 2) == float(number)]
        return shown[0] if shown and amount not in offered else amount

    def _no_such_raise(self, amount: int) -> SpotError:
        state = self.state
        if not state.min_raise_to:
            return self._cannot(Phrase("{seat} cannot raise here"))
        least, most = (in_blinds(each, state) for each in (state.min_raise_to, state.max_raise_to))
        span = Phrase("between {least} and {most}")(least=least, most=most)
        wrong = Phrase("{seat} cannot raise to {given}: the total must be {allowed}")
        return self._cannot(
            wrong,
            given=in_blinds(amount, state) if abs(amount) < 10**30 else quoted(amount)[:30],
            allowed=least if state.min_raise_to == state.max_raise_to else span,
        )

    def _cannot(self, why: Phrase, **facts: object) -> SpotError:
        return SpotError(why(seat=self.names[self.state.to_act], **facts))


def in_blinds(chips: float, state: State, decimals: int = 2) -> Fact:
    return Phrase("{n}bb")(n=Formatted(round(chips / state.big_blind, decimals), ".15g"))


def action_name(action: Action, state: State) -> Fact:
    """Words that `read_line` reads back."""
    if action.kind == "fold":
        return Phrase("fold")
    if action.kind == "check_or_call":
        return Phrase("call") if state.call else Phrase("check")
    if is_all_in(action, state):
        return Phrase("all-in")
    return Phrase("raise to {to}")(to=in_blinds(action.amount, state))


def line_text(line: Sequence[Action], table: LineContext) -> Fact:
    """Words that `read_line` reads back. A seat that folds at once is named only at the end."""
    names, state = position_names(table.setup), table.state()
    steps: list[Fact] = []
    entered: set[int] = set()
    is_raised = False
    for place, action in enumerate(line, 1):
        seat = state.to_act
        if action != FOLD or seat in entered or not state.call or place == len(line):
            entered.add(seat)
            said = _verb(action, state, is_raised)
            steps.append(said(seat=names[seat], to=in_blinds(action.amount, state)))
        is_raised |= action.kind == "raise_to"
        state = state_after(state, action)
    return in_a_row(steps, ", ")


def _verb(action: Action, state: State, is_raised: bool) -> Phrase:
    if action.kind == "fold":
        return Phrase("{seat} folds")
    if action.kind == "raise_to":
        if is_all_in(action, state):
            return Phrase("{seat} goes all-in to {to}")
        return Phrase("{seat} raises to {to}")
    if not state.call:
        return Phrase("{seat} checks")
    return Phrase("{seat} calls") if is_raised else Phrase("{seat} limps")
