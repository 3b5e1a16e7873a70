"""`solve --history` and `preflop --history` take a cash hand's rake as a review does."""

import json

import pytest

from tests.solver.test_command import answer

# The pot of $10.05 paid $0.50, which is the usual 5%. The usual cap is four big blinds.
HAND = """variant = 'NT'
venue = 'A room'
currency = 'USD'
antes = [0, 0, 0]
blinds_or_straddles = [0.25, 0.5, 0]
min_bet = 0.5
starting_stacks = [8, 8, 8]
actions = [
  'd dh p1 ????', 'd dh p2 ????', 'd dh p3 AsAh', 'p3 cbr 4.9', 'p1 f', 'p2 cc', 'd db 2c3d9h',
  'p2 cc', 'p3 cc', 'd db Jc', 'p2 cc', 'p3 cc', 'd db 7s', 'p2 cc', 'p3 cc',
  'p2 sm QsQd', 'p3 sm AsAh',
]
finishing_stacks = [7.75, 3.1, 12.65]
"""
TOLD = "This pot paid $0.50, so the rake is taken as 5%, up to $2"


@pytest.fixture
def history(tmp_path):
    (file := tmp_path / "hand.phh").write_text(HAND)
    return "--history", file


@pytest.mark.parametrize(
    ("flags", "rake"),
    [
        (("QQ", "AA"), 50),
        ((), 50),
        (("QQ", "AA", "--rake", "0"), 0),
        (("QQ", "AA", "--rake", "40%"), 402),
        (("QQ", "AA", "--rake-cap", "20"), 20),
    ],
)
def test_the_players_share_the_pot_less_the_rake(sidepot, history, flags, rake):
    found = answer(sidepot, *flags, *history, "--street", "river", "--bets", "none")
    assert sum(found["ev"]) == pytest.approx(1005 - rake, abs=0.6)


def test_the_terms_are_told_unless_the_rate_is_given(sidepot, history):
    solve = "solve", "QQ", "AA", *history, "--estimate"
    assert TOLD in sidepot(*solve).err
    assert "rake" not in sidepot(*solve, "--rake", "0").err


def test_the_table_before_the_flop_is_raked(sidepot, history):
    run = sidepot("preflop", *history, "--json")
    rules = json.loads(run.out)["spot"]["rules"]
    assert (rules["rake_percent"], rules["rake_cap"], TOLD in run.err) == (5, 200, True)
