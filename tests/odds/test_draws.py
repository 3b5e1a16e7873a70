from random import Random

import pytest

from sidepot import CardError
from sidepot.cards import DECK, Category, rank_hand
from sidepot.odds import Draw, Made, holding


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("QhJd", "Ks7h2d", "NOTHING"),
        ("AhJd", "Ks7h2d", "ACE_HIGH"),
        ("AhJd", "KsKh2d", "ACE_HIGH"),
        ("Ah2c", "Ks7h2d", "WEAK_PAIR"),
        ("6h6c", "Ks7h2d", "WEAK_PAIR"),
        ("Ah7c", "Ks7h2d", "SECOND_PAIR"),
        ("Ah7c", "KsKh7d", "SECOND_PAIR"),
        ("9h9c", "Ks7h2d", "UNDERPAIR"),
        ("Kh3c", "Ks7h2d", "TOP_PAIR"),
        ("Kh3c", "Ks7h7d3d", "TOP_PAIR"),  # the threes are counterfeited
        ("AhAc", "Ks7h7d", "OVERPAIR"),
        ("3h3c", "KsKh7d7c", "NOTHING"),
        ("Kh7c", "Ks7h2d", "TWO_PAIR"),
        ("Ah7c", "Ks7h7d", "TRIPS"),
        ("AhQc", "7s7h7d", "ACE_HIGH"),
        ("2h2c", "Ks7h2d", "SET"),
        ("Ah5c", "2s3h4d", "STRAIGHT"),
        ("AhAc", "5s6h7d8c9c", "NOTHING"),
        ("Th2c", "5s6h7d8c9c", "STRAIGHT"),
        ("2h2c", "Ah9h7h5h3h", "NOTHING"),
        ("4h2c", "Ah9h7h5h3h", "FLUSH"),
        ("2h2c", "7s7h7d", "FULL_HOUSE"),
        ("2h2c", "7s7h7dKcKd", "NOTHING"),
        ("AhKc", "7s7h7d7c", "ACE_HIGH"),
        ("7c2c", "7s7h7d", "FOUR_OF_A_KIND"),
        ("Ah5h", "2h3h4h", "STRAIGHT_FLUSH"),
    ],
)
def test_a_made_hand_is_what_the_hole_cards_add(hole, board, made):
    assert holding(hole, board).made is Made[made]


@pytest.mark.parametrize(
    ("hole", "board", "draws", "outs"),
    [
        ("9h8h", "Th7h2c", "FLUSH OPEN_ENDED", 15),
        ("Ah3h", "Kh7h2c", "NUT_FLUSH", 9),
        ("Qh3c", "AhKh7h", "NUT_FLUSH", 9),
        ("AcKd", "QhJs2c", "GUTSHOT OVERCARDS", 4),
        ("Ac2d", "3h4s9d", "GUTSHOT", 4),
        ("2c3d", "4h5sKd", "OPEN_ENDED", 8),
        ("KcQd", "JhTs2d", "OPEN_ENDED OVERCARDS", 8),
        ("9c7d", "Jh8s5d", "DOUBLE_GUTSHOT", 8),
        ("Kh4h", "Kd8h2c", "BACKDOOR_FLUSH", 0),
        ("Kh4h", "Kd8h2c9s", "", 0),
        ("2c2d", "6h7h8h9h", "", 0),  # the board's draws are everyone's
        ("Jc2d", "6h7s8h9s", "GUTSHOT", 4),
        ("9h8h", "Th7h6c", "FLUSH", 9),
        ("9h8h", "Th7h2c2d3s", "", 0),
    ],
)
def test_draws_have_the_outs_that_players_count(hole, board, draws, outs):
    held = holding(hole, board)
    assert list(held.draws) == [Draw[name] for name in draws.split()]
    assert len(held.outs) == outs


def test_the_outs_on_a_flop_are_the_cards_that_rank_as_a_straight_or_flush():
    rng = Random(1)
    for _ in range(400):
        cards = rng.sample(DECK, 5)
        if rank_hand(cards).category < Category.STRAIGHT:
            wanted = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
            rest = (card for card in DECK if card not in cards)
            outs = {card for card in rest if rank_hand([*cards, card]).category in wanted}
            assert set(holding(cards[:2], cards[2:]).outs) == outs


def test_a_holding_is_told_in_both_languages():
    held = holding("Kh3h", "Ks7h2h")
    assert held.describe() == "top pair and flush draw (9 outs)"
    assert held.describe("ru") == "топ-пара и флеш-дро (9 аутов)"
    assert holding("9c4d", "Ks7h2h").describe() == "no made hand"


@pytest.mark.parametrize(
    ("hole", "board"), [("AhKh", "Ah7c2d"), ("AhKh", "7c2d"), ("Ah", "7c2d3s")]
)
def test_impossible_cards_are_refused(hole, board):
    with pytest.raises(CardError):
        holding(hole, board)
