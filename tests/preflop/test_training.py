"""The data that ships, against small parts of it worked out again."""

import numpy as np
import pytest

from sidepot.bots.strong import network
from sidepot.bots.strong.network import predict, softmax
from sidepot.odds.calculator import equity
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver.preflop.matchups import DATA, SHARES, matchups, meetings
from sidepot.solver.preflop.network import load_layers, outputs_of
from tools import resuming
from tools.matchups import ALL_IN_RANGES, correlation
from tools.strong import __main__ as training
from tools.strong import games, spots

UNSEEN = 99
"""A seed that the shipped networks did not learn from."""


def test_it_is_small():
    files = *DATA.iterdir(), *network.DATA.iterdir()
    assert sum(file.stat().st_size for file in files) < 3_000_000


def test_the_tables_of_all_ins():
    tables = matchups()
    for first, second in np.random.default_rng(1).integers(169, size=(12, 2)):
        found = equity([CELL_NAMES[first], CELL_NAMES[second]], exact=True)
        assert tables.equity[first, second] == pytest.approx(found.shares[0], abs=1e-6)
        assert tables.ties[first, second] == pytest.approx(found.ties[0], abs=1e-6)
    assert meetings()[0, 0] == pytest.approx(1 / 1225)
    again = [correlation(40, hands, 1) for hands in ALL_IN_RANGES]
    assert tables.together[:, 40] == pytest.approx(again, abs=0.01)


def test_the_preflop_network_plays_new_games_as_their_solutions_do():
    layers, losses, weights = load_layers(network.DATA / "preflop.npz"), [], []
    for number in range(6):
        for seen, offered, _, values, held, weight in zip(
            *games.solve_game(UNSEEN, number), strict=True
        ):
            chosen = predict(layers, seen.astype(np.float32), offered)[0].argmax(axis=0)
            values = np.where(offered[:, None], np.vstack([np.zeros(169), values]), -np.inf)
            loss = values.max(axis=0) - values[chosen, range(169)]
            losses.append(np.average(loss, weights=held * SHARES))
            weights.append(weight)
    assert np.average(losses, weights=weights) < 0.005  # of the pot


def test_the_postflop_network_plays_new_spots_as_their_solutions_do():
    solved = [spots.solve_game(UNSEEN, number) for number in range(1, 9)]
    seen, offered, shares, _ = map(np.concatenate, zip(*solved, strict=True))
    logits = outputs_of(load_layers(network.DATA / "postflop.npz"), seen.astype(np.float32))
    chosen = softmax(logits[..., None], offered)[..., 0].argmax(axis=1)
    assert (chosen == shares.argmax(axis=1)).mean() > 0.75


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
    monkeypatch.setattr(games, "solve_game", lambda *_: pytest.fail("solved again"))
    assert np.array_equal(train(), whole)
