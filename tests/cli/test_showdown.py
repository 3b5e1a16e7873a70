import json
from random import Random

import pytest

from sidepot import CardError, Hand, NoLimit, SetupError, settle
from tests.dealing import play_out, random_stacks

BOARD = "--board", "Kd 8c 5s 3h 2d"


def test_side_pots_folded_money_and_an_uncalled_bet(sidepot):
    run = sidepot(
        "showdown", *BOARD, "8s8d", "KsQh", "KcJh", "fold", "--paid", "20,50,100,30", "--json"
    )
    told = json.loads(run.out)
    assert [(pot["amount"], pot["winners"]) for pot in told["pots"]] == [(80, [1]), (70, [2])]
    assert (told["payouts"], told["returned"]) == ([80, 70, 50, 0], {"player": 3, "amount": 50})
    assert "queen kicker beats the jack" in told["pots"][1]["reason"]


def test_in_words_with_names_and_unquoted_cards(sidepot):
    out = sidepot("showdown", *BOARD, "Anna=8s", "8d", "Boris=ks,qh", "--paid", "20,20").out
    assert "Anna: 8♠ 8♦, three eights (8♣ 8♠ 8♦ K♦ 5♠)" in out
    assert "Anna takes 40 (+20)" in out


def test_without_amounts_there_is_one_pot(sidepot):
    out = sidepot("showdown", "--board", "AsKsQsJsTs", "2c2d", "3c3d").out
    assert "Pot: Player 1 and Player 2 split it with a royal flush" in out
    assert "takes" not in out


def test_russian_cards_are_echoed(sidepot):
    out = sidepot("showdown", *BOARD, "Т♠Дч", "T♠ Qd", "--lang", "ru").out
    assert "Прочитано: туз пик, дама червей." in out
    assert "Игрок 2: 10♠ Q♦" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*BOARD, "KdQh", "7c7d"], "Kd appears twice"),
        ([*BOARD, "KdQh", "7c7d", "--lang", "ru"], "Kd встречается дважды"),
        ([*BOARD, "ТsQh", "7c7d"], "Тs"),
        ([*BOARD, "AsAhAd", "7c7d"], "two cards"),
        ([*BOARD, "AsAh"], "2 to 10"),
        ([*BOARD, "fold", "fold"], "has not folded"),
        (["--board", "Kd8c5s", "AsAh", "7c7d"], "five board cards"),
        ([*BOARD, "AsAh", "7c7d", "--paid", "5"], "each of the 2 hands"),
        ([*BOARD, "AsAh", "7c7d", "--paid", "5,-5"], "whole numbers"),
    ],
)
def test_what_cannot_be_settled_names_the_cause(sidepot, arguments, cause):
    run = sidepot("showdown", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_settling_agrees_with_a_hand_that_was_played():
    rng = Random(1)
    for _ in range(500):
        hand = play_out(Hand(NoLimit(5, 10), random_stacks(rng, rng.randint(2, 9)), rng=rng), rng)
        held = [cards if seat in hand.live else None for seat, cards in enumerate(hand.hole_cards)]
        assert settle(hand.board, held, hand.result.paid).pots == hand.result.pots


def test_settling_checks_its_arguments():
    with pytest.raises(CardError, match="must be 5 cards"):
        settle("Kd8c5s", ["AsAh", "7c7d"])
    with pytest.raises(SetupError, match="each of 2 players"):
        settle("Kd8c5s3h2d", ["AsAh", "7c7d"], [1])


@pytest.mark.parametrize("paid", [(50, 50, 200), (30, 50, 51), (0, 0, 5)])
def test_a_folded_hand_cannot_have_paid_the_most(sidepot, paid):
    cause = (
        f"Player 3 folded after putting in {paid[2]}, but no live hand put in more than {paid[1]}"
    )
    with pytest.raises(SetupError, match=cause):
        settle("Kd8c5s3h2d", ["AsAh", "7c7d", None], paid)
    run = sidepot("showdown", *BOARD, "AsAh", "7c7d", "fold", "--paid", ",".join(map(str, paid)))
    assert (run.status, run.out) == (2, "")
    assert cause in " ".join(run.err.split())


def test_a_folded_hand_may_have_paid_as_much_as_a_live_one():
    assert settle("Kd8c5s3h2d", ["AsAh", "7c7d", None], [5, 50, 50]).stacks == (15, 90, 0)
