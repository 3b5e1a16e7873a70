"""Sizes and lines whose numbers have commas or spaces of their own."""

import json

import pytest

from sidepot import Action
from sidepot.cli.solve.spot_flags import lock_from
from sidepot.solver import SpotError, spot_from_dict
from sidepot.solver.lines import read_line
from sidepot.solver.sizes import Size, read_sizes

CALL = Action.check_or_call()


@pytest.mark.parametrize(
    ("sizes", "texts"),
    [
        ([("bet", 2.5)], "2,5x|2,50 х|2.5x"),
        ([("bet", 2.5), ("bet", 3)], "2,5x,3x|2,5x, 3x|2.5x,3x|2,5x 3x"),
        ([("pot", 0.125), ("pot", 0.75)], "12,5%, 75%|0,125, 0,75|0.125,0.75|1/8,3/4 pot"),
        ([("pot", 1.5)], "1,5 pot|1.5 pot|150% pot|3/2 банка|1.5pot"),
        ([("chips", 1200)], "1,200 chips|1 200 фишек|1,2k chips|1.2K chips"),
        ([("pot", 1), ("pot", 2)], "1,2|pot,200%|1,200%|pot 2"),
        ([("pot", 0.5), ("chips", 300)], "50%,300 chips|1/2,300 chips|0.5,300 chips"),
        ([("pot", 0.25), ("pot", 0.5), ("pot", 1)], "25% 50% pot|25%,50%,pot"),
    ],
)
def test_sizes(sizes, texts):
    for text in texts.split("|"):
        assert read_sizes(text)[0][0] == tuple(Size(*size) for size in sizes), text


@pytest.mark.parametrize(
    ("moves", "texts"),
    [
        (
            ["check", Action.raise_to(1200), CALL],
            "check, bet 1,200, call|x,b 1 200,c|чек ставка 1,2к колл|x, bet 1200, call 1,200",
        ),
        ([Action.raise_to(100), Action.raise_to(300)], "100,300|bet 100, 300|b100,r300"),
        ([Action.raise_to(15000)], "15,000|raise to 15k"),
        ([Action.raise_to(100), Size("bet", 3)], "bet 100,3x"),
        ([Size("pot", 0.5), Size("bet", 2.5)], "bet 1/2 pot, raise 2,5x|bet 0,5 r 2.5x"),
        ([Size("pot", 2), Size("pot", 1)], "bet 2 pot, pot|bet 200% pot raise pot"),
    ],
)
def test_lines(moves, texts):
    for text in texts.split("|"):
        assert read_line(text) == moves, text


@pytest.mark.parametrize(("read", "text"), [(read_sizes, "1,5"), (read_line, "check, 1,200")])
def test_what_reads_in_two_ways_is_refused(read, text):
    with pytest.raises(SpotError, match="may be one number or several"):
        read(text)


def test_a_locks_play():
    play = lock_from("check | AA | bet 1,200 = 12,5%,check = 87,5%")["play"]
    assert play == {"bet 1,200": 0.125, "check": 0.875}


def test_a_file_may_name_players_by_position():
    spot = {"board": "Ks9d4c7h", "ranges": ["AA", "KK", "QQ"], "pot": 5.5, "stack": 20}
    by_position = {"last_bettor": "IP", "bets": {"turn": {"oop": "2bb", "ip": "e"}}}
    by_order = {"last_bettor": "third", "bets": {"turn": {"first": "2bb", "third": "e"}}}
    assert spot_from_dict(spot | by_position) == spot_from_dict(spot | by_order)
    with pytest.raises(SpotError, match="by player"):
        read_sizes({"oop": 0.5, "first": 1})


def test_all_in_is_read_as_other_solvers_write_it():
    assert read_sizes("60%, e, a") == read_sizes("60% e AI") == read_sizes([0.6, "e", "all-in"])
    assert read_line("x a c As") == read_line("check, all-in, call, As")


RIVER = "solve", "AA", "KK", "--board", "2c3d4h9s9d", "--estimate"
TOURNAMENT = "--prizes", "5,3,2", "--other-stacks", "75,500"


@pytest.mark.parametrize(
    "arguments",
    [
        (*RIVER, "--pot", "12,000", "--stacks", "75,500"),
        (*RIVER, "--pot", "12,000", "--stacks", "90,000", *TOURNAMENT),
        ("push-fold", "--blinds", "2000/4000", "--stacks", "75,500"),
        ("preflop", "--blinds", "2000/4000", *TOURNAMENT),
        ("preflop", "--blinds", "10k/20k", "--opens", "75,500"),
    ],
)
def test_a_flag_that_may_be_one_likely_amount_or_two_is_refused(sidepot, arguments):
    assert 'one number or several: write 75500 or "75; 500"' in sidepot(*arguments).err


def test_a_flag_is_two_amounts_where_one_would_make_no_sense(sidepot):
    run = sidepot(*RIVER[:-1], "--pot", 60, "--stacks", "75,500", "--at", "", "--json")
    assert json.loads(run.out)["at"]["stacks"] == [75, 500]


def test_an_open_below_the_smallest_raise_is_refused(sidepot):
    assert "sizes of at least 2bb" in sidepot("preflop", "--opens", "1.5x").err
