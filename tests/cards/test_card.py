import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidepot import Card, CardError, format_cards, parse_cards
from sidepot.cards import DECK
from sidepot.cards.deck import shuffle


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("AsKd", "AsKd"),
        ("as kd", "AsKd"),
        ("AS,KD", "AsKd"),
        ("10h9H", "Th9h"),
        ("A♠ K♦", "AsKd"),
        ("A♠\ufe0fK♥\ufe0f", "AsKh"),
        ("[As Kd]", "AsKd"),
        ("Т♠", "As"),
        ("T♠", "Ts"),
        ("Дч 10б", "QhTd"),
        ("тт кп вк", "AcKsJc"),
        (" As\u00a0Kd\n", "AsKd"),
        (["As", 0, Card("Kd")], "As2cKd"),
    ],
)
def test_cards_as_people_type_them(typed, read):
    assert format_cards(parse_cards(typed)) == read


@pytest.mark.parametrize(
    ("typed", "fault", "named"),
    [
        ("As as", "repeated", "As"),
        ("Т♠ A♠", "repeated", "As"),
        ("Тs", "mixed_alphabets", "Тs"),
        ("Kп", "mixed_alphabets", "Kп"),
        ("AsK", "unreadable", "K"),
        ("1s", "unreadable", "1s"),
        ("AK", "unreadable", "AK"),
        ("As??", "unknown", "??"),
        ([52], "unreadable", "52"),
        ([True], "unreadable", "True"),
        ([1.0], "unreadable", "1.0"),
        (7, "unreadable", "7"),
    ],
)
def test_a_refusal_names_the_card(typed, fault, named):
    with pytest.raises(CardError) as refused:
        parse_cards(typed)
    assert (refused.value.fault, refused.value.text) == (fault, named)
    assert named in str(refused.value)


@given(st.text("AaKTТт10239sdhчп♠\ufe0f ,[]?İ\0"))
def test_any_text_gives_distinct_cards_or_a_card_error(text):
    try:
        cards = parse_cards(text)
    except CardError:
        return
    assert len(set(cards)) == len(cards)
    assert parse_cards(format_cards(cards)) == cards


def test_a_card_is_a_number_with_a_name():
    card = Card("Td")
    assert (int(card), card.rank, card.suit, str(card), f"{card}") == (33, 10, 1, "Td", "Td")
    assert pickle.loads(pickle.dumps(card)) is card
    assert Card("2c")


def test_the_shuffle_favours_no_card_in_any_place():
    rng, deals, places = Random(3), 10_400, 20
    counts = Counter(pair for _ in range(deals) for pair in enumerate(shuffle(places, rng)))
    expected = deals / 52
    chi_square = (
        sum((counts[p, card] - expected) ** 2 for p in range(places) for card in DECK) / expected
    )
    # 1,020 degrees of freedom, so the deviation is 45.
    assert abs(chi_square - 51 * places) < 4 * 45


def test_endless_text_is_refused_unread():
    assert len(parse_cards("As".ljust(10_000))) == 1
    with pytest.raises(CardError, match="at most 10,000 characters"):
        parse_cards("As".ljust(10_001))
