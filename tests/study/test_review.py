import json
from pathlib import Path
from random import Random

import pytest

from sidepot import Action, Hand, IllegalActionError, NoLimit, SetupError
from sidepot.study import judge, review
from sidepot.study.reviews import many
from tests.dealing import act, check_down, move_at_random, rare_terms, rigged

SIX = ["AsAh", "KsKh", "QsQh", "JsJh", "TsTh", "9s9h"]
TO_THE_RIVER = "5 c c c c c"
"""Heads-up. The pot is then 10, and the big blind speaks first."""


def last(hand, seat, **terms):
    return review(hand, seat, **terms).decisions[-1]


def judgements(hand, seat):
    found = [each.as_dict() for each in review(hand, seat).decisions]
    return [(each["options"], each["ranges"], each["text"]["reason"]) for each in found]


def test_hidden_cards_and_cards_to_come_change_no_judgement():
    def played(theirs, river):
        return check_down(act(rigged(["Kh9h", theirs], f"Ks7h2h 3c {river}"), "5 c c 4 c c 14 c"))

    one, other, later = played("AsAd", "Qd"), played("6c5c", "Qd"), played("6c5c", "4h")
    assert judgements(one, 0) == judgements(other, 0)
    assert judgements(one, 0)[:-1] == judgements(later, 0)[:-1]
    assert judgements(one, 0)[-1] != judgements(later, 0)[-1]
    assert [last(each, 0).facts.shown_equity for each in (one, other)] == [0, 1]


def test_a_short_stack_is_told_what_it_cannot_win():
    hand = Hand(NoLimit(1, 2), [30, 200], rng=Random(1))
    hand.all_in()
    hand.fold()
    told = last(hand, 0).as_dict()["text"]["facts"]
    assert told[0].startswith("The pot is 32. A call costs 28")
    assert told[1] == "The pot leaves out 170 in bets that this stack cannot match."


def test_the_facts_of_a_call():
    hand = check_down(act(rigged(["Qh9h", "AsKd"], "Ks7h2h 3c 4d"), "5 c c c c 5 c"))
    facts = review(hand, 0).decisions[3].facts
    assert (facts.pot, facts.price, facts.needed, facts.kind) == (15, 5, 0.25, "facing_bet")
    assert len(facts.holdings[0].outs) == 9
    assert facts.shown_equity == pytest.approx(9 / 44)


@pytest.mark.parametrize(
    ("holes", "board", "moves", "seat", "least"),
    [
        (["AhKh", "7c7d"], "Qh7h2s 3c 4h", f"{TO_THE_RIVER} c 10 f", 0, 5),
        (["6c5d", "7c7d"], "AsKhQd Jc 2s", f"{TO_THE_RIVER} c a c", 0, 30),
        (["7s7h", "AsKd"], "7dKs2c 3h 9d", "5 c c 8 f", 0, 5),
        (SIX, "", "6 f f f f", 0, 4),
        (["7c2d", *SIX[1:]], "3h8dJc 4c 9d", "a f f f c f", 0, 30),
    ],
    ids=["folds nuts", "calls with air", "folds a set", "folds aces", "calls 72"],
)
def test_planted_blunders_are_flagged(holes, board, moves, seat, least):
    decision = last(act(rigged(holes, board), moves), seat)
    assert decision.verdict == "blunder"
    assert decision.loss_bb > least


def test_a_shove_of_seven_deuce_over_limpers_is_a_blunder():
    """Five rivals call one time in five with TT+ and AK, and it then has 22% of 204 big blinds.

    That is worth 0.8 * 5.5 + 0.2 * (45 - 99.5), or -6.5, and a blunder costs 4.
    """
    hand = act(rigged(["7c2d", *SIX[1:]], "3h8dJc 4c 9d"), "c c c c a f f f f f")
    assert last(hand, 0).verdict == "blunder"


def test_sound_play_costs_nothing():
    hand = act(rigged(["7c2d", "KsKh", "AsAh", "8d3c", "9c4d", "Jc2s"]), "5 f f f f 20 48 a c")
    assert {decision.verdict for decision in review(hand).decisions} <= {"best", "good"}


def test_a_bluff_catcher_is_priced_by_the_ranges_given():
    """Facing a bet of the pot, 10, a call wins 20 against a bluff, and otherwise loses 10."""
    hand = act(rigged(["KcQc", "AsAh"], "Ks7h2d 3c 9d"), f"{TO_THE_RIVER} c 10 c")
    beaten = last(hand, 0, ranges={0: "KcQc", 1: "AA"})
    assert (beaten.loss_bb, beaten.judgement.equity) == pytest.approx((5, 0), abs=0.01)
    even = last(hand, 0, ranges={0: "KcQc", 1: "AsAh,6s5s:0.5"})
    assert even.judgement.equity == pytest.approx(1 / 3, abs=0.001)
    assert even.loss_bb == 0
    with pytest.raises(SetupError, match="leave no hand"):
        review(hand, 0, ranges={1: "KcQc"})


def test_prizes_turn_a_call_into_a_fold():
    hand = rigged(["3c2d", "AsQd", "7c2h"], "4h8dJc 5s Kd", [3000, 1000, 100], NoLimit(50, 100))
    act(hand, "f a c")
    by_chips, by_prizes = last(hand, 1), last(hand, 1, prizes=[50, 50])
    assert (by_chips.verdict, by_prizes.judgement.best.action) == ("best", Action.fold())
    assert by_prizes.loss_bb > 0


def test_it_says_what_it_rests_on_and_judges_nothing_without_ground():
    hand = check_down(act(rigged(SIX[:3], "7d5c2c 3h 8d"), "c c c c c c 4 f c"))
    found = [decision.judgement for decision in review(hand, 2).decisions]
    assert [each.basis for each in found] == ["preflop", "solved", "solved", "solved"]
    assert [each.ground for each in found] == ["preflop", "three_way", "heads_up", "heads_up"]
    unseen = Hand(NoLimit(1, 2), [200, 200], manual_deal=True)
    for seat in range(2):
        unseen.deal_hole(seat, "????")
    decision = last(act(unseen, "f"), 1)
    assert (decision.loss_bb, decision.verdict, decision.facts.price) == (None, None, 1)
    assert decision.reason() == "There is no judgement: the player's cards are not known."


@pytest.mark.filterwarnings("error")
def test_any_hand_can_be_reviewed_in_both_languages():
    rng = Random(4)
    for _ in range(12):
        hand = Hand(**rare_terms(rng), rng=rng)
        while not hand.is_over:
            move_at_random(hand, rng)
        for decision in review(hand).decisions:
            json.dumps(decision.as_dict(None), allow_nan=False)
            if decision.judgement is None:
                assert hand.setup.boards > 1
                continue
            options = decision.judgement.options
            assert sum(option.frequency for option in options) == pytest.approx(1, abs=1e-3)
            assert 0 <= decision.loss_bb <= sum(hand.setup.stacks)
            for option in options:
                Hand.from_view(decision.view).act(option.action)


def test_only_a_legal_move_of_the_seat_to_act_is_judged():
    hand = rigged(SIX)
    assert judge(hand.view(2)).judgement.best.action.kind == "raise_to"
    with pytest.raises(SetupError, match="not this player's turn"):
        judge(hand.view(0))
    with pytest.raises(IllegalActionError):
        judge(hand.view(2), Action.raise_to(3))


@pytest.mark.parametrize("name", ["ranges", "prizes", "rival", "other_stacks"])
@pytest.mark.parametrize("bad", [5, "x", [None], [float("nan")], {9: "AA"}, {0: {"x": "AA"}}])
def test_what_cannot_be_assumed_is_refused(name, bad):
    with pytest.raises(SetupError):
        judge(rigged(SIX).view(2), **{name: bad})


def test_the_command_keeps_its_work(sidepot, year, monkeypatch):
    flags = "review", year, "--player", "Anna", "--workers", 1
    first = sidepot(*flags, "--json")
    hands = [json.loads(line) for line in first.out.splitlines()]
    assert [hand["hand"] for hand in hands] == [str(id) for id in range(101, 107)]
    [fold] = hands[3]["decisions"]
    wanted = {
        "street": "preflop",
        "played": "fold",
        "best": "fold",
        "loss_bb": 0,
        "verdict": "best",
    }
    assert wanted.items() <= fold.items()
    monkeypatch.setattr(many, "review_job", None)
    assert sidepot(*flags, "--json") == first
    assert "Префлоп" in sidepot(*flags, "--lang", "ru").out
    assert sidepot(*flags, "--range", "Nobody=AA").status == 2


def test_a_review_ends_at_a_raise_that_only_the_room_allows(sidepot):
    faults = Path(__file__).parents[1] / "history" / "data" / "faults"
    run = sidepot("review", faults / "ipoker-two-short-all-ins-reopen.xml", "--json", "--workers=1")
    assert (run.status, run.err) == (0, "")
    assert "decisions" in json.loads(run.out)
