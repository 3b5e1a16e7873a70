"""Lines of play such as "check, bet 182, call, 7h": reading, playing and writing them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Final, Literal, TypeAlias

from sidepot.base.checks import is_whole, quoted
from sidepot.cards import Card, parse_cards
from sidepot.errors import CardError
from sidepot.game.action import Action
from sidepot.language.phrase import Amount, Fact, Phrase, either
from sidepot.rules import betting
from sidepot.rules.sizes import nearest_legal, price_to_stay
from sidepot.rules.state import BETTING, DEALING, State
from sidepot.rules.streets import next_board, open_street
from sidepot.solver.errors import SpotError
from sidepot.solver.sizes import (
    SIZE,
    TYPED_CHIPS,
    Size,
    blinds_as_totals,
    naming_amounts,
    plain_chips,
    plain_numbers,
    size_of,
    whole_chips,
)
from sidepot.words.amounts import read_amounts

Step: TypeAlias = Action | Card
"""One thing that happens: a player acts, or a card is dealt."""
Move: TypeAlias = Step | Size | Literal["check", "bet"]
"""A step as it was asked for. What a size means, or the only bet, depends on the moment."""
Line: TypeAlias = str | Step | Iterable[Step | str]

FOLD: Final = Action.fold()
CHECK_OR_CALL: Final = Action.check_or_call()
MAX_TEXT: Final = 5_000

_END: Final = r"(?![^\s,;>])"
_MOVE: Final = re.compile(
    rf"(?P<fold>f|fold|ф|фолд|пас){_END}|(?P<check>x|check|ч|чек){_END}"
    rf"|(?P<call>c|call|к|колл)(?: [0-9]+(?:\.[0-9]+)?(?: chips)?)?{_END}"
    rf"|(?:(?:bet|raise|b|r|ставка|бет|рейз|р)(?: (?:to|до))? ?)?"
    rf"(?:{SIZE.pattern})(?P<of_pot>(?<=[0-9%]) ?(?:pot|банка))?{_END}"
    rf"|(?P<only>bet|raise|b|r|ставка|бет|рейз|р){_END}|(?P<other>[^\s,;>]+)"
)
_NAMED_CHIPS: Final = re.compile(rf"(?<=[^\W\d] ){TYPED_CHIPS}{_END}")
_DECIMAL_COMMA: Final = re.compile(rf"(?<=[0-9]),(?=[0-9]{{1,2}}{_END})")
_BARE_CHIPS: Final = re.compile(rf"(?<![0-9./])[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+{_END}")


def parts_of(line: Line) -> Iterable[Step | str]:
    return [line] if isinstance(line, str) or not isinstance(line, Iterable) else line


def read_line(line: Line) -> list[Move]:
    moves: list[Move] = []
    for part in parts_of(line):
        if isinstance(part, Action | Card):
            moves.append(part)
        elif isinstance(part, str) and len(part) <= MAX_TEXT:
            for found in _MOVE.finditer(_plain(part)):
                moves += _moves_of(found)
        else:
            raise _not_a_move(part)
    return moves


def line_in_chips(text: str, decimals: int, big_blind: int = 1) -> str:
    """A line whose amounts have decimals, as in "bet 2.75", with whole chips in their place."""

    def in_chips(found: re.Match[str]) -> str:
        if not found["number"] or found["percent"] or found["times"] or found["of_pot"]:
            return found[0]
        return f"bet {whole_chips(found['number'], decimals)}"

    if len(text) > MAX_TEXT:
        return text
    text = blinds_as_totals(text, decimals, big_blind)
    return _MOVE.sub(in_chips, _plain(_DECIMAL_COMMA.sub(".", text))) if decimals else text


def _plain(text: str) -> str:
    """After a word, "1,500" is one amount. Alone, it is read as any list of amounts is."""
    text = _NAMED_CHIPS.sub(lambda found: plain_chips(found[0]), plain_numbers(text))
    with naming_amounts():
        return _BARE_CHIPS.sub(
            lambda found: ",".join(map(str, read_amounts(found[0], commas_list=True))), text
        )


def _moves_of(found: re.Match[str]) -> Sequence[Move]:
    if found["other"]:
        try:
            return parse_cards(found["other"])
        except CardError:
            raise _not_a_move(found["other"]) from None
    if found["fold"] or found["call"]:
        return [FOLD if found["fold"] else CHECK_OR_CALL]
    if found["check"] or found["only"]:
        return ["check" if found["check"] else "bet"]
    # Here, unlike in a list of sizes, a whole number is chips.
    has_unit = found["percent"] or found["times"] or found["of_pot"]
    if (found["number"] or "").isdigit() and not has_unit:
        return [Action.raise_to(int(found["number"]))]
    return [size_of(found)]


def _not_a_move(given: object) -> SpotError:
    wrong = Phrase(
        "{given} is not a move: write check, call, fold, bet 180, raise 75%, all-in or a card"
    )
    return SpotError(wrong(given=quoted(given)[:60]))


def legal_action(move: Move, state: State, decimals: int = 0) -> Action:
    """The action that a move means to the seat to act, if the rules allow it."""
    if state.phase != BETTING:
        raise out_of_place(state)
    if isinstance(move, Size):
        move = Action.raise_to(nearest_legal(state, move.amount(state)))
    elif move == "bet" and state.min_raise_to == state.max_raise_to:
        move = Action.raise_to(state.min_raise_to)
    elif move == "check" and not state.call:
        move = CHECK_OR_CALL
    if isinstance(move, Action):
        if move == CHECK_OR_CALL or (move == FOLD and state.can_fold):
            return move
        is_raise = move.kind == "raise_to" and is_whole(move.amount)
        if is_raise and 0 < state.min_raise_to <= move.amount <= state.max_raise_to:
            return Action.raise_to(int(move.amount))
    actions = [FOLD, CHECK_OR_CALL] if state.call else [CHECK_OR_CALL]
    names = [action_name(action, state, decimals) for action in actions]
    if state.min_raise_to:
        span = Phrase("{least} to {most} chips")
        names.append(
            span(
                least=Amount(state.min_raise_to, decimals),
                most=Amount(state.max_raise_to, decimals),
            )
        )
    raise not_on_offer(move, state, names, decimals)


def not_on_offer(move: Move, state: State, offered: Sequence[Fact], decimals: int = 0) -> SpotError:
    name: Fact | str
    if isinstance(move, Size):
        move = Action.raise_to(move.amount(state))
    if isinstance(move, Action):
        name = action_name(move, state, decimals)
    elif isinstance(move, Card):
        name = repr(move)
    elif move == "check":
        name = Phrase("check")
    else:
        name = Phrase("a bet without a size")
    wrong = Phrase("{move} is not on offer here: the choice is {offered}")
    return SpotError(wrong(move=name, offered=either(offered)))


def out_of_place(state: State) -> SpotError:
    """For a move where no player is to act."""
    if state.phase == DEALING:
        return SpotError(Phrase("the betting round is over: a card comes next, such as 7h"))
    return SpotError(Phrase("the hand is over at this point"))


def next_card(move: Move, state: State, board: Sequence[int | None]) -> Card:
    if state.phase != DEALING or not isinstance(move, Card):
        raise out_of_place(state)
    if move in board:
        raise SpotError(Phrase("{card} is already on the board")(card=repr(move)))
    return move


def card_missing() -> SpotError:
    return SpotError(Phrase("with two boards, name a card for each, such as 7h 2c"))


def state_after(state: State, step: Step | None) -> State:
    """A copy, after a legal action or a card. None stands for any card on each board."""
    state = state.copy()
    if not isinstance(step, Action):
        while state.boards > 1 and next_board(state):
            if step is not None:
                return state
        open_street(state)
    elif step.kind == "raise_to":
        betting.raise_to(state, step.amount)
    elif step.kind == "fold":
        betting.fold(state)
    else:
        betting.check_or_call(state)
    return state


def play_line(
    line: Line, state: State, dealt: Sequence[int], decimals: int = 0
) -> tuple[tuple[Step, ...], State]:
    """The steps of a line, checked by the rules, and the state that they lead to."""
    steps: list[Step] = []
    cards = list(dealt)
    for move in read_line(line):
        if state.phase == BETTING:
            steps.append(legal_action(move, state, decimals))
        else:
            cards.append(card := next_card(move, state, cards))
            steps.append(card)
        state = state_after(state, steps[-1])
    return tuple(steps), state


def action_name(action: Action, state: State, decimals: int = 0) -> Fact:
    """Words that `read_line` reads back; with `decimals`, after `line_in_chips`."""
    if action.kind == "fold":
        return Phrase("fold")
    if action.kind == "check_or_call":
        return Phrase("call") if state.call else Phrase("check")
    bet, raised = Phrase("bet {to}"), Phrase("raise to {to}")
    return (raised if price_to_stay(state) else bet)(to=amount_text(action.amount, decimals))


def amount_text(chips: int, decimals: int) -> str:
    return format(Decimal(chips).scaleb(-decimals).normalize(), "f")


def step_names(steps: Iterable[Step], state: State, decimals: int = 0) -> list[Fact | str]:
    names: list[Fact | str] = []
    for step in steps:
        names.append(action_name(step, state, decimals) if isinstance(step, Action) else repr(step))
        state = state_after(state, step)
    return names


def percent_of_pot(action: Action, state: State) -> int:
    return round(100 * (action.amount - price_to_stay(state)) / (state.pot + state.call))
