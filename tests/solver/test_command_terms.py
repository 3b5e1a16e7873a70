"""`sidepot solve` with more players, amounts in big blinds, and ranges that it finds itself."""

import json
import re

import pytest

from sidepot import Hand, NoLimit, Street
from sidepot.history import to_phh
from sidepot.strategy import ranges_in_hand
from tests.solver.test_command import answer

BOARD = "--board", "Ks9d4c7h2s"
TOY = "AA,33", "QQ", *BOARD, "--bets", "pot", "--raises", "none", "--accuracy", "0.1%"
THREE = "65s", "AA,33", "QQ", *BOARD, "--pot", 100, "--stacks", "0,100,100", "--bets", "pot"


def test_three_ranges_give_three_values(sidepot, tmp_path):
    spot = {"board": BOARD[1], "ranges": ["AA", "QQ", "JJ"], "pot": 90, "stack": 50}
    (file := tmp_path / "spot.json").write_text(json.dumps(spot | {"bets": [1], "raises": [1]}))
    found = answer(sidepot, "--spot", file)
    assert found["ev"] == pytest.approx([90, 0, 0], abs=1)
    assert "smaller" not in found


def test_a_crowd_is_shown_walked_saved_and_written(sidepot, tmp_path):
    saved, table = tmp_path / "kept", tmp_path / "hands.csv"
    out = sidepot("solve", *THREE, "--at", "bet", "--save", saved, "--csv", table, "--ranges").out
    for words in "any one player gains", "stacks 0; 0; 100", "The third player is to act":
        assert words in out
    assert {row.split(",")[0] for row in table.read_text().splitlines()[1:]} == {"0", "1", "2"}
    at = answer(sidepot, "--load", saved, "--at", "bet, fold")["at"]
    assert (at["live"], at["player"], len(at["ranges"])) == ([0, 1], None, 3)
    assert "третий игрок" in sidepot("solve", "--load", saved, "--lang", "ru").out


def test_a_smaller_game_is_named_with_its_error(sidepot):
    four = "AK,QQ", "AK,KQ,JJ", "KQ,AA,TT", "AK,AQ,KJ", *BOARD, "--pot", 100, "--stacks", 100
    assert "smaller game" in sidepot("solve", *four, "--estimate").out
    assert "measured error" in sidepot("solve", *four).out
    smaller = answer(sidepot, *four)["smaller"]
    assert smaller["rivals_block"] is False
    assert 0 < smaller["error"] < 0.3


def test_sizes_that_are_given_lift_the_usual_cap(sidepot):
    deep = "65s", "AA,33", "QQ", *BOARD, "--pot", 100, "--stacks", 900, "--at", "33%, 75%"
    assert answer(sidepot, *deep)["at"]["actions"] == ["fold", "call"]
    assert len(answer(sidepot, *deep, "--raises", "75%")["at"]["actions"]) == 3


@pytest.mark.parametrize("line", ["bet 5.5", "5,5bb", "ставка 5,5", "pot", "100%"])
def test_amounts_may_be_in_big_blinds(sidepot, line):
    found = answer(sidepot, *TOY, "--pot", "5.5", "--stacks", "97.5", "--at", line)
    assert found["ev"] == pytest.approx([5.5 * 0.75, 5.5 * 0.25], abs=0.02)
    at = found["at"]
    assert (at["line"], at["pot"], at["stacks"]) == (["bet 5.5"], 11, [92, 97.5])
    assert at["ranges"][1][0]["values"] == pytest.approx([0, 0], abs=0.2)


def test_big_blinds_reach_sizes_locks_and_files(sidepot, tmp_path):
    terms = "--pot", "5,5", "--stacks", 20, "--bets", "2.25bb,1%", "--lock", " | 33 | bet 2.25"
    at = answer(sidepot, *TOY, *terms, "--at", "", "--save", tmp_path / "kept")["at"]
    assert at["actions"] == ["check", "bet 1", "bet 2.25"]
    assert at["ranges"][0][0]["frequencies"] == pytest.approx([0, 0, 1], abs=1e-3)
    assert "pot 7.75, stacks 17.75 and 20" in (
        sidepot("solve", "--load", tmp_path / "kept", "--at", "bet 2.25").out
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("AA", "QQ", *BOARD, "--pot", "5.555", "--stacks", 9), "steps of 0.01"),
        (("AA", "QQ", *BOARD, "--pot", "5,5", "--stacks", "97,5"), "one number or several"),
        ((*TOY, "--pot", "5.5", "--stacks", 9, "--at", "bet 2"), "check or bet 5.5"),
        ((*TOY, "--pot", "5.5", "--stacks", 9, "--after", "bet 0.5"), "1 to 9 chips"),
        (("AA", "QQ", *BOARD, "--pot", 0, "--stacks", 9), "above 0"),
        (("AA", "QQ", *BOARD, "--pot", 5, "--stacks", 9, "--seats", 6), "goes with --preflop"),
        (("--preflop", "BTN raises, BB calls"), "--board"),
        (("--preflop", "BTN raises, BB calls", *BOARD), "give the flop"),
        (("--preflop", "BTN raises", "--board", "Ks9d4c"), "no flop"),
        (("--preflop", "BTN raises, BB calls", "--board", "Ks9d4c", "--after", "x x"), "must end"),
    ],
)
def test_bad_terms_are_explained(sidepot, flags, words):
    run = sidepot("solve", *flags)
    assert (run.status, words in run.err) == (2, True), run.err


def weight(hands, name):
    return sum(hand["weight"] for hand in hands if hand["hand"] == name)


def test_a_line_before_the_flop_gives_the_ranges_the_pot_and_the_stacks(sidepot):
    table = (
        "--preflop",
        "BTN raises to 2.5, BB calls",
        "--seats",
        3,
        "--stacks",
        40,
        "--iterations",
        1,
    )
    at = answer(sidepot, *table, "--board", "Ks9d4c", "--bets", "none", "--at", "")["at"]
    assert (at["pot"], at["stacks"]) == (5.5, [37.5, 37.5])
    blind, button = at["ranges"]
    assert weight(button, "AsAh") > 0.9
    assert weight(button, "7h2d") < 0.1
    assert weight(blind, "8h7h") > weight(blind, "7h2d")


def played(stacks, moves):
    hand = Hand(NoLimit(1, 2), stacks, manual_deal=True)
    hand.deal_holes(["????"] * len(stacks))
    for move in moves:
        if isinstance(move, str):
            hand.deal_board(move)
        else:
            hand.raise_to(move) if move else hand.check_or_call()
    return hand


def test_a_recorded_hand_needs_no_ranges(sidepot, tmp_path):
    (file := tmp_path / "hand.phh").write_text(to_phh(played([20, 20, 4], [4, 0, 0, "Ks7h2d", 6])))
    run = sidepot("solve", "--history", file, "--bets", "none", "--estimate")
    assert (run.status, "In the order of play: SB, BB, BTN." in run.err) == (0, True)


def test_a_recorded_hand_names_its_players_and_answers_for_their_cards(sidepot, tmp_path):
    hand = Hand(NoLimit(1, 2), [20, 20], manual_deal=True)
    hand.deal_holes(["????", "3h2c"])
    hand.raise_to(6), hand.check_or_call(), hand.deal_board("KsQh9d")
    hand.check_or_call(), hand.raise_to(14), hand.fold()
    text = to_phh(hand) + 'players = ["Ann", "Bob"]\nlevel = 3\n'
    (file := tmp_path / "hand.phh").write_text(text)
    flags = "--history", file, "--bets", "none", "--iterations", 20
    run = sidepot("solve", *flags)
    assert "Ann (BB) is to act." in run.out
    assert re.search(r"Bob \(\w+\) had 3♥2♣, and chose: bet 14.\nThe solution hardly ever", run.out)
    assert re.search(r"bet 14.\nHand .*\n3♥2♣ ", sidepot("solve", "AA", "32o", *flags).out)
    assert "solved by chips" in run.err
    by_icm = sidepot("solve", "AA", "KK", *flags, "--prizes", "7,3")
    assert "The range that was given lacks this hand." in by_icm.out
    assert ("Worth by ICM" in by_icm.out, "Prizes: 7; 3." in by_icm.err) == (True, True)


def test_the_play_on_the_way_narrows_the_ranges():
    hand = played([40, 40], [4, 0, "Ks7h2d", 0, 6, 0, "9d"])
    flop, turn = (ranges_in_hand(hand, street).ranges[0] for street in (Street.FLOP, Street.TURN))

    def pairs(hands):
        return sum(w for hole, w in hands.items() if {"K", "7", "2"} & {repr(c)[0] for c in hole})

    assert pairs(turn) / sum(turn.weights()) > pairs(flop) / sum(flop.weights())


def test_a_bomb_pot_starts_from_any_two_cards():
    hand = Hand(NoLimit(1, 2), [50] * 3, bomb_pot=4, boards=2)
    found = ranges_in_hand(hand)
    assert (found.seats, [len(each) for each in found.ranges]) == ((0, 1, 2), [1326] * 3)
