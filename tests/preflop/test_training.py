"""The data that ships, against small parts of it worked out again."""

import numpy as np
import pytest

from sidepot.bots.strong import network
from sidepot.odds.calculator import equity
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver.preflop.matchups import DATA, matchups, meetings
from sidepot.solver.preflop.network import load_layers, outputs_of
from tools import resuming
from tools.matchups import ALL_IN_RANGES, correlation
from tools.strong import __main__ as training
from tools.strong import flops, tables
from tools.strong.examples import Examples, examples

UNSEEN = 99
"""A seed that the shipped networks did not learn from."""


def test_it_is_small():
    files = *DATA.iterdir(), *network.DATA.iterdir()
    assert sum(file.stat().st_size for file in files) < 3_000_000


def test_the_tables_of_all_ins():
    stored = matchups()
    for first, second in np.random.default_rng(1).integers(169, size=(12, 2)):
        found = equity([CELL_NAMES[first], CELL_NAMES[second]], exact=True)
        assert stored.equity[first, second] == pytest.approx(found.shares[0], abs=1e-6)
        assert stored.ties[first, second] == pytest.approx(found.ties[0], abs=1e-6)
    assert meetings()[0, 0] == pytest.approx(1 / 1225)
    again = [correlation(40, hands, 1) for hands in ALL_IN_RANGES]
    assert stored.correlation[:, 40] == pytest.approx(again, abs=0.01)


def unseen(decisions, numbers, name):
    """Examples from new games, and the shipped network's likeliest output for each."""
    found = Examples(*resuming.joined(examples(decisions, UNSEEN, each) for each in numbers))
    logits = outputs_of(load_layers(network.DATA / name), found.features.astype(np.float32))
    return found, np.where(found.offered, logits, -np.inf).argmax(axis=1)


def test_the_preflop_network_plays_new_games_as_their_solutions_do():
    found, chosen = unseen(tables.decisions, range(4), "preflop.npz")
    assert found.losses[range(len(chosen)), chosen].mean(dtype=float) < 0.005  # of the pot


def test_the_postflop_network_plays_new_spots_as_their_solutions_do():
    found, chosen = unseen(flops.decisions, range(2), "postflop.npz")
    assert (chosen == found.shares.argmax(axis=1)).mean() > 0.75


def test_training_that_was_stopped_ends_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(resuming, "_STEPS_AT_ONCE", 4)

    def train():
        training.preflop(tmp_path, UNSEEN, games=2, steps=10, workers=1)
        with np.load(tmp_path / "preflop.npz") as made:
            return np.concatenate([layer.ravel() for layer in made.values()])

    whole = train()
    for name in ("preflop.npz", "*-fit-8-*", "*-fit-10-*"):
        [file] = tmp_path.glob(name)
        file.unlink()
    monkeypatch.setattr(tables, "decisions", lambda *_: pytest.fail("solved again"))
    assert np.array_equal(train(), whole)
