"""What rooms state, leave out or run together, and what the referee makes of it."""

import json
import re
from decimal import Decimal

import pytest

from sidepot import Hand, IllegalActionError, NoLimit
from sidepot.history import audit, check, parse, stats
from sidepot.history.conversion import convert
from sidepot.replay import replay
from tests.history import more_rooms, rooms
from tests.history.rooms import as_csv, in_cents, nets_of, pokernow_rows
from tests.history.test_faults import FAULTS, only, text_of

PARTY = text_of("partypoker-two-spaces.txt").partition("Anna raises")[0]
BOARD = """\
** Dealing Flop ** [ 2c, 7d, 9h ]
** Dealing Turn ** [ 3s ]
** Dealing River ** [ Jd ]
"""


def test_short_all_ins_that_reopen_the_betting_at_ipoker():
    found = only(text_of("ipoker-two-short-all-ins-reopen.xml"))
    assert nets_of(found) == in_cents(Anna=1080, Boris=-420, Vera=-420, Gleb=-320)
    assert (found.hand.result.rake, len(found.notes)) == (80, 1)
    assert Hand.from_json(found.hand.to_json()).stacks == found.hand.stacks
    assert replay(found.record)[-1].view.stacks == found.hand.stacks
    assert nets_of(only(convert(found, "ohh").text)) == nets_of(found)


def test_only_a_record_can_reopen_the_betting():
    with pytest.raises(IllegalActionError):
        Hand(NoLimit(1, 2), [200, 200]).reopen_betting()


def test_only_a_recorder_of_the_screen_may_count_a_raisers_blind_twice():
    text = text_of("ipoker-extra-small-blind-raises.xml")
    twice = text.replace('bet="€0,60"', 'bet="€0,70"')
    assert only(twice).problem.kind == "mismatch"
    assert nets_of(only(twice.replace("9000000001", "0"))) == nets_of(only(text))
    assert not only(twice.replace("9000000001", "0").replace("€0,70", "€0,71")).ok


def test_a_small_blind_that_is_posted_with_a_big_one_is_dead():
    small = '<action no="3" sum="€0,10" type="1" player="Gleb"/>'
    text = text_of("ipoker-extra-small-blind-raises.xml").replace('bet="€0,60"', 'bet="€0,70"')
    text = text.replace(small, small + small.replace('0,10" type="1', '0,20" type="2'))
    found = only(text.replace('win="€1,50"', 'win="€1,60"'))
    assert nets_of(found) == in_cents(Anna=100, Boris=-10, Vera=-20, Gleb=-70)


def test_ipokers_own_rake_settles_whether_the_winnings_hold_an_uncalled_bet():
    text = more_rooms.FILES["ipoker.xml"].replace('win="9,03€"', 'win="9,03€" rakeamount="0,47€"')
    assert nets_of(audit(parse(text)[0])) == more_rooms.NETS["1201"]


def test_no_rake_is_derived_from_a_hand_without_a_flop():
    text = PARTY + "Anna raises [$0.12]\nBoris calls [$0.10]\nVera raises [$1]\nAnna folds\n"
    text += "Boris folds\nVera wins $1.27\n"
    assert only(text.replace("1.27", "1.28")).ok
    assert only(text).problem.kind == "mismatch"
    taxed = only(text.replace("$", "€").replace("USD", "EUR"))
    assert (taxed.ok, taxed.hand.result.rake) == (True, 1)


def test_a_cash_out_and_a_share_must_make_what_the_summary_says():
    text = text_of("ggpoker-cash-out-and-split-pot.txt")
    assert only(text).hand.result.rake == 31
    assert only(text.replace("($3.39)", "($3.40)")).problem.kind == "mismatch"


@pytest.mark.parametrize("between", ["", " ", "."])
@pytest.mark.parametrize("second", ["Boris", "Big Anna"])
def test_partypoker_runs_the_winners_sentences_together(between, second):
    text = PARTY + "Anna raises [$4]\nBoris is all-In  [$3.48]\nVera calls [$3.96]\n" + BOARD
    text += "Anna shows [ Ks, Td ]high card King.Vera shows [ 8s, 4d ]high card Jack.\n"
    text += "Boris shows [ As, Ah ]a pair of Aces.\n"
    text += f"Anna wins $0.95 USD from the side pot 1 with high card King{between}"
    text += "Boris wins $10 USD from the main pot with a pair of Aces.\n"
    nets = nets_of(only(text.replace("Boris", second)))
    assert nets == in_cents(Anna=-305, Vera=-400, **{second: 650})


def test_partypokers_older_mac_client_leaves_spaces_out():
    text = text_of("partypoker-two-spaces.txt")
    close = re.sub(r"Seat (\d):", r"seat\1:", text).replace("raises [", "raises[ ")
    assert parse(close.replace("em - Tuesday, ", "em-Tuesday,")) == parse(text)


@pytest.mark.parametrize("seat", ["Seat 4: Gleb ( $4 USD )\n", ""])
def test_partypoker_loses_the_line_of_a_post(seat):
    text = PARTY.replace("Boris posts", f"{seat}Boris posts")
    found = only(text + "Gleb checks\nAnna raises [$0.20]\nBoris folds\nVera folds\nGleb folds\n"
                 "Anna wins $0.30\n")  # fmt: skip
    assert nets_of(found) == in_cents(Anna=10, Boris=-2, Vera=-4, Gleb=-4)
    assert "Gleb checks" in found.notes[0].message
    assert not only(PARTY + "Anna raises [$0.20]\nBoris checks\nVera folds\nAnna wins $0.26\n").ok


@pytest.mark.parametrize(
    ("pot", "ok"), [(18, True), (10, True), (6, True), (12, False), (9, False)]
)
def test_partypokers_pot_with_or_without_the_bet_that_nobody_called(pot, ok):
    found = only(
        f"{PARTY}Anna raises 0.12 to 0.12\nBoris folds\nVera folds\n** Summary **\n"
        f"Main Pot: ${pot / 100} Rake: $0\n"
        "Anna balance $4.06, bet $0.12, collected $0.18, net +$0.06\n"
    )
    assert found.net == ((-2, -4, 6) if ok else None)


@pytest.mark.parametrize(
    ("won", "total", "ok"),
    [(1223, "1223", True), (1222, "1.22k", True), (1224, "1.22k", False), (1223, "1.24k", False)],
)
def test_winamax_rounds_a_payout_with_half_a_chip(won, total, ok):
    found = only(f"""\
Winamax Poker - Tournament "T" buyIn: Ticket level: 7 - HandId: #1-2-3 - Holdem no limit (60/120) \
- 2010/10/26 21:05:10 UTC
Table: 'T(5)#1' 9-max (real money) Seat #1 is the button
Seat 1: anna (4000)
Seat 2: boris (2000.50)
anna posts small blind 60
boris posts big blind 120
anna raises 292.50 to 412.50
boris calls 292.50
*** FLOP *** [5h 3c 9d]
boris bets 397.50
anna folds
boris collected {won} from pot
*** SUMMARY ***
Total pot {total} | No rake
""")
    assert found.ok == ok
    if ok:
        assert nets_of(found) == {"anna": Decimal("-412.50"), "boris": won - 810}
        assert nets_of(only(convert(found, "phh").text)) == nets_of(found)


def test_wpns_pots_at_the_showdown_must_make_its_total(problems):
    text = more_rooms.FILES["wpn.txt"]
    listed = text.replace("vera shows [- Jc]", "*** SHOW DOWN ***\nMain pot 560.00")
    assert problems(listed) == []
    (found,) = problems(listed.replace("***\nMain pot 560.00", "***\nMain pot 570.00"))
    assert (found["kind"], found["at"]) == ("mismatch", "Main pot 570.00")


def test_a_renamed_player_at_pokernow_is_one_player():
    players = stats(check(FAULTS / "pokernow-renamed-player.csv"))
    assert [(each.player, each.hands, each.net) for each in players] == [
        ("Anna", 2, 15),
        ("Boris", 2, -15),
    ]
    download = json.loads(more_rooms.FILES["pokernow.json"])
    download["hands"][1]["players"][0]["name"] = "annushka"
    assert parse(json.dumps(download))[1].names == ("boris", "anna")


def test_a_first_name_that_another_player_has_taken():
    entries = []
    for number, (one, other) in enumerate([("a @ 1", "b @ 2"), ("c @ 1", "a @ 3")], 1):
        entries += [
            f'-- starting hand #{number}  (No Limit Texas Hold\'em) (dealer: "{one}") --',
            f'Player stacks: #1 "{one}" (100) | #2 "{other}" (100)',
            f'"{one}" posts a small blind of 1',
            f'"{other}" posts a big blind of 2',
        ]
    assert [each.names for each in parse(as_csv(pokernow_rows(entries)))] == [
        ("b", "a"),
        ("a", "c"),
    ]


@pytest.mark.parametrize(
    "name", [name for name in rooms.FILES | more_rooms.FILES if name.endswith(".txt")]
)
def test_a_hand_that_stops_after_any_line_keeps_its_net_or_is_flagged(name, tmp_path):
    file, lines = tmp_path / "hands.txt", (rooms.FILES | more_rooms.FILES)[name].split("\n")
    nets = rooms.NETS | more_rooms.NETS
    for count in range(8, len(lines)):
        text = "\n".join(lines[:count]) + "\n"
        file.write_text(text, "utf-8")
        *_, last = check(file)
        if last.ok and last.record:
            assert nets_of(last) == nets[last.id], lines[count - 1]
        elif last.problem and last.problem.kind != "unfinished":
            assert re.search("collected|wins|Main Pot|Total pot", "".join(lines[last.line : count]))


def test_a_small_side_pot_whose_line_is_lost_is_not_taken_for_the_rake():
    text = PARTY + "Anna raises [$3.60]\nBoris is all-In  [$3.48]\nVera calls [$3.56]\n"
    text += "".join(f"{line}\nVera checks\nAnna checks\n" for line in BOARD.splitlines())
    text += "Anna shows [ Ks, Td ]\nVera shows [ 8s, 4d ]\nBoris shows [ As, Ah ]\n"
    text += "Boris wins $10 USD from the main pot with a pair of Aces.\n"
    assert only(text + "Anna wins $0.19 USD from the side pot 1 with high card King.\n").ok
    assert only(text).problem.kind == "mismatch"
