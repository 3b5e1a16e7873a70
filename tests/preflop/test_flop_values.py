"""The value of seeing a flop: what must hold of it, and parts of its fit worked out again."""

from itertools import combinations

import numpy as np
import pytest

from sidepot.cards import DECK, parse_cards, rank_hand
from sidepot.odds.calculator import equity
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO, COMBOS, combo_of
from sidepot.odds.ranges import Range
from sidepot.solver.preflop.flop_values import shares
from sidepot.solver.preflop.matchups import SHARES
from sidepot.solver.preflop.network import load_layers, outputs_of
from tools.flop_values import __main__ as training
from tools.flop_values import all_flops, held_out, one_flop
from tools.flop_values.cases import draw_case, stacked
from tools.flop_values.solves import draw_runouts, solve_example
from tools.flop_values.standing import Runouts

OPENER = "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,86s+,76s,65s,A8o+,KTo+,QTo+,JTo"
DEFENDER = "22-TT,A2s-AJs,K2s-KJs,Q4s+,J7s+,T7s+,96s+,85s+,75s+,64s+,54s,A7o-AQo,KTo+,QTo+,JTo"
CALLER = "22-JJ,A9s-AQs,KTs+,QTs+,JTs,T9s,AQo"
UNSEEN = 99
"""A seed that the shipped network did not learn from."""
NO_RAKE = 0, 0


def cells(hands):
    return np.bincount(CELL_OF_COMBO, Range(hands).weights()) / np.bincount(CELL_OF_COMBO)


def valued(ranges, depths, rake=NO_RAKE, limit=0):
    return shares(np.array([[cells(each) for each in ranges]]), depths, rake, limit)[0]


def means(ranges, *terms):
    """Each range's value, with its hands weighed by counting the deals that they are in."""
    rng = np.random.default_rng(1)
    combos = np.array([rng.choice(np.flatnonzero(Range(r).weights()), 60_000) for r in ranges])
    cards = np.sort(np.hstack(np.array(COMBOS)[combos]))
    dealt = np.array(CELL_OF_COMBO)[combos[:, np.diff(cards).all(axis=1)]]
    return np.take_along_axis(valued(ranges, *terms), dealt, axis=1).mean(axis=1)


def of(values, hand):
    return values[..., CELL_NAMES.index(hand)]


@pytest.mark.parametrize("hand", ["AA", "76s", "K2o"])
def test_with_nothing_to_bet_it_is_the_equity_after_the_rake(hand):
    alone = equity([hand, OPENER], exact=True).shares[0]
    assert of(valued([DEFENDER, OPENER], [0, 9]), hand)[0] == pytest.approx(alone, abs=1e-4)
    raked = valued([DEFENDER, OPENER], 0, (0.1, 0.04))
    assert of(raked, hand)[0] == pytest.approx(0.96 * alone, abs=1e-4)
    crowd = equity([hand, OPENER, CALLER], exact=False, seed=1).shares[0]
    assert of(valued([DEFENDER, OPENER, CALLER], 0), hand)[0] == pytest.approx(crowd, abs=0.025)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_the_players_share_the_pot_less_its_rake(players):
    ranges = [DEFENDER, OPENER, CALLER, DEFENDER, OPENER, DEFENDER][:players]
    assert means(ranges, 12).sum() == pytest.approx(1, abs=0.015)
    assert means(ranges, 12, (0.05, 0.03)).sum() == pytest.approx(0.97, abs=0.015)
    assert 0.8 < means(ranges, 12, (0.05, 5)).sum() < 0.935  # the later bets are raked too


@pytest.mark.parametrize("players", [2, 3])
def test_acting_later_is_worth_more(players):
    assert (np.diff(means([OPENER] * players, 15)) > 0.02).all()


def test_deep_stacks_favour_hands_that_can_make_the_nuts():
    shallow, deep = (valued([DEFENDER, OPENER], depth)[0] for depth in (2, 25))
    assert of(deep, "33") > of(shallow, "33")
    assert of(deep, "K9o") < of(shallow, "K9o")
    assert of(deep, "AA") > 1.3


def test_a_tighter_rival_and_more_rake_lower_a_value():
    wide, tight = (valued([DEFENDER, rival], 15)[0] for rival in (OPENER, "TT+,AQ+"))
    assert of(tight, "KJo") < of(wide, "KJo") - 0.1
    raked = valued([DEFENDER, OPENER], 15, (0.05, 2))[0]
    assert (raked < wide).all()


def test_fixed_limit_keeps_values_nearer_to_equity():
    plain, fixed, free = (
        valued([DEFENDER, OPENER], *terms) for terms in [(0,), (15, NO_RAKE, 0.2), (15,)]
    )
    assert (of(abs(fixed - plain), "AA") < of(abs(free - plain), "AA")).all()


@pytest.mark.parametrize("players", [2, 3, 10])
def test_any_ranges_and_stakes_have_sound_values(players):
    rng = np.random.default_rng(players)
    ranges = rng.random((150, players, 169)) * (rng.random((150, players, 169)) < 0.02)
    ranges[0] = 0
    ranges[1] *= 1e-200
    depths = rng.choice([0, 0.01, 3, 1e6], (150, players))
    rake = rng.choice([0, 0.05, 1], 150), rng.choice([0, 0.5, 1e12], 150)
    found = shares(ranges, depths, rake, rng.choice([0, 0.01, 5], 150))
    assert found.min() >= 0
    assert found.max() < 10
    together = shares(ranges, depths, NO_RAKE)
    assert together[-1:] == pytest.approx(shares(ranges[-1:], depths[-1:], NO_RAKE), abs=1e-4)


def test_it_is_near_to_full_solves_that_it_was_not_fitted_to():
    errors = held_out.errors()
    assert errors.model.mean() < 0.03
    assert errors.model.mean() < errors.equity.mean() / 3


def test_a_standing_is_what_counting_the_showdowns_gives():
    flop, rng = np.array(parse_cards("Ks9s4d")), np.random.default_rng(1)
    hands = list(combinations(parse_cards("AsAdQsJsTd9h4c"), 2))
    weights, runouts = rng.random(len(hands)), draw_runouts(flop.tolist(), rng)
    combos = np.array([combo_of(*hand) for hand in hands])
    met, beaten = Runouts(flop, runouts, combos).later(weights[:, None])[:2, 3, 0]
    counted = np.zeros(2)
    for turn, river in runouts.reshape(-1, 2):
        board = [DECK[card] for card in (*flop, turn, river)]
        ranks = [card.rank for card in board]
        chance = (4 - ranks[:3].count(ranks[3])) * (4 - ranks[:4].count(ranks[4])) / 45 / 44
        for rival, weight in zip(hands, weights, strict=True):
            if len({*board, *hands[3], *rival}) == 9:
                own, other = (rank_hand([*board, *each]) for each in (hands[3], rival))
                counted += chance * weight * np.array([1, (own > other) + (own == other) / 2])
    assert [met, beaten] == pytest.approx(counted, rel=1e-3)


def test_the_first_stage_gives_what_new_solves_do():
    layers, misses, gaps = load_layers(training.HERE / "one_flop.npz"), [], []
    for number in range(2):
        seen, targets, units = one_flop.examples_of(*solve_example(UNSEEN, number))
        misses += list((outputs_of(layers, seen.astype(np.float32))[:, 0] - targets) * units)
        gaps += list(targets * units)
    assert np.abs(misses).mean() < min(0.04, np.abs(gaps).mean() / 3)


def test_what_ships_is_the_first_stage_over_many_flops():
    rng = np.random.default_rng(UNSEEN)
    case = stacked([draw_case(rng)._replace(rake=np.array(0.0)) for _ in range(4)])
    layers, flops = load_layers(training.HERE / "one_flop.npz"), all_flops.draw_flops(rng, 3)
    [values], equities = all_flops.mean_values(layers, [case], flops, rng)
    model, plain = (shares(case.ranges, d, NO_RAKE, case.limit) for d in (case.depth[:, None], 0))
    held = case.ranges * SHARES
    miss = np.average(abs(model - plain - (values - equities)), weights=held)
    assert miss < np.average(abs(values - equities), weights=held) / 2


def test_a_fit_that_was_stopped_ends_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(all_flops, "_PAIRS", 3)

    def fit():
        training.fit(tmp_path, UNSEEN, solves=1, batches=1, steps=8, workers=1)
        with np.load(tmp_path / "flop_values.npz") as made:
            return np.concatenate([layer.ravel() for layer in made.values()])

    whole = fit()
    for file in tmp_path.glob("[!s]*"):
        file.unlink()
    monkeypatch.setattr(training, "solve_example", lambda *_: pytest.fail("solved again"))
    assert np.isfinite(whole).all()
    assert np.array_equal(fit(), whole)
