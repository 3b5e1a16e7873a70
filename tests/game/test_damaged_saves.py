"""Whatever a save holds, even under a right checksum, it is refused or it plays on."""

import json
from contextlib import ExitStack, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidepot import Action, Director, Hand, NoLimit, SaveError, SidepotError, Table, Tournament
from sidepot.cli.play.game import TerminalGame
from sidepot.game.save import seal
from sidepot.words import Narrator
from tests.dealing import random_hand
from tests.test_promises import FORMAT_3

ODD = [
    None,
    True,
    -1,
    0,
    1,
    7,
    99,
    10**30,
    0.5,
    1e300,
    "",
    "x",
    "As",
    "-5",
    [],
    [0],
    [[]],
    {},
    {"a": 1},
]


def saves():
    yield Hand, random_hand(Random(3), showdown="manual").to_json()
    for game in NoLimit(1, 2), Tournament([NoLimit(1, 2)] * 2, stack=50, seconds_per_level=9):
        for hands in 0, 1, 2:
            table = Table(game, seats=3, rng=Random(1))
            played = TerminalGame.begin(table, [None, "caller", "caller"], [50] * 3, 1)
            if hands:
                table.deal(now=0)
                for _ in range(hands):
                    table.act(Action.fold())
            yield Table, table.to_json()
    yield TerminalGame, played.to_json()


SAVES = list(saves())


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def resealed(value):
    if not isinstance(value, dict):
        return value
    body = {key: resealed(each) for key, each in value.items()}
    if not isinstance(body.get("format"), str):
        return body
    body.pop("checksum", None)
    return json.loads(seal(body.pop("format").removeprefix("sidepot."), body))


def play_on(table):
    for _ in range(20):
        _ = table.ledger.payments, repr(table), table.is_over, table.to_json()
        if table.in_play:
            table.view(table.to_act)
            table.act(Action.check_or_call())
        elif table.can_deal:
            table.deal(now=100)


@settings(max_examples=1500)
@given(st.integers(0, 2**32))
def test_one_wrong_value_anywhere(seed):
    rng = Random(seed)
    kind, text = rng.choice(SAVES)
    saved = json.loads(text)
    holder, key = rng.choice(list(places(saved)))
    if rng.random() < 0.1:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD)
    try:
        resumed = kind.from_json(json.dumps(resealed(saved)))
    except SaveError:
        return
    assert kind.from_json(resumed.to_json()).to_json() == resumed.to_json()
    with suppress(SidepotError):
        if kind is TerminalGame:
            resumed.seat_bots(ExitStack())
            _ = resumed.is_finished, min(resumed.buy_ins) + 1, resumed.voice("en")
        if kind is not Hand:
            play_on(resumed.table if kind is TerminalGame else resumed)


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_one_wrong_value_in_a_director(seed):
    rng, saved = Random(seed), json.loads((FORMAT_3 / "director.json").read_bytes())
    own = [(saved, key) for key in saved] + [(t, key) for t in saved["tables"] for key in t]
    own += [each for key in ("players", "unplaced", "moves") for each in places(saved[key])]
    holder, key = rng.choice(own if rng.random() < 0.6 else list(places(saved)))
    holder[key] = rng.choice(ODD)
    try:
        director = Director.from_json(json.dumps(resealed(saved)))
    except SaveError:
        return
    assert Director.from_json(director.to_json()).to_json() == director.to_json()
    with suppress(SidepotError):
        for _ in range(3):
            for table in director.tables:
                while table.in_play:
                    table.act(Action.check_or_call())
            director.deal()
            _ = director.ledger.payments, director.settled_ledger, repr(director)


@pytest.mark.parametrize("key", ["seat", "kind", "run", "names", "type"])
def test_news_with_a_wrong_value_is_refused_or_can_be_told(key):
    saved = json.loads((FORMAT_3 / "knockout.json").read_bytes())["tables"][0]["table"]
    item = next(item for item in saved["news"]["items"] if key in item)
    told = 0
    for value in item[key], *ODD:
        item[key] = value
        with suppress(SaveError):
            told += bool(Narrator().tell_all(Table.from_json(json.dumps(resealed(saved))).news()))
    assert 0 < told < len(ODD)


def test_a_save_nested_too_deeply_is_refused_at_any_depth():
    for depth in range(800, 1000):
        deep = "[" * depth + "1.0" + "]" * depth
        with pytest.raises(SaveError):
            Table.from_json(f'{{"format": "sidepot.table", "version": 1, "key": {deep}}}')


@given(st.binary() | st.text() | st.sampled_from(["[" * 100_000, "1" * 5000, '{"version": NaN}']))
def test_anything_else_is_refused(text):
    for kind in Hand, Table, Director:
        try:
            kind.from_json(text)
        except SaveError:
            continue
        raise AssertionError(text)
