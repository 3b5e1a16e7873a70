"""Plain dealing, the choice of dealing, long games and comparisons."""

import json
from pathlib import Path
from statistics import fmean, stdev

import pytest

from sidepot import FixedLimit
from sidepot.arena import BotError
from tests.arena.test_match import match, recorded

# Fixed-limit with deep stacks has no all-in, so the histories tell all.
LIMIT = {"structure": FixedLimit(1, 2), "rules": "acpc"}
LEARNER = f"{Path(__file__).parents[2] / 'examples' / 'learner.py'}:Learner"


def holes_of(record):
    return tuple(step.cards for step in record.steps[: len(record.names)])


def won_by(name, records):
    """In bb/100."""
    return [(each.finishing_stacks[each.names.index(name)] - 200) * 50 for each in records]


def test_plain_dealing_repeats_no_deal_and_still_shares_out_the_seats(tmp_path):
    done, records = recorded(tmp_path, "nit", "caller", seats=3, hands=90, dealing="plain")
    assert (done.dealing, len(set(map(holes_of, records)))) == ("plain", 90)
    assert sorted(each.names.index("nit") for each in records) == [0] * 30 + [1] * 30 + [2] * 30


@pytest.mark.parametrize(
    ("bots", "dealing"), [(("caller", "nit"), "plain"), (("nit", "nit"), "duplicate")]
)
def test_the_default_deals_duplicates_only_where_they_help(monkeypatch, bots, dealing):
    """A caller pays off the same aces from every seat. Among equals, the cards cancel."""
    monkeypatch.setattr("sidepot.arena.plan.BATCH_HANDS", 90)
    terms = {"seats": 6, "hands": 1800, "structure": FixedLimit(1, 2)}
    seen = []
    chosen = match(*bots, progress=seen.append, **terms)
    assert chosen == match(*bots, dealing=dealing, **terms)
    assert [(each.hands, each.dealing) for each in seen] == [
        (90 * batch, dealing) for batch in range(1, 21)
    ]


def test_a_match_too_short_for_a_trial_is_plain_unless_heads_up():
    assert match("nit", "nit", seats=3, hands=30).dealing == "plain"
    assert match("nit", "nit", hands=30).dealing == "duplicate"


@pytest.mark.parametrize(("limit", "hands"), [(None, 300), (60, 10)])
def test_a_bot_remembers_a_whole_game_and_sees_only_what_its_seat_did(bots, tmp_path, limit, hands):
    names = f"{bots}:Witness", "caller"
    terms = {"seats": 3, "hands": 2 * hands, "game_hands": hands, "time_limit": limit}
    _, records = recorded(tmp_path, *names, **terms)
    seen = list(map(json.loads, bots.with_name("seen").read_text().splitlines()))
    assert [count for count, *_ in seen] == [*range(hands)] * 2
    for (_, seat, players, stacks), record in zip(seen, records, strict=True):
        assert (tuple(players), tuple(stacks)) == (record.names, record.finishing_stacks)
        assert players[seat] == "bots.py:Witness"
    assert seen[1][2] == seen[0][2][1:] + seen[0][2][:1]  # the button moves, and nobody else


def test_a_game_is_one_sample(tmp_path):
    done, records = recorded(tmp_path, "regular", "random", hands=220, game_hands=20, **LIMIT)
    won = won_by("regular", records)
    games = [fmean(won[start : start + 20]) for start in range(0, 220, 20)]
    assert done.sets == 11
    assert done.standings[0].margin == pytest.approx(2.228 * stdev(games) / 11**0.5, rel=1e-3)


def test_duplicate_games_are_played_again_by_new_bots(bots, tmp_path):
    terms = {"hands": 80, "game_hands": 20, "dealing": "duplicate"}
    done, records = recorded(tmp_path, f"{bots}:Counter", "caller", **terms)
    assert done.sets == 2
    for first, again in zip(records[:20], records[20:40], strict=True):
        assert (holes_of(first), first.names) == (holes_of(again), again.names[::-1])


def test_a_failure_in_seeing_a_result_is_a_fault(bots):
    with pytest.raises(BotError, match="SoreLoser failed in hand 1: KeyError"):
        match(f"{bots}:SoreLoser", "caller")


def test_the_example_gains_by_what_it_learns():
    def gain(game_hands):
        return match(LEARNER, "regular", against=["nit"], hands=1200, game_hands=game_hands)

    assert gain(10).difference.interval == (0, 0)
    assert gain(200).difference.interval[0] > 5


def test_a_comparison_pairs_its_hands(tmp_path):
    terms = {"against": ["random", "raiser"], "seats": 4, "hands": 44, **LIMIT}
    done, records = recorded(tmp_path, "regular", "caller", **terms)
    firsts, seconds = records[::2], records[1::2]
    for first, second in zip(firsts, seconds, strict=True):
        assert holes_of(first) == holes_of(second)
        assert tuple(name.replace("regular", "caller") for name in first.names) == second.names
    gaps = [
        a - b for a, b in zip(won_by("regular", firsts), won_by("caller", seconds), strict=True)
    ]
    sets = [fmean(gaps[start : start + 4]) for start in range(0, 44, 4)]
    assert done.difference.bb_per_100 == pytest.approx(fmean(gaps))
    assert done.difference.margin == pytest.approx(2.228 * stdev(sets) / 11**0.5, rel=1e-3)
    assert [each.seats for each in done.standings] == [1, 1, 1, 2]
    assert done.standings[2].bb_per_100 == pytest.approx(fmean(won_by("random", records)))


def test_two_copies_of_a_bot_do_not_differ():
    done = match("random", "random", against=["random"], seats=3, hands=90, stacks=20)
    assert done.difference.interval == (0, 0)
    assert done.standings[0].margin > 0
