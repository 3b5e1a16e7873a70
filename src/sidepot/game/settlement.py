"""A showdown by itself, when all that is known is the cards and what each player put in."""

from collections.abc import Iterable, Sequence
from typing import Final

from sidepot.base.checks import quoted
from sidepot.cards import Cards, format_cards, parse_cards
from sidepot.cards.card import refuse_repeats
from sidepot.cards.ranking import card_set, value_of
from sidepot.errors import CardError, SetupError
from sidepot.game.layout import BOARD_SIZES, HOLE_CARDS
from sidepot.game.result import Result, build_result
from sidepot.game.setup import make_setup, new_state
from sidepot.language.phrase import Fact, Phrase
from sidepot.rules.betting import end_betting
from sidepot.rules.chips import chips
from sidepot.rules.pots import pay_pots
from sidepot.rules.seats import most_paid, several
from sidepot.rules.structures import NoLimit

_FOLDED_TOO_MUCH: Final = Phrase(
    "Player {number} folded after putting in {paid}, but no live hand put in more than {most}. "
    "Nobody folds to a smaller bet: check that amount, and the order of the hands."
)


class FoldedTooMuchError(SetupError):
    """A hand that folded put in more than every live one. `seat` counts from 0."""

    def __init__(self, cause: Fact | str, seat: int = 0) -> None:
        super().__init__(cause)
        self.seat = seat


def settle(
    board: Cards, hands: Sequence[Cards | None], paid: Sequence[int] | None = None
) -> Result:
    """Who wins what. `hands` go clockwise from the button's left, with None for one that folded.

    A live hand that paid less than another is all-in. In the result, `stacks` is what each player
    takes from the table, a bet that nobody matched included. A folded hand that paid more than
    every live one is refused.
    """
    if not isinstance(hands, Sequence) or isinstance(hands, str):
        raise SetupError(f"hands must be a list, as ['AsKd', None], not {quoted(hands)}")
    if paid is not None and not isinstance(paid, Iterable):
        raise SetupError(f"paid must be a list, as [20, 50], not {quoted(paid)}")
    state = new_state(make_setup(NoLimit(0, 1), [1] * len(hands), "tda"))
    amounts = [0] * len(hands) if paid is None else [chips(each, "what was paid") for each in paid]
    if len(amounts) != len(hands):
        raise SetupError(f"give what each of {len(hands)} players paid, not {len(amounts)} amounts")
    common = parse_cards(board)
    hole = [() if cards is None else parse_cards(cards) for cards in hands]
    refuse_repeats(sum(hole, common))
    live = [seat for seat, cards in enumerate(hands) if cards is not None]
    if not live:
        raise SetupError("at least one hand must be live")
    sizes = BOARD_SIZES[-1:] if len(live) > 1 else BOARD_SIZES
    for cards, allowed in [(common, sizes), *((hole[seat], (HOLE_CARDS,)) for seat in live)]:
        if len(cards) not in allowed:
            text = format_cards(cards, " ")
            raise CardError(
                f"{text!r} must be {allowed[-1]} cards, not {len(cards)}", "count", text
            )
    most = max(amounts[seat] for seat in live)
    if max(amounts) > most:
        folded = amounts.index(max(amounts))
        cause = _FOLDED_TOO_MUCH(number=folded + 1, paid=amounts[folded], most=most)
        raise FoldedTooMuchError(cause, folded)

    state.chips, state.pot = amounts, sum(amounts)
    state.paid[: len(hands)] = amounts
    state.live = sum(1 << seat for seat in live)
    state.active = sum(1 << s for s in live if amounts[s] == most_paid(state, state.live))
    end_betting(state)
    if several(state.live):
        state.shown = state.live
        for seat in live:
            state.rank[seat] = value_of(card_set(common + hole[seat]))
    pay_pots(state)
    return build_result(state, amounts, hole, [common])
