"""Sentences against what a dealer would say of the same cards."""

import re
from random import Random

import pytest

from sidepot import (
    AmountError,
    FixedLimit,
    Hand,
    IllegalActionError,
    NoLimit,
    Reason,
    Refusal,
    Rules,
    settle,
)
from sidepot.words import Narrator
from tests.dealing import act, random_hand, rigged

NAMES = ["Anna", "Boris", "Vera", "Gleb"]
EN, RU = Narrator(NAMES), Narrator(["Анна", "Борис", "Вера", "Глеб"], lang="ru")


@pytest.mark.parametrize(
    ("cards", "en", "ru"),
    [
        ("As9d7c4h2s", "ace high", "старшая карта — туз"),
        ("KsKd", "a pair of kings", "пара королей"),
        ("AsAd9c9h2s", "two pair, aces and nines", "две пары, тузы и девятки"),
        ("QsQdQc9h2s", "three queens", "тройка дам"),
        ("3s3d3c9h2s", "three threes", "три тройки"),
        ("As2d3c4h5s", "a straight to the five", "стрит до пятёрки"),
        ("As9s7s4s2s", "a flush, ace high", "флеш до туза"),
        ("KsKdKc5h5s", "a full house, kings full of fives", "фулл-хаус, три короля и две пятёрки"),
        ("QsQdQcJhJs", "a full house, queens full of jacks", "фулл-хаус, три дамы и два валета"),
        ("JsJdJcJh2s", "four jacks", "каре валетов"),
        ("9s8s7s6s5s", "a straight flush to the nine", "стрит-флеш до девятки"),
        ("AsKsQsJsTs", "a royal flush", "роял-флеш"),
    ],
)
def test_the_names_of_hands(cards, en, ru):
    assert (EN.hand_name(cards), RU.hand_name(cards)) == (en, ru)


@pytest.mark.parametrize(
    ("board", "winner", "loser", "en", "ru"),
    [
        ("Ks9s4s2d7h", "As3s", "KdKh", "a flush beats three of a kind", "флеш сильнее тройки"),
        ("Ks9d4s2d7h", "KhJc", "9cJd", "kings beat nines", "короли старше девяток"),
        ("Ks9d4s2d7h", "Kh9c", "Kd7c", "the second pair decides: nines beat sevens", "вторая пара"),
        ("KsKd9s2d7h", "Kh9c", "Kc7c", "the pair decides: nines beat sevens", "решает пара"),
        ("9s8d7c2d2h", "JhTc", "Th6c", "it beats a straight to the ten", "чем стрит до десятки"),
        (
            "As9s4s2d7h",
            "Ks3s",
            "Qs5s",
            "its second card decides: the king beats the queen",
            "вторая карта флеша",
        ),
        (
            "AsKsQs9s2d",
            "8s2h",
            "7s2c",
            "its fifth card decides: the eight beats the seven",
            "пятая карта",
        ),
        ("Ks9d4s2d7h", "AhJc", "QcJd", "the ace beats the king", "туз старше короля"),
        (
            "Ks8d5c3h2s",
            "KhQd",
            "KcJd",
            "the queen kicker beats the jack",
            "кикер: дама старше валета",
        ),
        (
            "KsAd5c3h2s",
            "KhQd",
            "KcJd",
            "the second kicker decides: the queen beats the jack",
            "второй кикер",
        ),
        (
            "KsAdQc3h2s",
            "Kh9d",
            "Kc8d",
            "the third kicker decides: the nine beats the eight",
            "третий кикер",
        ),
        (
            "AsKdJc9h2s",
            "7h3d",
            "6c3c",
            "the fourth kicker decides: the seven beats the six",
            "четвёртый",
        ),
        (
            "KsKd9c9h3s",
            "8c2d",
            "5c5d",
            "the eight kicker beats the five",
            "восьмёрка старше пятёрки",
        ),
        ("7s7d7c7h3s", "Ac2d", "KcKd", "the ace kicker beats the king", "туз старше короля"),
    ],
)
def test_what_decided_it(board, winner, loser, en, ru):
    result = settle(board, [loser, winner], [10, 10])
    assert re.match(f"Pot, 20: Boris wins with [^;]+; {en}\\. ", EN.explain(result)[0])
    assert ru in RU.explain(result)[0]


@pytest.mark.parametrize(
    ("winner", "plays"),
    [
        ("AhAc", "Both hole cards play."),
        ("Ah2c", "One hole card plays."),
        ("4h2c", "The board plays."),
    ],
)
def test_how_many_hole_cards_play(winner, plays):
    assert EN.explain(settle("KsKd9c8h7s", [winner, "3c2d"]))[0].endswith(plays)


def test_a_side_pot_names_who_has_no_part_in_it():
    result = settle("Ks8d5c3h2s", ["AsAd", "KhQd", "KcJd"], [20, 50, 50])
    assert EN.explain(result)[1] == (
        "Side pot, 60: Boris wins with a pair of kings; the queen kicker beats the jack. "
        "Both hole cards play. Anna was all-in for 20 and has no part in it."
    )
    assert RU.explain(result)[1] == (
        "Побочный банк, 60: Борис выигрывает с комбинацией «пара королей»; решает кикер: дама "
        "старше валета. Играют обе карманные карты. Анна в олл-ине на 20 и на этот банк не "
        "претендует."
    )


def test_a_split_with_odd_chips():
    result = settle("AsKdQcJhTs", [None, "2c2d", "3c3d", "4c4d"], [5, 10, 10, 10])
    assert EN.explain(result) == [
        "Pot, 35: Boris, Vera and Gleb split it with a straight to the ace; their best five are "
        "equal. The board plays. Each gets 11. The odd chips go one each to Boris and Vera, the "
        "first winners left of the button."
    ]


def test_a_win_without_a_showdown_and_the_uncalled_bet():
    hand = act(
        rigged(["AsAh", "KsKh", "QsQh"], rules=Rules(rake_percent=50, no_flop_no_drop=False)),
        "6 f f",
    )
    you = Narrator(NAMES, you=2)
    assert you.tell(hand.result.returned) == "You take back 4, which nobody called."
    assert you.explain(hand.result) == [
        "Pot, 5: you win without a showdown; everyone else folded. The rake takes 2."
    ]


def refusal_of(hand, amount):
    with pytest.raises(IllegalActionError) as refused:
        hand.raise_to(amount)
    return refused.value


def test_refusals_explain():
    error = refusal_of(act(Hand(NoLimit(50, 100), [900, 225, 900]), "c c c 100 a c"), 400)
    assert Narrator(you=0).refusal(error) == (
        "You cannot raise: the all-in of 25 more was less than a full raise of 100."
    )
    assert (
        Narrator(you=0, lang="ru")
        .refusal(error)
        .startswith("Вы не можете повысить: олл-ин добавил 25")
    )
    error = refusal_of(act(Hand(FixedLimit(1, 2), [90] * 3), "4 6 8"), 10)
    assert EN.refusal(error) == "Vera cannot raise: the betting is capped at 4 bets."


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_both_languages(reason):
    hand = Hand(NoLimit(1, 2), [9, 9])
    error = IllegalActionError(Refusal(reason, hand.phase, hand.legal, 1, 3, 5))
    assert not re.search("[а-я{]", EN.refusal(error) + str(error))
    assert not re.search("[a-z{]", RU.refusal(error))


def test_any_hand_can_be_told_in_russian():
    rng = Random(1)
    for _ in range(400):
        hand = random_hand(rng, showdown="manual")
        narrator = Narrator(lang="ru", you=rng.choice([None, 0]))
        told = [*filter(None, map(narrator.tell, hand.events)), *narrator.explain(hand.result)]
        assert all(line[0].isupper() and not re.search("[a-z{|]", line) for line in told), told


def test_dead_money_is_told_apart_from_an_all_in():
    hand = act(Hand(NoLimit(1, 2, big_blind_ante=2), [50, 12, 12, 50]), "a a c c")
    assert "Boris was all-in for 10 (and 2 of dead money) and" in EN.explain(hand.result)[1]
    hand = act(Hand(NoLimit(1, 2, ante=3), [50, 50, 3], rules=Rules(trim_antes=False)), "a c")
    assert "was all-in for 3 (all of it dead money) and" in EN.explain(hand.result)[1]


def test_a_bad_amount_is_explained_too():
    with pytest.raises(AmountError) as refused:
        Hand(NoLimit(1, 2), [9, 9]).raise_to(-5)
    assert "целое число" in RU.refusal(refused.value)
