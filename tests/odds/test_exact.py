from random import Random

import numpy as np
import pytest
from pokerfast.equity import equity as omp_equity

from sidepot import CardError, SetupError, format_cards
from sidepot.cards import DECK
from sidepot.odds import RangeError, chances_of, equity, exact, heads_up, next_cards
from sidepot.odds.combos import CELL_COMBOS, CELL_NAMES
from tests.odds.questions import brute_force, small_question
from tools.heads_up import wins_of


def close(numbers):
    return pytest.approx(numbers, abs=1e-9, rel=0)


def test_against_brute_force():
    rng = Random(1)
    for number in range(150):
        question = small_question(rng, 10 if number % 5 == 0 else 4)
        wins, ties, shares, grids = brute_force(*question)
        for grid in (False, True):
            found = equity(*question, exact=True, grid=grid)
            assert [*found.wins, *found.ties, *found.shares] == close(wins + ties + shares), (
                question
            )
        assert [found.grids[player] for player in range(len(grids))] == list(map(close, grids))
        assert (found.exact, found.samples, set(found.errors)) == (True, 0, {0})


@pytest.mark.parametrize(
    "question",
    [(["AK,QQ:0.5", "KQs,JJ+"], "2c7cJh3d"), (["AKs,TT", "AQ", "JTs:0.2,AA"], "2c7cJcKc")],
)
def test_suits_that_are_alike_share_a_pass(question):
    _, _, shares, grids = brute_force(*question)
    found = equity(*question, grid=[1])
    assert found.shares == close(shares)
    assert found.grids == {1: close(grids[1])}


def test_against_ompeval():
    rng = Random(2)
    for number in range(90):
        shown = rng.choice([0, 3, 3, 3, 4, 5])
        count = rng.choice([2, 2, 3, 4, 6] if shown or number % 3 == 0 else [2])
        cards = rng.sample(DECK, 20)
        players = []
        for player in range(count):
            hands = [format_cards(cards[2 * player : 2 * player + 2])]
            if player < (4 if shown else 1):
                hands += rng.sample(CELL_NAMES, rng.randint(0, 30 // count**2 if shown else 1))
            players.append(",".join(hands))
        board, dead = cards[12 : 12 + shown], cards[17 : 17 + rng.choice([0, 0, 1, 3])]
        question = players, format_cards(board), format_cards(dead)
        assert equity(*question, exact=True).shares == close(omp_equity(*question)), question


@pytest.mark.parametrize(
    "question",
    [
        (["QQ+,AKs", "TT,JJ,AQs"], ""),
        (["random", "99+,A9s+,KQ"], "2c7cJc"),
        (["random", "random", "AhKh"], "2h7hJs3c9d"),
    ],
)
def test_wide_ranges_against_ompeval(question):
    assert equity(*question, exact=True).shares == close(omp_equity(*question))


@pytest.mark.parametrize(
    ("players", "error"),
    [
        (["7h2d", "random"], 0),
        (["AsKs,9c8d,5h5c,QJs", "As??,TT+"], 0),
        (["AK:0.3,9c9d:0.01", "KsQs:0.7,99,AdKh"], 1e-12),
    ],
)
def test_the_table_of_two_players_gives_what_is_counted(monkeypatch, players, error):
    def figures():
        found = equity(players, grid=True)
        assert found.exact
        return (found.wins, found.ties, found.shares, *found.grids.values())

    looked_up = figures()
    monkeypatch.setattr("sidepot.odds.calculator.is_in_table", lambda *_: False)
    assert looked_up == tuple(pytest.approx(each, abs=error, rel=0) for each in figures())


def test_the_shipped_table_is_what_its_tool_makes():
    cell = CELL_NAMES.index("T7o")
    with np.load(heads_up.TABLE) as table:
        assert table["wins"][cell].tolist() == wins_of(CELL_COMBOS[cell][0])


def test_any_two_cards_against_the_same():
    found = equity(["random", "random"], grid=[0])
    assert found.exact
    assert found.shares == close([0.5, 0.5])
    # As in every published table of starting hands.
    assert [round(found.grids[0][name], 3) for name in ("AA", "AKs", "32o")] == [0.852, 0.67, 0.323]


def test_pieces_and_threads_change_nothing(monkeypatch):
    question = ["TT+,AK:0.3", "15%", "AsKs,76s"], "2c7cJh"
    whole = equity(*question, threads=1)
    monkeypatch.setattr(exact, "_PIECE_SECONDS", 2e-5)
    done = []
    cut = equity(*question, threads=1, progress=done.append)
    assert cut.shares == close(whole.shares)
    assert cut == equity(*question, threads=3)
    assert len(done) > 10
    assert done == sorted(done)
    assert done[-1] == pytest.approx(1)
    monkeypatch.setattr(exact, "_MAX_IN_ONE_STEP", 20)
    assert equity(*question).shares == close(whole.shares)


def test_plain_python_agrees():
    rng = Random(3)
    for shown in [0, 0, 1, 2, *[3, 4, 5] * 25]:
        cards = rng.sample(DECK if rng.random() < 0.5 else DECK[::2] + DECK[1::8], 28)
        holes = [cards[at : at + 2] for at in range(0, rng.choice([4, 4, 6, 20]), 2)]
        question = holes, cards[20 : 20 + shown], cards[25 : 25 + rng.randint(0, 3)]
        found = equity(*question)
        assert list(chances_of(*question)) == list(
            map(close, zip(found.wins, found.ties, found.shares, strict=True))
        )


def outs(hands, board, player):
    return {repr(turn.card) for turn in next_cards(hands, board) if player in turn.out_for}


def test_outs():
    hands = ["AhKh", "JcJd"]
    assert outs(hands, "2h7hJs3c", 0) == {"4h", "5h", "6h", "8h", "9h", "Th", "Qh"}
    assert outs(hands, "2h7hJs3c", 1) == set()
    # A card that splits the pot is an out, and so is one that ends a split.
    assert outs(["AsKd", "AcQd"], "AhJc7s7d", 1) == {"Ad", "7c", "7h", "Qc", "Qh", "Qs"}
    assert len(outs(["AhKh", "AsKd"], "2h7hJs", 0)) == 9


def test_equity_is_the_mean_over_the_next_card():
    question = ["AhKh", "QsQd", "7c6c"], "2h7hJs", "3h"
    turns = next_cards(*question)
    means = [sum(turn.shares[player] for turn in turns) / 42 for player in range(3)]
    assert means == close(brute_force(*question)[2])


@pytest.mark.parametrize(
    ("players", "board", "message"),
    [
        (["AA", "72", "AA", "AA"], "", r"^AA \(player 1\), AA \(player 3\) and AA \(player 4\) c"),
        (["AhKh", "random", "AhQh"], "", r"^AhKh \(player 1\) and AhQh \(player 3\) cannot"),
        (["random", "AA"], "AsAhAd", "player 2 cannot hold AA"),
        (["Ax"] * 5 + ["random"] * 5, "", "cannot be dealt together"),
        (["JJ+,AJ+,KJ+,QJ"] * 9, "", "cannot be dealt together"),
        (["Ax,Kx,AA,KK"] * 9, "", "cannot be dealt together"),
        (["TT+"] * 9, "AsKsQs", "cannot be dealt together"),
    ],
)
@pytest.mark.parametrize("how", [True, False])
def test_ranges_that_cannot_be_dealt(players, board, message, how):
    with pytest.raises(RangeError, match=message):
        equity(players, board, exact=how)


def test_ranges_that_only_just_fit():
    assert equity(["AA,KK", "AsAh,AsKs", "AdAc,AsQs"], "QsJs2d").shares[0] > 0
    assert len(equity(["Ax,Kx"] * 4 + ["AQ,KQ"] * 4, error=0.02, seed=1).shares) == 8


@pytest.mark.parametrize(
    ("error", "message", "arguments"),
    [
        (SetupError, "2 to 10 players, not 1", {"players": ["AA"]}),
        (SetupError, "not 11", {"players": ["random"] * 11}),
        (SetupError, "is a list", {"players": "AA KK"}),
        (CardError, "not cards", {"players": ["AA", 7]}),
        (CardError, "two cards, not 3", {"players": ["AA", ["2c", "3c", "4c"]]}),
        (CardError, "up to 5", {"board": "2c3c4c5c6c7c"}),
        (CardError, "2c appears twice", {"board": "2c3c4c", "dead": "2c"}),
        (SetupError, "too few", {"dead": DECK[:44]}),
        (SetupError, "exact must", {"exact": "yes"}),
        (SetupError, "error must", {"error": 0}),
        (SetupError, "error must", {"error": float("nan")}),
        (SetupError, "grid is", {"grid": [2]}),
        (SetupError, "threads", {"threads": 0}),
        (SetupError, "seed", {"seed": -1}),
        (RangeError, "over a day", {"players": ["random"] * 6, "exact": True}),
    ],
)
def test_refusals(error, message, arguments):
    with pytest.raises(error, match=message):
        equity(**{"players": ["AA", "KK"]} | arguments)
