"""What an all-in is worth: the live hands' chances, and the expected payout of each pot.

Only the boards and the live hands count as known. Folded cards are as good as undealt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Final, TypeAlias, cast

from sidepot.base.checks import check_kind, is_whole, quoted
from sidepot.cards import Card, Cards, parse_cards
from sidepot.cards.card import refuse_repeats
from sidepot.errors import SetupError
from sidepot.game import events
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD
from sidepot.game.result import Pot, listed
from sidepot.game.setup import new_state
from sidepot.game.view import View
from sidepot.odds.known import Chance, Tally, chances_in, tally_known
from sidepot.rules.pots import share
from sidepot.rules.rake import take_given_rake, take_rake
from sidepot.rules.state import RIVER

Known: TypeAlias = tuple[Card, ...]

PLAIN_ALL_INS: Final = 4
"""So many before the flop take plain Python about as long as it takes to load NumPy."""

_met: Final = count()  # by this process, which loads NumPy only once


@dataclass(frozen=True, slots=True)
class ExpectedPot:
    amount: int
    """Before the rake."""
    rake: int
    eligible: tuple[int, ...]
    payouts: tuple[float, ...]
    """By seat."""


@dataclass(frozen=True, slots=True)
class ExpectedPayouts:
    """The mean of `Result.payouts` over every way in which the boards could be completed."""

    boards: tuple[tuple[Card, ...], ...]
    """As they lay when the betting ended: one for each share of a pot."""
    pots: tuple[ExpectedPot, ...]
    """The main pot first."""
    payouts: tuple[float, ...]
    """By seat, after the rake, and without an uncalled bet."""

    @property
    def board(self) -> tuple[Card, ...]:
        return self.boards[0]


def chances(hand: Hand | View, run: int = -1) -> dict[int, Chance] | None:
    """By live seat: its chances of the main pot, on the latest board or on board number `run`.

    None unless two or more hands are live and all of them are known. It never loads Numba.
    """
    check_kind(hand, Hand | View, "chances are those of a Hand or a View")
    live, boards = hand.live, hand.boards
    if not is_whole(run) or not -len(boards) <= run < len(boards):
        raise SetupError(f"run must be from 0 to {len(boards) - 1}, not {quoted(run)}")
    holes, shown = known_holes(hand, live), if_known(boards)
    if holes is None or shown is None or len(live) < 2:
        return None
    tally = tally_known(holes, shown[run], other_cards(shown, run))
    return dict(zip(live, chances_in(tally, len(live)), strict=True))


def expected_payouts(
    hand: Hand | View, *, dead: Cards = (), compiled: bool = True
) -> ExpectedPayouts | None:
    """What each seat stood to collect when the betting ended, whatever has been dealt since.

    None while there is betting to come, or when the cards of a contested pot are not known.
    `dead` names other cards that cannot come, such as folded ones.
    With `compiled=False` Numba is never loaded.
    """
    check_kind(hand, Hand | View, "payouts are those of a Hand or a View")
    if not hand.is_betting_over or not (pots := hand.pots):  # a void hand has none
        return None
    boards = if_known(boards_when_betting_ended(hand))
    seats = pots[0].eligible
    holes = known_holes(hand, seats) if len(seats) > 1 else [()]
    if holes is None or boards is None:
        return None
    gone = parse_cards(dead)
    if gone:
        refuse_repeats((*gone, *{*chain(*holes, *boards)}))
    expected = []
    for pot, rake in zip(pots, _rakes(hand, pots), strict=True):
        others = dict(zip(seats, holes, strict=True))
        playing = [others.pop(seat) for seat in pot.eligible]
        payouts = [0.0] * len(hand.setup.stacks)
        tally: Tally = {1: 1}
        for run, board in enumerate(boards):
            # R26: a board that is run again is as likely to come one way as the first was.
            if len(playing) > 1 and not (run and board == boards[0]):
                out = (*gone, *chain(*others.values()), *other_cards(boards, run))
                tally = tally_of(playing, board, out, compiled)
            amount, total = share(pot.amount - rake, len(boards), run), sum(tally.values())
            for winners, deals in tally.items():
                for place, player in enumerate(listed(winners)):
                    won = share(amount, winners.bit_count(), place)
                    payouts[pot.eligible[player]] += won * deals / total
        expected.append(ExpectedPot(pot.amount, rake, pot.eligible, tuple(payouts)))
    totals = map(sum, zip(*(pot.payouts for pot in expected), strict=True))
    return ExpectedPayouts(tuple(boards), tuple(expected), tuple(totals))


def tally_of(holes: Sequence[Known], board: Known, dead: Known, compiled: bool) -> Tally:
    if compiled and len(board) < BOARD - 1:
        from sidepot.odds.exact import tally_hands

        return tally_hands(holes, board, dead)
    if not board and next(_met) >= PLAIN_ALL_INS:
        from sidepot.odds.whole_boards import tally_boards

        return tally_boards(holes, dead)
    return tally_known(holes, board, dead)


def known_holes(hand: Hand | View, seats: Sequence[int]) -> list[Known] | None:
    dealt = hand.hole_cards
    holes = [dealt[seat] for seat in seats]
    return if_known(holes) if all(len(hole) == 2 for hole in holes) else None


def other_cards(boards: Sequence[Known], run: int) -> Known:
    """The cards that cannot come on one board because another has them."""
    return tuple({*chain(*boards)}.difference(boards[run]))


def boards_when_betting_ended(hand: Hand | View) -> list[tuple[Card | None, ...]]:
    """The boards at the last player's move. One that is to be run again is listed again."""
    side_by_side = hand.setup.boards
    boards = [*hand.boards, (), ()][:side_by_side]
    agreed = []
    for event in reversed(hand.events):
        if type(event) in events.DECISIONS:
            break
        if type(event) is events.BoardDealt and event.run < side_by_side:
            boards[event.run] = boards[event.run][: -len(event.cards)]
        elif type(event) is events.RunoutsChosen:
            agreed.append(event.runouts)
    return boards * min(agreed, default=1)


def if_known(lots: Sequence[tuple[Card | None, ...]]) -> list[Known] | None:
    return None if None in chain(*lots) else cast(list[Known], list(lots))


def _rakes(hand: Hand | View, pots: Sequence[Pot]) -> list[int]:
    """The rulebook takes the rake at the payout, so a hand in progress has to ask it."""
    setup = hand.setup
    if hand.is_over or not (setup.rules.rake_percent or setup.rake):
        return [pot.rake for pot in pots]
    state = new_state(setup)
    state.street, state.pot, state.pots = RIVER, hand.pot, len(pots)
    state.amount[: len(pots)] = [pot.amount for pot in pots]
    if setup.rake is None:
        take_rake(state)
    else:
        take_given_rake(state, setup.rake)
    return state.rake[: len(pots)]
