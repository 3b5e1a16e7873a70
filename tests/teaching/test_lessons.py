from collections import Counter
from random import Random

import pytest

from sidepot import Hand, NoLimit
from sidepot.cards import Category, rank_hand
from sidepot.teaching import RANKINGS, Teacher, rules_now, turn_notes, your_hand
from sidepot.words.voice import Voice


def opening(**terms):
    view = Hand(NoLimit(1, 2), [100] * 4, **terms).view(0)
    return " ".join(map(str, rules_now(view, Voice())))


def topics_of_a_hand(teacher, seed):
    """All call to the showdown."""
    hand, told, topics = Hand(NoLimit(1, 2), [100] * 3, rng=Random(seed)), 0, []
    while True:
        topics += [lesson.topic for lesson in teacher.lessons(hand.view(0), told, Voice())]
        told = len(hand.events)
        if hand.is_over:
            return topics
        hand.check_or_call()


def holding(cards, board):
    hand = Hand(NoLimit(1, 2), [100, 100], board=board, pot=20, manual_deal=True)
    hand.deal_hole(0, cards)
    hand.deal_hole(1)
    return hand


def notes(hand, lang="en"):
    return " ".join(note.say(lang) for note in turn_notes(hand.view(0), Voice()))


def test_a_bomb_pot_has_no_blinds():
    said = opening(bomb_pot=5)
    assert "everyone puts in 5" in said
    assert "small blind" not in said
    assert "Player 1 speaks first: after the flop" in said


@pytest.mark.parametrize(("stack", "moves"), [(100, "raise or fold"), (60, "fold")])
def test_a_raise_is_offered_only_where_there_is_one(stack, moves):
    hand = Hand(NoLimit(1, 2), [stack, 100, 100])
    hand.raise_to(60)
    assert f"You may also {moves}." in " ".join(map(str, rules_now(hand.view(0), Voice())))


def test_a_straddle_moves_the_first_word():
    said = opening(straddles=1)
    assert "of 4, takes the big blind's place: Player 3 speaks last" in said
    assert "Player 4 speaks first: the straddle counts as a bet" in said


def test_the_first_hand_is_told_in_the_order_of_the_rules():
    assert " ".join(topics_of_a_hand(Teacher(), 1)) == (
        "aim button blinds hole-cards first-after-blinds call raise flop first-after-flop check "
        "turn river showdown rankings next-hand"
    )


def test_lessons_fade():
    teacher = Teacher()
    hands = [topics_of_a_hand(teacher, seed) for seed in range(15)]
    times = Counter(topic for topics in hands for topic in topics)
    assert (times["raise"], times["flop"]) == (2, 1)
    assert not any(hands[2:])


def test_the_rankings_have_every_kind_from_the_best_down():
    assert [rank_hand(cards).category for _, cards in RANKINGS] == sorted(Category, reverse=True)


@pytest.mark.parametrize(
    ("cards", "board", "name"),
    [
        ("JsTs", "9h8d2c", "an open-ended straight draw"),
        ("KsQs", "Kh8s2s", "a pair of kings (top pair) and a flush draw"),
        ("AsKd", "QhJd2c", "ace high and a gutshot"),
        ("JsTs", "9h8d2c3c3d", "a pair of threes"),
        ("5s4d", "KhKd9c4c", "two pair, kings and fours"),
    ],
)
def test_a_hand_is_named_with_its_draws(cards, board, name):
    assert str(your_hand(holding(cards, board).view(0))).endswith(f": {name}.")


def test_outs_come_with_their_chance():
    # 8/47, and 1 - 39/47 * 38/46; then 9/46.
    assert "17% on the turn, 31% by the river" in notes(holding("JsTs", "9h8d2c"))
    assert "9 cards (outs)" in notes(holding("As4s", "Ks9s7dQc"))
    assert "20% на ривере" in notes(holding("As4s", "Ks9s7dQc"), "ru")


def test_a_hand_that_is_only_the_boards_gets_a_warning():
    assert "the board alone makes a pair" in notes(holding("As4d", "KsKh7d"))
    assert "you can only tie" in notes(holding("2s2d", "9sTh8dJc7c"))
    assert "one of your two pairs is on the board" in notes(holding("7s4d", "KsKh7d"))
    assert notes(holding("Kd4d", "KsKh7c")) == ""


def test_pot_odds_say_what_the_percentage_is_for():
    hand = holding("Kd4d", "KsKh7c")
    hand.check()
    hand.raise_to(10)
    assert "you pay 10 to play for 40, so a call must win 25% of the time" in notes(hand)
