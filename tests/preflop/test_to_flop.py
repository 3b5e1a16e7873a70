from random import Random

import pytest

from sidepot import Hand, NoLimit
from sidepot.solver import PreflopSpot, SpotError, to_flop

BLINDS = NoLimit(50, 100)


def test_the_flop_after_a_typed_line():
    start = to_flop(PreflopSpot(BLINDS, [2000, 3000, 2500]), "BTN raises to 2bb, BB calls")
    assert (start.positions, start.pot, start.stacks) == (("BB", "BTN"), 450, (2800, 2300))
    caller, raiser = start.ranges
    assert ("KsKd" in raiser, "7s2d" in raiser, "7s6s" in caller) == (True, False, True)
    assert start.is_reached
    assert start.spot("Ks9d4c").ranges == start.ranges


def test_a_recorded_hand_with_a_side_pot_and_prizes():
    hand = Hand(NoLimit(50, 100, ante=10), [2000, 2000, 2000, 310], rng=Random(0))
    hand.raise_to(500)
    hand.call()
    hand.fold()
    hand.call()
    start = to_flop(PreflopSpot.from_hand(hand, prizes=[6, 4], other_stacks=[900]))
    assert (start.seats, start.pot, start.stacks) == ((1, 2, 3), 1390, (1490, 1490, 0))
    assert (start.main_pots, start.other_stacks) == ((990,), (1940, 900))
    assert start.spot(hand.board).pot == hand.pot


def test_limpers_have_an_assumed_range():
    start = to_flop(PreflopSpot(BLINDS, [2000] * 3), "BTN limps")
    assert (start.positions, start.pot, start.is_reached) == (("BB", "BTN"), 250, False)


@pytest.mark.parametrize(
    ("line", "cause"), [("BTN raises", "no flop"), ("BTN shoves, BB calls", "are all-in")]
)
def test_a_line_without_play_on_the_flop_is_refused(line, cause):
    with pytest.raises(SpotError, match=cause):
        to_flop(PreflopSpot(BLINDS, [2000] * 3), line)
