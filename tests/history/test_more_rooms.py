"""Winamax, 888poker, partypoker, WPN, iPoker and PokerNow's JSON download."""

import json
import random
import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from sidepot.history import audit, check, parse, stats
from sidepot.history.conversion import convert
from sidepot.history.formats.amounts import read_amount
from sidepot.history.formats.registry import WRITTEN
from sidepot.history.records.clock import played_at
from tests.history import rooms
from tests.history.more_rooms import FILES, NETS, write_all
from tests.history.rooms import nets_of
from tests.history.test_hostile import damaged

RECORDS = {record.id: record for text in FILES.values() for record in parse(text)}


def nets(data):
    return {record.id: nets_of(audit(record)) for record in parse(data)}


def test_every_hand_gives_its_money(tmp_path):
    audits = list(check(write_all(tmp_path)))
    assert [each.problem.message for each in audits if each.problem] == []
    assert {each.id: nets_of(each) for each in audits if each.record} == NETS
    others = {each.id: each.other_game for each in audits if not each.record}
    assert others == {"804": None, "500-3-1700000200": "Omaha pot limit", "j3": "omaha"}


@pytest.mark.parametrize(
    ("id", "site", "currency", "tournament", "hero", "blinds", "rake"),
    [
        ("500-1-1700000000", "Winamax", "EUR", "", "anna", (5, 10), 70),
        ("600-9-1700000100", "Winamax", "", "7001", "anna", (100, 200), 0),
        ("801", "888poker", "USD", "", "anna", (10, 25), 22),
        ("802", "888poker", "", "8002", None, (1000, 2000), 0),
        ("901", "partypoker", "USD", "", "anna", (10, 25), 13),
        ("902", "partypoker", "", "9002", None, (100, 200), 0),
        ("903abc", "partypoker", "USD", "", "anna", (10, 25), 100),
        ("1001", "WPN", "USD", "", "anna", (5, 10), 30),
        ("1002", "WPN", "", "1102", None, (100, 200), 0),
        ("1003", "WPN", "USD", "", "anna", (10, 25), 35),
        ("1004", "WPN", "", "?", None, (30, 60), 0),
        ("1201", "iPoker", "EUR", "", "anna", (50, 100), 47),
        ("1202", "iPoker", "", "5502", "anna", (50, 100), 0),
        ("j1", "PokerNow", "", "", "anna", (5, 10), 0),
    ],
)
def test_the_terms_of_each_hand(id, site, currency, tournament, hero, blinds, rake):
    record = RECORDS[id]
    structure = record.setup.structure
    assert (record.site, record.currency, record.tournament) == (site, currency, tournament)
    assert (None if record.hero is None else record.names[record.hero]) == hero
    assert (structure.small_blind, structure.big_blind) == blinds
    assert audit(record).hand.result.rake == rake


def test_what_the_rooms_leave_unsaid_is_derived():
    assert RECORDS["803"].setup.structure.bet_sizes == (12, 25)
    assert RECORDS["1001"].setup.cap == 300
    party = RECORDS["901"]
    assert party.names == ("anna", "boris", "gleb", "vera")
    assert party.unknown_stacks == {2, 3}
    assert RECORDS["802"].details["event"] == "$4.50+$0.50"


@pytest.mark.parametrize(
    ("id", "time"),
    [
        ("600-9-1700000100", (2023, 11, 14, 22, 15, 0)),
        ("801", (2022, 6, 5, 23, 6, 24)),
        ("901", (2013, 9, 21, 14, 6, 3)),
        ("903abc", (2026, 2, 9, 17, 55, 26)),
        ("1003", (2014, 3, 9, 0, 0, 41)),
        ("1202", (2014, 4, 7, 0, 58, 49)),
        ("j1", (2026, 1, 2, 12, 0, 0)),
    ],
)
def test_the_time_of_a_hand(id, time):
    assert played_at(RECORDS[id].details) == datetime(*time, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        *(("1,500", 150000), ("1.500", 150000), ("1\xa0500", 150000), ("1'500", 150000)),
        *(("1,5", 150), ("0,05", 5), ("1.234,56", 123456), ("1,234.56", 123456), ("0.500", 50)),
    ],
)
def test_amounts_in_each_countrys_signs(text, cents):
    assert read_amount(text, 2) == cents


@pytest.mark.parametrize(
    ("file", "old", "new", "kind", "message"),
    [
        ("winamax.txt", "boris calls 250", "boris calls 240", "illegal", "should call 250"),
        ("winamax.txt", "raises 250 to", "raises 200 to", "illegal", "adds 250"),
        ("winamax.txt", "pot 1275 |", "pot 1375 |", "mismatch", "should be 1,275"),
        ("winamax.txt", "(button) won 1275", "(button) won 1270", "mismatch", "summary gives"),
        ("winamax.txt", "anna bets 300", "anna tips 300", "unreadable", "move chips"),
        ("winamax.txt", "anna bets 300", "gleb bets 300", "unreadable", "no seat"),
        ("888.txt", "[ $4.23 ]", "[ $4.46 ]", "mismatch", "should collect $4.45"),
        ("888.txt", "[ $4.23 ]", "[ $3.23 ]", "mismatch", "should collect $4.45"),
        ("888.txt", "[ 4.000 $ ]", "[ 3.999 $ ]", "mismatch", "should collect 4,000"),
        ("888.txt", "vera raises [$4]", "vera raises [$1.50]", "illegal", "too little"),
        ("party.txt", "wins 1,000 chips", "wins 900 chips", "mismatch", "collect 1,000, and"),
        ("party.txt", "balance $19.90", "balance $19.80", "mismatch", "end with $19.90"),
        ("party.txt", "2.25 to 2.50", "2.25 to 2.60", "mismatch", "a bet of $2.50"),
        ("party.txt", "Main Pot: $19.10", "Main Pot: $19.20", "mismatch", "pot should be"),
        ("wpn.txt", "bet (300.00)", "bet (200.00)", "mismatch", "take back 300"),
        ("wpn.txt", "Total pot $5.90", "Total pot $5.80", "mismatch", "should be $6.20"),
        (
            "wpn_old.txt",
            "Bets: 65. Collects: 123. Wins: 58",
            "Bets: 60. Collects: 123. Wins: 63",
            "mismatch",
            "puts in 65",
        ),
        ("ipoker.xml", 'type="3" sum="3€"', 'type="3" sum="2€"', "illegal", "should call €3"),
        ("ipoker.xml", 'win="210"', 'win="200"', "mismatch", "should collect 210"),
        ("ipoker.xml", 'win="0€" bet="4€"', 'win="0€" bet="5€"', "mismatch", "puts in €4"),
        ("ipoker.xml", 'bet="9€"', 'bet="9,50€"', "mismatch", "puts in €4"),
        ("ipoker.xml", 'bet="1,50€"', 'bet="0€"', "mismatch", "puts in €1.50"),
        ("ipoker.xml", '"50€" dealer="0" win="0€" bet="0€', '"50€" bet="1€', "unreadable", "seat"),
        ("ipoker.xml", 'win="9,03€"', 'win="9,03€" rakeamount="0,40€"', "mismatch", "€9.10"),
        ("party.txt", "net +$5.40", "net +$5.50", "mismatch", "summary gives"),
        ("party.txt", "lost $0.10", "lost $0.15", "mismatch", "puts in $0.10"),
        ("winamax.txt", "pot 1275 |", "pot 1.29k |", "mismatch", "should be 1,275"),
        ("ipoker.xml", 'type="5" sum="5€"', 'type="55" sum="5€"', "unreadable", "move chips"),
        ("ipoker.xml", "S10 H10</cards>", "S10 H10</card>", "unreadable", "not valid XML"),
    ],
)
def test_a_problem_names_its_line_and_what_was_expected(problems, file, old, new, kind, message):
    assert FILES[file].count(old) == 1
    (found,) = problems(FILES[file].replace(old, new))
    assert (found["kind"], new in found["at"]) == (kind, True)
    assert message in found["message"]


@pytest.mark.parametrize("words", ["First runout", "Primo runout"])
@pytest.mark.parametrize("winner", ["vera", "runout vera", ""])
def test_888pokers_awards_that_name_their_board(words, winner):
    text = FILES["888.txt"].replace("** Dealing flop", f"** {words} **\n** Dealing flop")
    text = text.replace("vera collected", f"{words} vera collected").replace("vera", winner)
    assert nets(text)["801"] == {
        name.replace("vera", winner): net for name, net in NETS["801"].items()
    }


def test_888poker_runs_it_twice_and_ends_a_blast_with_every_stack_as_an_ante():
    seats = "Seat 1 is the button\nSeat 1: anna ( 3,000 )\nSeat 2: boris ( 2,000 )\n"
    flop, turn = "** Dealing flop ** [ 2c, 7d, 9h ]\n", "** Dealing turn ** [ 3s ]\n"
    shown = "** Summary **\nanna shows [ As, Ah ]\nboris shows [ Ks, Kh ]\n"
    text = f"""\
***** 888poker Hand History for Game 1 *****
$50/$100 Blinds No Limit Holdem - *** 05 06 2026 23:06:24
Table Elm 6 Max (Real Money)
{seats}anna posts small blind [$50]
boris posts big blind [$100]
** Dealing down cards **
anna raises [$1,950]
boris calls [$1,900]
** First runout **
{flop}{turn}** Dealing river ** [ Jd ]
** Second runout **
** Dealing flop ** [ Kd, 4c, 5h ]
** Dealing turn ** [ 8s ]
** Dealing river ** [ Td ]
{shown}First runout anna collected [ $1,998 ]
Second runout boris collected [ $1,998 ]
***** 888poker BLAST Hand History for Game 2 *****
42.797,60 $/0 $ Blinds No Limit Holdem - ***
Tournament #3 13,95 $ + 1,05 $ - Table #1 4 Max (Real Money)
{seats}anna posts ante [3,000]
boris posts ante [2,000]
** Dealing down cards **
{flop}{turn}** Dealing river ** [ Kd ]
{shown}boris collected [ 4,000 ]
"""
    assert nets(text) == {"1": {"anna": -2, "boris": -2}, "2": {"anna": -2000, "boris": 2000}}


def test_partypoker_may_give_an_all_in_winners_balance_as_nothing():
    text = re.sub(r"balance \$[\d.]+(, bet \S+ collected)", r"balance $0\1", FILES["party.txt"])
    assert text != FILES["party.txt"]
    assert nets(text) == nets(FILES["party.txt"])


def test_wpns_bomb_pot_and_a_summary_without_its_heading():
    text = """\
Hand #1 - Holdem (No Limit) - $0.05/$0.10 - 2026/01/02 13:08:56 UTC
Birch 6-max Seat #1 is the button
Seat 1: anna ($10.00)
Seat 2: boris ($8.00)
Seat 3: vera ($8.00)
BombPot
anna posts ante $0.50
boris posts ante $0.50
vera posts ante $0.50
*** HOLE CARDS ***
*** FLOP *** [2c 7d 9h]
Main pot $1.43 | Rake $0.07
boris bets $1.00
vera folds
anna folds
Uncalled bet ($1.00) returned to boris
Total pot $1.43 | Rake $0.05 | JP Fee $0.02
Board: [2c 7d 9h]
Seat 2: boris did not show and won $1.43
"""
    assert nets_of(audit(*parse(text))) == {
        "anna": Decimal("-0.50"), "boris": Decimal("0.93"), "vera": Decimal("-0.50")
    }  # fmt: skip
    assert not audit(*parse(text.replace("Board: [2c", "Board: [3c"))).ok


def test_a_rake_that_is_left_out_is_believed_up_to_a_fifth():
    def verdict(won):
        found = audit(parse(FILES["888.txt"].replace("$4.23", won))[0])
        return found.ok, len(found.notes)

    assert list(map(verdict, ["$4.45", "$4.01", "$4", "$3.56", "$3.55"])) == [
        *((True, 0), (True, 0), (True, 1), (True, 1), (False, 0))
    ]


def test_ipokers_version_tells_whether_a_small_uncalled_bet_is_in_the_winnings():
    text = (
        FILES["ipoker.xml"]
        .replace('chips="80€"', 'chips="8,80€"')
        .replace('bet="4€"', 'bet="8,80€"')
    )
    text = text.replace(
        'no="11" player="b&amp;b" type="0" sum="0€"',
        'no="11" player="b&amp;b" type="7" sum="4,80€"',
    )
    rest = "".join(
        f'<round no="3"><cards type="{s}">{c}</cards></round>'
        for s, c in (("Turn", "S3"), ("River", "DJ"))
    )
    text = text.replace("</game>", rest + "</game>", 1).replace("9,03€", "18,30€")
    rakes = [
        audit(parse(text.replace("23.9.1.10", version))[0]).hand.result.rake
        for version in ("23.9.1.10", "17.5.6.7")
    ]
    assert rakes == [1910 - 1830, 1910 + 20 - 1830]
    blinds = "<smallblind>0,50€</smallblind><bigblind>1€</bigblind><players>"
    unversioned = text.replace("23.9.1.10", "").replace("<players>", blinds, 1)
    assert audit(parse(unversioned)[0]).hand.result.rake == 1910 - 1830


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("cp1251"),
        lambda text: text.replace("\n", " \n\n").encode("utf-8-sig"),
        lambda text: ("Subject: hands\n\n" + text.replace("\n", "\n  ") + "\n\0\n").encode(),
    ],
    ids=["UTF-16", "Windows-1252", "Windows-1251", "double-spaced", "mailed and indented"],
)
def test_a_file_reads_the_same_however_it_was_saved(name, saved):
    assert nets(saved(FILES[name])) == nets(FILES[name]) != {}


def test_text_pasted_from_a_web_page_and_json_with_its_keys_in_another_order():
    for name in ("winamax.txt", "888.txt", "party.txt", "wpn.txt", "wpn_old.txt"):
        assert nets(FILES[name].replace(" ", "\xa0")) == nets(FILES[name])
    text = FILES["pokernow.json"]
    backwards = json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1]), parse_int=float)
    assert nets(json.dumps(backwards)) == nets(json.dumps(backwards, sort_keys=True)) == nets(text)


def test_the_text_of_several_rooms_in_one_file(tmp_path):
    texts = [text for name, text in (FILES | rooms.FILES).items() if name.endswith(".txt")]
    joined = "\n".join(texts * 2)
    (tmp_path / "all.txt").write_text(joined, "utf-8")
    audits = [each for each in check(tmp_path / "all.txt") if each.record]
    assert [each.record for each in audits] == [one for text in texts * 2 for one in parse(text)]
    lines = joined.split("\n")
    assert all(each.id in "".join(lines[each.line - 1 : each.line + 1]) for each in audits)


def test_a_line_that_two_rooms_could_have_written_is_read_once(problems):
    assert len(problems("***** Hand History for Game Hand History for Game 1 *****\n")) == 1


@pytest.mark.parametrize("name", FILES)
def test_a_hand_that_is_cut_off_or_overlong_does_not_take_the_next(tmp_path, name):
    text, file = FILES[name], tmp_path / "hands"
    whole = nets(text)
    first = next(iter(whole))
    start = text.index("Seat" if name.endswith(".txt") else "players")
    for spoiled in (
        *(text[:cut] for cut in range(start, start + 400, 37)),
        text[:start] + "x" * 2**21,
    ):
        file.write_text(spoiled + text, "utf-8")
        cut, *rest = check(file)
        assert not cut.ok or cut.id == first
        assert {each.id: nets_of(each) for each in rest if each.record} == whole


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".txt")])
def test_a_hand_whose_header_is_damaged_does_not_vanish(problems, name):
    text = FILES[name] + "\n" + FILES[name].replace("Hand", "", 1).replace("Game started", "", 1)
    assert "unreadable" in [each["kind"] for each in problems(text)]


def test_xml_has_no_entities_and_names_no_file_to_read(tmp_path, problems):
    (tmp_path / "secret").write_text("anna")
    entities = f'<!ENTITY a "anna"><!ENTITY file SYSTEM "{(tmp_path / "secret").as_uri()}">'
    for name in ("&a;", "&file;"):
        text = FILES["ipoker.xml"].replace(
            "<session", f"<!DOCTYPE session [{entities}]><session", 1
        )
        found = problems(text.replace("S10 H10", name))
        assert [each["message"] for each in found] == ["This is not valid XML: undefined entity."]


def test_a_long_download_or_session_on_one_line():
    hands = json.loads(FILES["pokernow.json"])["hands"][:2] * 600
    text = json.dumps({"hands": hands}, separators=(",", ":"))
    assert len(text) > 2**20
    assert len(parse(text)) == 1200
    assert len(parse(FILES["ipoker.xml"].replace("\n", "") * 400)) == 800


@pytest.mark.parametrize("target", WRITTEN)
def test_round_trips_keep_the_money(target):
    for id, record in RECORDS.items():
        (again,) = parse(convert(audit(record), target).text)
        assert nets_of(audit(again)) == NETS[id]


def test_statistics_keep_each_unit_apart(tmp_path):
    units = {each.unit for each in stats(check(write_all(tmp_path)))}
    assert units == {"EUR", "USD", "chips", "tournament chips"}


@pytest.mark.parametrize("name", FILES)
def test_damaged_files_give_a_verdict(tmp_path, name):
    rng, file, kinds = random.Random(name), tmp_path / "hands", set()
    for _ in range(200):
        text = FILES[name]
        for _ in range(rng.randint(1, 3)):
            text = damaged(text, rng)
        file.write_text(text, "utf-8")
        for found in check(file):
            kinds.add(found.problem and found.problem.kind)
            assert not found.problem or found.problem.message_in("ru")
            if found.ok and found.record and rng.random() < 0.1:
                assert any(convert(found, rng.choice(WRITTEN))[::2])
    assert kinds >= {None, "illegal", "unreadable"}
