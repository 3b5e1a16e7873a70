"""Each habit of the rooms: the step that it allows, and a near one that it does not."""

import pytest

from sidepot import Hand, NoLimit
from sidepot.history import Record, Step
from sidepot.history.formats.positions import ROOM_RULES
from sidepot.history.records.statement import Statement
from sidepot.history.referee import habits
from sidepot.history.referee.habits import Allowance, RefusedStep
from tests.dealing import act


def refused(stacks, moves, step, *later, site="PokerStars", **said):
    """Blinds are 50/100. With three players, seat 2 is first to act."""
    hand = Hand.for_record(Hand(NoLimit(50, 100), stacks, rules=ROOM_RULES).setup)
    hand.deal_holes(["????"] * len(stacks))
    record = Record(hand.setup, (step, *later), site=site, _statement=Statement(**said))
    return RefusedStep(act(hand, moves), record, 0)


def raises(seat, to, **more):
    return Step("raise_to", seat, to, **more)


@pytest.mark.parametrize(
    ("other", "allowed"),
    [
        (300, Allowance(raises(1, 300))),
        (150, Allowance(raises(1, 200), excess=-50)),
    ],
)
def test_raise_cut_to_the_other_stack(other, allowed):
    def habit(to, trims_bets=True):
        step = raises(1, to, all_in=True)
        return habits.raise_cut_to_the_other_stack(
            refused([other, 900], "", step, trims_bets=trims_bets)
        )

    assert habit(other) == allowed
    assert habit(other + 1) is habit(other, trims_bets=False) is None


def test_all_in_call_written_as_a_raise():
    def habit(stack):
        return habits.all_in_call_written_as_a_raise(refused([900, 70, stack], "", raises(2, 90)))

    assert habit(90) == Allowance(Step("call", 2, 90))
    assert habit(91) is None


def test_raise_counted_from_a_short_blind():
    def habit(by):
        now = refused([900, 70, 900], "", raises(2, 300, by=by))
        return habits.raise_counted_from_a_short_blind(now)

    assert habit(230) == Allowance(raises(2, 300))
    assert habit(220) is None


def test_reraise_by_a_short_all_in():
    def habit(to, *later, stack=900, site="PokerStars"):
        now = refused([900, stack, 170], "170", raises(0, to), *later, site=site)
        return habits.reraise_by_a_short_all_in(now)

    assert habit(240)[:2] == (raises(0, 270), -30)
    assert "the least is 270" in habit(240).note.say("en")
    assert habit(240, Step("call", 1, 100), stack=200)[:2] == (raises(0, 270), -30)
    assert habit(239) is habit(240, site="GGPoker") is habit(240, Step("call", 1, 140)) is None


def test_full_call_of_a_short_blind():
    def habit(amount):
        now = refused([900, 70, 900], "f", Step("call", 0, amount))
        return habits.full_call_of_a_short_blind(now)

    assert habit(50) == Allowance(Step("call", 0, 20), excess=30)
    assert habit(40) is None


def test_call_of_a_blind_that_is_covered():
    def habit(amount):
        now = refused([900, 30, 900], "f", Step("call", 0, amount))
        return habits.call_of_a_blind_that_is_covered(now)

    assert habit(50) == Allowance(excess=50)
    assert habit(60) is None


def test_check_with_nobody_left_to_bet():
    def habit(seat):
        return habits.check_with_nobody_left_to_bet(
            refused([900, 300], "300 c", Step("check", seat))
        )

    assert habit(0) == Allowance()
    assert habit(1) is None


def test_raise_after_short_all_ins():
    def habit(second_stack, site="iPoker"):
        # Seat 2 makes it 300, and seat 4 calls an all-in of 400 before the second one.
        stacks = [second_stack, 2000, 2000, 400, 2000]
        now = refused(stacks, f"300 400 c {second_stack} f c", raises(4, 2000), site=site)
        return habits.raise_after_short_all_ins(now)

    assert habit(500).reopens
    assert habit(499) is habit(500, site="PokerStars") is None


def test_fold_at_the_showdown():
    now = refused([900, 300], "300 c", Step("fold", 0))
    assert habits.fold_at_the_showdown(now) is None
    for cards in ("2c7d9h", "3s", "Jd"):
        now.hand.deal_board(cards)
    assert habits.fold_at_the_showdown(now) == Allowance(Step("muck", 0))


def test_fold_of_a_player_who_has_no_turn():
    def habit(moves):
        now = refused([40, 900, 900], moves, Step("fold", 0))
        return habits.fold_of_a_player_who_has_no_turn(now)

    assert habit("c") == Allowance(forfeits=True)
    assert habit("") is None


def test_rounded_bet():
    def habit(moves, step, margin=2):
        allowed = habits.rounded_bet(refused([900, 900, 700], moves, step, margin=margin))
        return allowed and allowed.step

    assert habit("", raises(2, 698, all_in=True)) == raises(2, 700)
    assert habit("", raises(2, 199)) == raises(2, 200)
    assert habit("", Step("call", 2, 102)) == Step("call", 2, 100)
    assert habit("", raises(2, 697, all_in=True)) is None
    assert habit("", raises(2, 699, all_in=True), margin=0) is None


def test_every_habit_has_its_test():
    assert all(f"test_{habit.__name__}" in globals() for habit in habits.HABITS)
