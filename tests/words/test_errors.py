"""What a player can get wrong is said in Russian without a word of English."""

import re

import pytest

from sidepot import Action, FixedLimit, Hand, NoLimit, Rules, SidepotError, Table, Tournament, View
from sidepot.words import Narrator
from sidepot.words.system import cause_of

STAKES = NoLimit(1, 2)


def in_play():
    table = Table(STAKES)
    table.join("А")
    table.join("Б")
    table.deal()
    table.join("В")
    return table


def saved():
    return Hand(STAKES, [9, 9]).to_json()


@pytest.mark.parametrize(
    "slip",
    [
        lambda: NoLimit(3, 2),
        lambda: NoLimit(1, 0),
        lambda: FixedLimit(1, 2, big_bet=-1),
        lambda: Hand(STAKES, [5]),
        lambda: Hand(STAKES, [5, 0]),
        lambda: Hand(STAKES, [5] * 4, straddles={2: 2}),
        lambda: Hand(STAKES, [5, 5], board="2c3c4c"),
        lambda: Hand(STAKES, [5, 5]).raise_to(3),
        lambda: Hand(STAKES, [5, 5]).raise_to(-3),
        lambda: Hand(STAKES, [5, 5]).undo(),
        lambda: in_play().leave(9),
        lambda: in_play().leave(4),
        lambda: Table(Tournament([STAKES], stack=9, hands_per_level=1), rules=Rules(runouts=2)),
        lambda: Hand.from_json(saved()[:-9]),
        lambda: Hand.from_json(saved().replace("[9, 9]", "[9, 8]")),
        lambda: Hand.from_json(saved().replace('"version": 1', '"version": 9')),
        lambda: View.from_json(saved()),
    ],
)
def test_in_russian(slip):
    with pytest.raises(SidepotError) as raised:
        slip()
    for said in Narrator(lang="ru").refusal(raised.value), cause_of(raised.value).say("ru"):
        assert not re.search("[a-z]{3}", re.sub(r'Sidepot|"[a-z.]+"', "", said)), said


def test_a_player_who_is_not_in_the_running_hand():
    with pytest.raises(SidepotError) as raised:
        in_play().act(Action.fold(), seat=2)
    assert Narrator(lang="ru").refusal(raised.value) == "Этот игрок не участвует в текущей раздаче."
