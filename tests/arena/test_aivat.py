"""`Open` and `Hidden` play alike, so between them the true win rate is 0."""

import json

import numpy as np
import pytest

from sidepot import Hand, PotLimit, parse_cards
from sidepot.arena import BotError
from sidepot.arena.aivat import draw, equities
from sidepot.cards.ranking import card_set
from sidepot.odds.combos import combo_of
from tests.arena.test_match import match


def ranges(*seats):
    weights = np.zeros((len(seats), 1326))
    for row, holdings in zip(weights, seats, strict=True):
        for cards, weight in holdings.items():
            row[combo_of(*parse_cards(cards))] = weight
    return weights


def test_deals_come_as_often_as_their_weights_say():
    # Of four pairs of holdings one clashes, and the others weigh 1, 3 and 3.
    held, _ = draw(ranges({"AsAh": 1, "KsKh": 3}, {"AsAd": 1, "2c2d": 1}), 0, 0, 70_000, 1)
    counts = np.unique(held, axis=0, return_counts=True)[1]
    assert sorted(counts) == pytest.approx([10_000, 30_000, 30_000], abs=400)


def test_equities_with_a_folded_hand():
    # Of the 42 rivers, one is the last king.
    seats = ranges({"KsKh": 1}, {"AsAh": 1}, {"Kd2c": 1})
    board, contenders = card_set(parse_cards("3c8d9h4s")), np.array([True, True, False])
    found = equities(seats, board, contenders, 100_000, 1)
    assert found == pytest.approx([1 / 42, 41 / 42, 0], abs=0.002)


@pytest.mark.parametrize(
    ("names", "terms"),
    [
        (["Open", "Hidden"], {"stacks": 40, "hands": 500}),
        (
            ["Hidden", "Open", "Open"],
            {"stacks": [9, 30, 16], "hands": 300, "structure": PotLimit(1, 2, ante=1)},
        ),
    ],
    ids=["heads-up", "two ranges and side pots"],
)
def test_it_is_unbiased_and_saves_variance(bots, names, terms):
    done = match(*(f"{bots}:{n}" for n in names), aivat=True, dealing="plain", **terms)
    for each in done.standings:
        assert abs(each.bb_per_100) < 1.5 * each.margin
        assert each.variance_saved > 0.5
    assert sum(each.bb_per_100 for each in done.standings) == pytest.approx(0, abs=1e-6)


def test_false_probabilities_do_bias_it(bots):
    """So the test above could fail."""
    liar = match(f"{bots}:Liar", f"{bots}:Hidden", aivat=True, hands=300, stacks=40).standings[0]
    assert abs(liar.bb_per_100) > 1.5 * liar.margin


def test_it_changes_no_hand_and_repeats_with_a_time_limit(bots):
    names, terms = (f"{bots}:Open", "regular"), {"hands": 10}
    done = match(*names, aivat=True, **terms)
    assert done.aivat == ("bots.py:Open",)
    assert done.standings[0].raw_bb_per_100 == match(*names, **terms).standings[0].raw_bb_per_100
    assert done == match(*names, aivat=True, time_limit=60, **terms)


@pytest.mark.parametrize(("name", "words"), [("Denier", "rule out"), ("Miscounter", "sum to 1")])
def test_probabilities_that_cannot_be_true_are_a_fault(bots, name, words):
    with pytest.raises(BotError, match=words) as caught:
        match(f"{bots}:{name}", "caller", aivat=True)
    assert Hand.from_json(caught.value.fault.save).to_act == caught.value.fault.seat


def test_the_report_says_whose_probabilities_it_had(sidepot, bots):
    flags = "caller", "--aivat", "--hands", 2
    assert "probabilities of bots.py:Open." in sidepot("arena", f"{bots}:Open", *flags).out
    assert "No bot gives its probabilities" in sidepot("arena", "caller", *flags).out
    assert json.loads(sidepot("arena", "caller", *flags, "--json").out)["aivat"] == []
