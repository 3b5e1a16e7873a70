"""What `strong` makes of a view: each player's range, and the play of every holding."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Final

import numpy as np

from sidepot.base.checks import check_kind
from sidepot.bots.bot import NO_DECISION, VIEW_WANTED, Holding
from sidepot.bots.strong import postflop, preflop
from sidepot.bots.strong.defence import defended
from sidepot.bots.strong.moment import Moment, Weights, action_of, moment_after, move_of, opening
from sidepot.bots.strong.story import CALL, FOLD
from sidepot.cards.card import Cards, parse_cards
from sidepot.errors import CardError, SetupError
from sidepot.game import events
from sidepot.game.action import Action
from sidepot.game.layout import BOARD_SIZES
from sidepot.game.legal import Phase, Street
from sidepot.game.view import View
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import COMBOS, combo_of
from sidepot.odds.tables import Array
from sidepot.rules.state import BETTING, PREFLOP
from sidepot.strategy.runouts import free_of

_ANY: Final = Weights(Weights.ANY)
_COMBO_OF: Final[dict[object, int]] = {
    cards: combo for combo, pair in enumerate(COMBOS) for cards in (pair, pair[::-1])
}
_STRAY: Final = 1e-3
"""The weight of a move that the bot never makes: it may be asked about another's hand."""
_UNKNOWN: Final = Phrase("this needs cards that the view does not show")


def ranges_of(view: View) -> dict[int, Array]:
    """For each seat that has not folded, the chance of each of the 1,326 holdings.

    They are in the order of `sidepot.odds.combos.COMBOS`, and follow from the board and the betting
    alone. Only a holding that shares a card with the board has no chance.
    """
    moment, free = _moment(view), free_of(view.boards)
    weights = {seat: moment.ranges[seat].of * free for seat in view.live}
    return {seat: each / each.sum() for seat, each in weights.items()}


def probabilities(view: View, holdings: Sequence[Cards]) -> dict[Action, list[float]]:
    moment, own = decision_in(view), _ANY
    for earlier, move in _steps(view)[0]:
        if earlier.state.to_act == moment.state.to_act:
            own = _own_range_after(earlier, own, move)
    return by_action(_play(moment, own), holdings)


@lru_cache(maxsize=128)
def _play(moment: Moment, own: Weights) -> dict[int, Array]:
    return defended(strategy(moment), moment, own.of)


@lru_cache(maxsize=128)
def _own_range_after(moment: Moment, own: Weights, move: int) -> Weights:
    """What the bot really holds, which is less than a rival must allow for."""
    weights = own.of * (_play(moment, own).get(move, 0) + _STRAY * likelihood(moment, move))
    return Weights(weights / weights.max())


def strategy(moment: Moment) -> dict[int, Array]:
    """By move and combo: its chance."""
    return (preflop.strategy if moment.state.street == PREFLOP else postflop.strategy)(moment)


def preflop_values(
    view: View, holdings: Sequence[Cards], also: Action | None = None
) -> dict[Action, list[float]]:
    """For the seat to act: the big blinds that each action is worth with each holding.

    A fold is worth 0. The actions are those that `strong` chooses among, and `also`.
    """
    moment = decision_in(view)
    if view.street != Street.PREFLOP:
        raise SetupError(Phrase("these values are known only before the flop"))
    chips = preflop.values(moment)
    if also is not None and (move := move_of(also)) not in chips:
        chips = chips | {move: preflop.value_of(moment, move)}
    return by_action({m: each / moment.state.big_blind for m, each in chips.items()}, holdings)


def own_holding(view: View) -> Holding:
    check_kind(view, View, VIEW_WANTED)
    if len(view.cards) != 2 or None in view.cards:
        raise SetupError(_UNKNOWN)
    return view.cards[0], view.cards[1]


def decision_in(view: View) -> Moment:
    moment = _moment(view)
    if view.phase != Phase.BETTING or moment.state.phase != BETTING:
        raise SetupError(NO_DECISION)
    if any(None in board for board in view.boards):
        raise SetupError(_UNKNOWN)
    return moment


def _moment(view: View) -> Moment:
    return _steps(view)[1]


def _steps(view: View) -> tuple[list[tuple[Moment, int]], Moment]:
    """Each move with the moment before it, and the present. Only new ones cost time."""
    check_kind(view, View, VIEW_WANTED)
    moment, steps = opening(view.setup), []
    for move in chain(*moves_by_street(view)):
        steps.append((moment := on_street(moment, view), move))
        moment = moment_after(moment, move, likelihood)
    return steps, on_street(moment, view)


def moves_by_street(view: View) -> list[list[int]]:
    """Up to the present street."""
    streets: list[list[int]] = [[]]
    for event in view.events:
        if isinstance(event, events.DECISIONS):
            streets[-1].append(FOLD if type(event) is events.Folded else getattr(event, "to", CALL))
        elif type(event) is events.BoardDealt and streets[-1]:
            streets.append([])
    return streets


def on_street(moment: Moment, view: View) -> Moment:
    """The moment with the cards of the street that it is on, or waits for, if they are out."""
    size = BOARD_SIZES[moment.street]
    if not size or moment.boards or len(view.boards[-1]) < size or moment.state.betting_over:
        return moment
    return moment.dealt(tuple(board[:size] for board in view.boards[: view.setup.boards]))


def likelihood(moment: Moment, move: int) -> Array:
    """By combo: how readily a player whom we do not know makes the move."""
    if any(None in board for board in moment.boards):
        return np.ones_like(Weights.ANY)
    if moment.state.street == PREFLOP:
        return preflop.likelihood(moment, move)
    return postflop.likelihood(moment, move)


def by_action(by_move: dict[int, Array], holdings: Sequence[Cards]) -> dict[Action, list[float]]:
    combos = list(map(_combo, holdings))
    return {action_of(move): each[combos].tolist() for move, each in by_move.items()}


def _combo(holding: Cards) -> int:
    # A whole range is asked about at each decision, and looking up is quicker than parsing.
    if type(holding) is tuple and (combo := _COMBO_OF.get(holding)) is not None:
        return combo
    cards = parse_cards(holding)
    if len(cards) != 2:
        raise CardError(f"a holding is two cards, such as 'AsKd', not {holding!r}", "count")
    return combo_of(*cards)
