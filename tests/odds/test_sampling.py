import threading
from random import Random
from statistics import fmean, pstdev

import pytest

from sidepot.odds import RangeError, equity, sampling
from tests.odds.questions import small_question


@pytest.fixture(params=["freely", "in turn"])
def _either_draw(request, monkeypatch):
    monkeypatch.setattr(sampling, "_MIN_FREE_DEALS", 2 * (request.param == "in turn"))


@pytest.mark.usefixtures("_either_draw")
@pytest.mark.parametrize(
    "question",
    [
        (["AhKh", "random"], ""),
        # Drawing each hand from what the others left, with no weight, is far out here.
        (["AA,AKs,72s:0.3", "AK,KK", "AsKs,AsQs,QQ:0.2,AA"], "Ah7c2c"),
    ],
)
def test_the_error_bars_cover_the_truth(question):
    truth = equity(*question, exact=True).shares[0]
    runs = [equity(*question, exact=False, error=0.004, seed=n, threads=1) for n in range(300)]
    misses = [(run.shares[0] - truth) / run.errors[0] for run in runs]
    assert max(max(run.errors) for run in runs) <= 0.004
    assert abs(fmean(misses)) < 0.2
    assert 0.87 < pstdev(misses) < 1.13
    assert 0.91 < fmean(abs(miss) < 1.96 for miss in misses) < 0.985


@pytest.mark.usefixtures("_either_draw")
def test_against_the_exact_count():
    rng = Random(5)
    for number in range(40):
        players, board, dead = small_question(rng, 6)
        players[0] = rng.choice([players[0], "random"])
        truth = equity(players, board, dead, exact=True)
        found = equity(players, board, dead, exact=False, error=0.004, seed=number, threads=1)
        for share, true, error in zip(found.shares, truth.shares, found.errors, strict=True):
            assert share == pytest.approx(true, abs=4.5 * error + 0.001)
        assert found.wins + found.ties == pytest.approx(truth.wins + truth.ties, abs=0.025)
        assert sum(found.shares) == pytest.approx(1)


def test_grids():
    question = ["QQ+,AK", "random", "JTs"], "2c7dJh3s"
    truth = equity(*question, exact=True, grid=[0, 1])
    found = equity(*question, exact=False, error=0.0006, grid=[0, 1], seed=1)
    assert found.grids[0] == pytest.approx(truth.grids[0], abs=0.005)
    assert found.grids[1] == pytest.approx(truth.grids[1], abs=0.04)


def test_a_seed_repeats_on_any_threads():
    question = ["AhKh", "15%", "random", "random", "random"]
    first = equity(question, error=0.001, threads=1)
    assert not first.exact
    assert first.samples > 0
    for threads in (2, 5):
        assert equity(question, error=0.001, seed=first.seed, threads=threads) == first
    assert equity(question, error=0.001, seed=first.seed + 1).shares != first.shares


def test_ten_ranges_that_seldom_fit():
    found = equity(["15%"] * 10, error=0.004, seed=1)
    assert found.shares == pytest.approx([0.1] * 10, abs=0.016)


def test_ranges_that_fit_too_seldom(monkeypatch):
    monkeypatch.setattr(sampling, "_MAX_PIECES", 3)
    with pytest.raises(RangeError, match="too rarely"):
        equity(["AsKs,7c2d:1e-9", "AsQs,AsJs,AsTs"], exact=False, seed=1)


@pytest.mark.parametrize("how", [True, False])
def test_an_interrupt_stops_hours_of_work(how):
    def interrupt(_):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        equity(["random"] * 3, exact=how, error=1e-6, threads=2, progress=interrupt)
    assert threading.active_count() == before
