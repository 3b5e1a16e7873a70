"""Hands that a room words or counts in a way of its own."""

import re

import pytest

from sidepot.history import check
from sidepot.history.conversion import convert
from tests.history.rooms import in_cents, nets_of
from tests.history.test_faults import only, text_of

PARTY = text_of("partypoker-two-spaces.txt")
PARTY_NETS = in_cents(Anna=6, Boris=-2, Vera=-4)
SPANISH = text_of("pokerstars-spanish.txt")
MILLIONS = """\
***** Hand History For Game 1700000000000abc *****
1000000/2000000 Tourney Texas Holdem Game Table (NL) (MTT Tournament #900000001) \
(Buyin $10.0 + $1.0) - Tue Mar 05 19:00:00 EST 2024
Table (900000001) Table #1 (Real Money) -- Seat 1 is the button
Total number of players : 3/9
Seat 1: Anna (41000004)
Seat 2: Boris (90000008)
Seat 3: Vera (60000000)
Boris posts small blind (1000000)
Vera posts big blind (2000000)
** Dealing down cards **
Dealt to Anna [ As, Ah ]
Anna raises {shove} to {shove}
Anna is all-In.
Boris calls ({call})
Vera folds
** Dealing Flop ** : [ 2c, 7d, 9h ]
** Dealing Turn ** : [ 3s ]
** Dealing River ** : [ Jd ]
** Summary **
Main Pot: {pot}
Board: [ 2c, 7d, 9h, 3s, Jd ]
Anna balance {pot}, bet 41000004, collected {pot}, net +43000004[ As, Ah ] [ a pair of aces ]
Boris balance 49000000, lost 41000004[ Ks, Kh ] [ a pair of kings ]
Vera balance 58000000, lost 2000000 (folded)
"""


def ipoker(players, actions):
    """The first player has the button. Each is a name, a total bet and the winnings, in cents."""
    seats = "".join(
        f'<player seat="{seat}" name="{name}" chips="$20" dealer="{int(seat == 1)}" '
        f'bet="${bet / 100}" win="${win / 100}"/>\n'
        for seat, (name, bet, win) in enumerate(players, 1)
    )
    steps = "".join(
        f'<action no="{number}" player="{name}" type="{kind}" sum="${cents / 100}"/>\n'
        for number, (name, kind, cents) in enumerate(actions, 1)
    )
    return (
        '<session sessioncode="9"><general><gametype>Holdem NL $0.05/$0.10</gametype></general>\n'
        f'<game gamecode="1"><general><players>{seats}</players></general>\n'
        f'<round no="0">{steps}</round></game></session>'
    )


@pytest.mark.parametrize(
    ("away", "small", "big"),
    [("Boris", "Vera", "Gleb"), ("Vera", "Boris", "Gleb"), ("Gleb", "Boris", "Vera")],
)
def test_an_ipoker_player_antes_and_then_sits_out(away, small, big):
    paid = {"Anna": 32, away: 2, small: 7, big: 12}
    names = ("Anna", "Boris", "Vera", "Gleb")
    players = [(name, paid[name], 53 * (name == "Anna")) for name in names]
    posts = [*((name, 15, 2) for name in names), (small, 1, 5), (big, 2, 10)]
    bets = [("Anna", 23, 30), (small, 0, 0), (big, 0, 0)]
    found = only(ipoker(players, [*posts, (away, 9, 0), *bets]))
    assert nets_of(found) == in_cents(Anna=21, **{away: -2, small: -7, big: -12})
    assert [away in note.message for note in found.notes] == [True]
    for target in ("pokerstars", "ohh", "phh"):
        assert nets_of(only(convert(found, target).text)) == nets_of(found)
    assert only(ipoker(players, posts + bets)).problem.kind == "illegal"


def test_an_ipoker_hand_in_which_nobody_takes_the_big_blind_is_cancelled(tmp_path):
    text = ipoker([("Anna", 5, 5), ("Boris", 0, 0)], [("Anna", 1, 5), ("Boris", 8, 0)])
    (tmp_path / "hands.xml").write_text(text, "utf-8")
    (found,) = check(tmp_path)
    assert (found.ok, found.record) == (True, None)


@pytest.mark.parametrize(
    ("shove", "call", "pot"),
    [
        (41000000, 40000000, 84000008),
        (41000008, 40000008, 84000016),
        (41000004, 40000000, 84000000),
        (41000004, 40000004, 84000000),
    ],
)
def test_partypoker_rounds_millions_of_chips(shove, call, pot):
    found = only(MILLIONS.format(shove=shove, call=call, pot=pot))
    assert nets_of(found) == {"Anna": 43000004, "Boris": -41000004, "Vera": -2000000}
    assert len(found.notes) == 1


@pytest.mark.parametrize("wrong", [{"shove": 40999904}, {"call": 40000104}, {"pot": 84000108}])
def test_partypokers_rounding_hides_no_wrong_figure(wrong):
    exact = {"shove": 41000004, "call": 40000004, "pot": 84000008}
    assert not only(MILLIONS.format(**exact | wrong)).ok


@pytest.mark.parametrize(
    "before",
    [
        "Gleb has joined the table.",
        "Boris will be using his time bank for this hand.",
        "Boris could not respond in time.(disconnected)",
        "Boris has 20 seconds to act\n",
        "Vera: I hope Anna folds\n",
    ],
)
def test_partypokers_notices_before_an_action(before):
    assert nets_of(only(PARTY.replace("Boris folds", before + "Boris folds"))) == PARTY_NETS


def test_partypokers_actions_on_one_line():
    text = PARTY.replace("USD].\nVera", "USD].Vera").replace("Boris folds\n", "Boris folds")
    assert nets_of(only(text)) == PARTY_NETS


def test_partypokers_weekday_in_another_language():
    assert nets_of(only(PARTY.replace("Tuesday, March", "Dienstag, März"))) == PARTY_NETS


def test_partypokers_winnings_cut_short_are_not_taken_for_raked(tmp_path):
    whole = PARTY.partition("Boris posts")[0].replace("$4", "$400").replace("$3.50", "$350")
    whole += "Boris posts small blind [$1 USD].\nVera posts big blind [$2 USD].\n"
    whole += "** Dealing down cards **\nAnna calls [$2 USD]\nBoris folds\nVera checks\n"
    whole += "** Dealing Flop ** [ 2c, 7d, 9h ]\nVera folds\nAnna wins $4.75 USD"
    (path := tmp_path / "hands.txt").write_text(whole, "utf-8")
    assert [nets_of(found)["Anna"] for found in check(path)] == [2.75]
    path.write_text(whole.removesuffix("5 USD"), "utf-8")
    assert [found.problem.kind for found in check(path)] == ["unfinished"]


def test_an_uncalled_blind_that_888poker_pays_on_a_line_of_its_own():
    text = text_of("888-one-cent-rake.txt").partition("Boris posts")[0]
    text = text.replace("$0.01/$0.02", "$1/$2").replace("$1.70", "$1.90")
    text += "Boris posts small blind [$1]\nVera posts big blind [$2]\n** Dealing down cards **\n"
    text += "Gleb folds\nAnna folds\nBoris calls [$0.90]\n** Dealing flop ** [ 2c, 7d, 9h ]\n"
    text += "** Dealing turn ** [ 3s ]\n** Dealing river ** [ Jd ]\n** Summary **\n"
    text += "Boris shows [ Ks, Kh ]\nVera shows [ As, Ah ]\n"
    found = only(text + "Vera collected [ $3.61 ]\nVera collected [ $0.10 ]\n")
    assert nets_of(found) == in_cents(Anna=0, Gleb=0, Boris=-190, Vera=171)


def test_a_translated_notice_of_the_seconds_left():
    text = SPANISH.replace("Vera: pasa", "Vera tiene 15 segundos para actuar\nVera: pasa", 1)
    assert nets_of(only(text)) == in_cents(Anna=68, Boris=-5, Vera=-70)


@pytest.mark.parametrize("cents", ["", ",00"])
def test_a_point_parts_the_thousands_in_a_translated_hand(cents):
    def larger(amount):
        return f"{round(float(amount[1]) * 100) * 1000:,}".replace(",", ".") + f"{cents} €"

    found = only(re.sub(r"([\d.]+) €", larger, SPANISH))
    assert nets_of(found) == {"Anna": 68000, "Boris": -5000, "Vera": -70000}
