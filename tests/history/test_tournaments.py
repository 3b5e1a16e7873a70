"""Tournaments in money, and the prizes that a review goes by."""

import json
import random
import zipfile
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from sidepot import Hand, NoLimit
from sidepot.history import (
    check,
    parse,
    record_of,
    to_ohh,
    to_phh,
    to_pokerstars,
    tournament_results,
)
from sidepot.history.files.parts import parts_of
from sidepot.history.records.event import EVENT, event_of
from sidepot.history.tournaments.prizes import Prizes, seating_of
from sidepot.history.tournaments.reading import read_reports
from sidepot.history.tournaments.results import results_of, totals_of
from tests.history.tournaments import BUBBLE, EIGHTS, GG, STARS, SUMMARIES, WINAMAX, all_in


def reports(*files):
    data = [file.encode() if isinstance(file, str) else file for file in files]
    return read_reports(part for each in data for part in parts_of(each, summaries=True))


def figures(*files):
    return [
        (r.unit, *(None if a is None else float(a) for a in (r.buy_in, r.prize, r.net)), r.place)
        for r in results_of(reports(*files))
    ]


RIGHT = [
    ("USD", 10, 18.9, 8.9, 2),
    ("USD", 1060, 1575.5, 515.5, 3),
    ("EUR", 8.2, 22, 13.8, 1),
    ("play money", 10000, 25500, 15500, 1),
    ("USD", 30, 1017.5, 987.5, 3),
    ("EUR", 4, 6.3, 2.3, 6),
    ("USD", 3.5, 12.25, 8.75, 4),
]


@pytest.mark.parametrize(("text", "right"), [*zip(SUMMARIES, RIGHT, strict=True)], ids=range(7))
def test_a_summary_gives_its_result_however_it_is_saved_and_however_often(text, right):
    spaced = text.replace(" ", "\xa0"), text.replace(" ", "  "), text.replace("\n", " \r\n\r\n")
    saved = (
        text.replace(" - ", " – ").encode("utf-16"),
        text.encode("cp1252"),
        text.rstrip(),
        text + text,
    )
    for copy in text, *spaced, *saved:
        assert figures(copy) == figures(text, copy) == [right]


@pytest.mark.parametrize(
    ("text", "old", "new", "right"),
    [
        (STARS, "You finished in 2nd", "You are still playing in", ("USD", 10, None, None, None)),
        (STARS, "$18.90 (35%)", "Sunday ticket", ("USD", 10, None, None, 2)),
        (STARS, "Buy-In: $9.00/$1.00 USD", "Freeroll", ("USD", 0, 18.9, 18.9, 2)),
        (STARS, "$9.00/$1.00 USD", "500 FPP", ("FPP", 500, 18.9, None, 2)),
        (STARS, " (Korea, Republic of)", "", ("USD", 10, 18.9, 8.9, 2)),
        (STARS, "in 2nd", "in 4th", ("USD", 10, 0, -10, 4)),
        (GG, "$1,017.5", "$50 Entry", ("USD", 30, 50, 20, 3)),
        (GG, "$1,017.5", "$1M Main Event Ticket", ("USD", 30, None, None, 3)),
        (GG, "$1,017.5", "0 chips", ("USD", 30, 0, -30, 3)),
        (GG, "$", "¥", ("CNY", 30, 1017.5, 987.5, 3)),
        (WINAMAX, "4.50€ +", "Ticket 5€ +", ("EUR", 4, 6.8, 2.8, 6)),
        (WINAMAX, "4.50€ +", "Ticket Grand Final +", ("EUR", 4, None, None, 6)),
        (WINAMAX, "Mode : tt", "Rebuy cost : 1€ + 0€\nYour rebuys : 1", ("EUR", 6, 6.3, 0.3, 6)),
        (EIGHTS, " and won $12.25", "", ("USD", 3.5, 0, -3.5, 4)),
        (EIGHTS, "$12.25", "1 012,25 $", ("USD", 3.5, 1012.25, 1008.75, 4)),
        (EIGHTS, "$0.93 + $0.07", "Free", ("USD", 2.5, 12.25, 9.75, 4)),
        (EIGHTS, "$0.93 + $0.07", "some", ("USD", None, 12.25, None, 4)),
    ],
    ids=range(17),
)
def test_other_wordings_are_read_or_left_unknown(text, old, new, right):
    assert figures(text.replace(old, new)) == [right]


def test_summaries_and_hands_may_share_a_file(tmp_path):
    long = STARS.replace("  6:", "  6: Someone (Peru),\n" * 9000 + "  6:")
    text = long + BUBBLE + "".join(SUMMARIES[1:]) + BUBBLE.replace("#501", "#502")
    (tmp_path / "all.txt").write_text(text, "utf-8")
    assert figures(text) == RIGHT
    starts = [n for n, line in enumerate(text.split("\n"), 1) if "Stars Hand #" in line]
    assert [(each.ok, each.line) for each in check(tmp_path)] == [(True, n) for n in starts]


def test_currencies_are_summed_apart_and_an_unknown_prize_is_left_out():
    unfinished = all_in(9, {"Anna": 4000, "Boris": 3000, "Clara": 2000}, tournament=1)
    dollars, euros, play = totals_of(results_of(reports(*SUMMARIES, unfinished)))
    assert (dollars.sum("buy_in"), dollars.sum("net")) == (Decimal("1103.5"), Decimal("1520.65"))
    assert (dollars.unknown, dollars.roi) == (1, pytest.approx(1520.65 / 1103.5))
    assert (euros.curve, play.curve) == ([0, 13.8, 16.1], [0, 15500])


def test_hands_tell_bounties_rebuys_re_entries_and_prizes():
    wins, loses = (
        {"Anna": 4000, "Boris": 3000, "Clara": 2000},
        {"Boris": 4000, "Clara": 3000, "Anna": 2000},
    )
    hands = [
        all_in(1, wins, "Anna wins $2.25 for eliminating Clara and their own bounty increases"),
        all_in(2, loses, "Anna re-buys and receives 1500 chips for $9.00"),
        all_in(3, loses, "Anna finished the tournament in 40th place"),
        all_in(4, wins, 'Clara said, "Anna wins the tournament and receives $999.00"'),
        all_in(5, loses, "Anna finished the tournament in 5th place and received $50.00."),
    ]
    assert figures(*hands) == figures(*hands[::-1], *hands) == [("USD", 29, 52.25, 23.25, 5)]
    assert figures(*hands[:4]) == [("USD", 29, None, None, None)]
    assert figures(*hands[:3]) == [("USD", 19, 2.25, -16.75, 40)]
    seat = "Anna finished the tournament in 3rd place\nAnna wins an entry to tournament #5"
    assert figures(all_in(1, loses, seat)) == [("USD", 10, None, None, 3)]


IGNITION = """\
Ignition Hand #11: HOLDEM Tournament #31 TBL#1, Normal- Level 1 (10/20) - 2025-03-01 10:00:00
Table Info: Version: 1, Type: MVS, Buyin: $10+$1, TableType: Normal
Seat 1: Dealer [ME] (20 in chips)
Seat 2: Big Blind (500 in chips)
Dealer [ME] : Set dealer [1]
Dealer [ME] : Small blind 10
Big Blind : Big blind 20
*** HOLE CARDS ***
Dealer [ME] : Card dealt to a spot [Ks Kh]
Big Blind : Card dealt to a spot [As Ah]
Dealer [ME] : All-in 10
Big Blind : Checks
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Jc]
*** RIVER *** [2c 7d 9h Jc] [4s]
Big Blind : Hand Result 40
Dealer [ME] : Ranking 2
Dealer [ME] : Prize Cash [$21.00]
Big Blind : Ranking 1
Big Blind : Prize Cash [$39.00]
*** SUMMARY ***
Total Pot(40)
"""


def test_other_rooms_hands_tell_results_too():
    assert figures(IGNITION) == [("USD", 11, 21, 10, 2)]
    assert Prizes(reports(IGNITION)).at(seating_of(parse(IGNITION)[0])) == (39, 21)
    rebuys = IGNITION.replace("*** SUM", "Dealer [ME] : Rebuyin 1500\n*** SUM")
    assert figures(rebuys) == [("USD", None, 21, None, 2)]
    session = (Path(__file__).parent / "data" / "ipoker.xml").read_text("utf-8")
    assert figures(session) == [("EUR", 0.5, None, None, 1)]
    paid = session.replace("</place>", "</place><win>€0,80</win>")
    assert figures(paid) == [("EUR", 0.5, 0.8, 0.3, 1)]


def test_ignition_gives_the_buy_in_in_the_files_name(tmp_path):
    file = tmp_path / "HH20250301-100000 - 1 - STT - Turbo - $25-$2.50 - HOLDEM - NL.txt"
    file.write_text(IGNITION.replace("Buyin: $10+$1, ", ""), "utf-8")
    assert [each.net for each in tournament_results(file)] == [Decimal("-6.50")]


def test_a_tournament_in_a_summary_and_in_its_hands_counts_once():
    out = "Anna finished the tournament in 2nd place and received $18.90."
    last = all_in(503, {"Boris": 4000, "Clara": 3000, "Anna": 2000}, out)
    assert figures(STARS, BUBBLE, last) == figures(BUBBLE, STARS) == figures(last) == [RIGHT[0]]


def own_hand(**event):
    hand = Hand(NoLimit(10, 20), stacks=[900, 600], rng=random.Random(1))
    hand.fold()
    names, time = ["Anna", "Boris"], datetime(2026, 3, 1, 20)
    record = record_of(hand.view(0), names=names, id="7", time=time, tournament="4200")
    told = {"name": "Seat 1: *** Пятница", "unit": "€", "price": 1000, "entrants": 12}
    told |= {"prizes": [6000, 3600, 2400], "other_stacks": [1500, 900]}
    return replace(record, details={**record.details, EVENT: told | event})


def test_sidepots_own_tournament_counts_once_from_downloads_in_any_format(sidepot, tmp_path):
    early, late = own_hand(), own_hand(entries=2, extras=500, bounties=200, place=3, prize=2400)
    texts = [write(each) for each in (early, late) for write in (to_phh, to_ohh, to_pokerstars)]
    assert {event_of(parse(text)[0]) for text in texts[3:]} == {event_of(late)}
    assert event_of(late)[4:6] == ((6000, 3600, 2400), (1500, 900))
    assert figures(*texts[:3]) == [("EUR", 10, None, None, None)]
    assert figures(*texts) == [("EUR", 25, 26, 1, 3)]
    bare = replace(late, details={"year": 2026, "month": 3, "day": 1})
    assert figures(to_phh(bare), to_pokerstars(bare), to_ohh(bare), texts[3]) == figures(*texts)
    (tmp_path / "both.txt").write_text(texts[2] + texts[5] + texts[2], "utf-8")
    merged = sidepot("convert", tmp_path / "both.txt", "--to", "ohh").out
    assert figures(merged) == [("EUR", 25, 26, 1, 3)]


@pytest.mark.parametrize("wrong", [{"price": "1"}, {"prizes": [-1]}, {"place": True}, {"unit": 1}])
def test_an_own_event_with_a_wrong_value_tells_nothing(wrong):
    assert event_of(parse(to_phh(own_hand(**wrong)))[0]) is None


def test_prizes_count_only_where_everyone_left_is_in_the_hand():
    def prizes(hand, *files):
        return Prizes(reports(hand, *files)).at(seating_of(parse(hand)[0]))

    assert prizes(BUBBLE, STARS) == (35.1, 18.9)
    assert prizes(BUBBLE) == prizes(BUBBLE, STARS.replace("$35.10 (65%)", "still playing")) == ()
    large = STARS.replace("6 players", "60 players")
    assert prizes(BUBBLE, large) == ()
    out = "Clara finished the tournament in 3rd place"
    later = all_in(502, {"Anna": 5000, "Boris": 3000, "Clara": 1000}, out)
    assert prizes(BUBBLE, large, later) == (35.1, 18.9)
    assert prizes(all_in(400, {"Anna": 900, "Boris": 800, "Clara": 700}), large, later) == ()
    assert prizes(BUBBLE, large, later.replace("3rd", "7th")) == ()


@pytest.mark.parametrize(
    ("paid", "is_deal"),
    [
        ("50 30 20", False),
        ("40 30 20 10", False),
        ("30 20 11.90 8 6.50 5", False),
        ("22 22 22 4", False),
        ("100.04 100 70 49 34 24", False),
        ("86 84 49 34 24 17", True),
        ("80 72 67 34 24 17", True),
        ("73 73 73 34 24 17", True),
        ("199 116 103 90 85 41", True),
    ],
)
def test_what_was_agreed_in_a_deal_is_not_taken_for_the_prizes(paid, is_deal):
    amounts = [float(each) for each in paid.split()]
    names = "Boris", "Anna", "Clara", "Dan", "Egor", "Fay"
    won = [f"${each:.2f}" for each in amounts] + [""] * 3
    rows = [f"  {at + 1}: {name} (Peru), {won[at]}\n" for at, name in enumerate(names)]
    summary = STARS[: STARS.index("  1: ")] + "".join(rows)
    found = Prizes(reports(summary)).at(seating_of(parse(BUBBLE)[0]))
    assert found == (() if is_deal else tuple(amounts[:3]))


@pytest.mark.parametrize(
    ("place", "won", "right"),
    [("1st", "$30", (30,)), ("2nd", "$0", (30,)), ("1st", "$24", ()), ("3rd", "$0", ())],
)
def test_a_players_own_prize_may_show_that_the_winner_takes_all(place, won, right):
    summary = GG.replace("1,204", "3").replace("11,076.8", "30").replace("3rd", place)
    hand = BUBBLE.replace("PokerStars Hand", "Poker Hand").replace("7001", "8001")
    known = Prizes(reports(summary.replace("$1,017.5", won)))
    assert known.at(seating_of(parse(hand)[0])) == right


def test_the_review_finds_the_prizes_or_says_that_it_judged_in_chips(sidepot, tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "hands.txt").write_text(BUBBLE, "utf-8")
    in_chips = sidepot("review", folder, "--json").out
    told = sidepot("review", folder, "--prizes", "35.1,18.9", "--json").out
    (folder / "summary.txt").write_text(STARS, "utf-8")
    found = sidepot("review", folder, "--json").out
    assert "judged by chips" in in_chips
    assert "own prizes. Prizes: 35.1; 18.9." in found
    options = [json.loads(each)["decisions"][0]["options"] for each in (found, told, in_chips)]
    assert options[0] == options[1] != options[2]


def test_the_commands_take_summaries_in_folders_and_zips(sidepot, tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "stars.txt").write_text(STARS, "utf-8")
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("a.txt", GG)
        archive.writestr("b.txt", WINAMAX)
    assert [each.id for each in tournament_results(folder)] == ["7001", "8001", "9001"]
    for hands in 0, 1:
        checked = json.loads(sidepot("check", folder, "--json").out)
        assert (checked["hands"], checked["problems"], checked["notes"]) == (hands, [], [])
        (folder / "hands.txt").write_text(BUBBLE, "utf-8")
    listed = sidepot("stats", folder, "--tournaments", "--json", "--since", "2025-03-06")
    (only,) = json.loads(listed.out)["tournaments"]
    assert only.items() >= {"id": "9001", "buy_in": 4, "prize": 6.3, "net": 2.3, "place": 6}.items()
    table = sidepot("stats", folder, "--tournaments").out
    assert "Buy-ins 40.00, prizes 1,036.40, net +996.40, ROI +2,491.0%." in table
    assert '"position"' in sidepot("stats", folder, "--tournaments", "--position", "BB").err


def test_a_summary_that_is_cut_off_never_spoils_the_whole_one():
    for text, right in zip(SUMMARIES, RIGHT, strict=True):
        for end in (at for at, sign in enumerate(text) if sign == "\n"):
            assert figures(text[:end], text) == [right], text[:end]


def test_damaged_text_never_crashes():
    rng = random.Random(1)
    noise = [*"0123456789$€,.:/+ ()[]#\n", "", "9" * 40, " Entry", "\n1: ", "٣", "²", "Bounty"]
    out = "Anna finished the tournament in 3rd place and received $1.00."
    texts = [*SUMMARIES, all_in(1, {"Boris": 4000, "Clara": 3000, "Anna": 2000}, out)]
    for _ in range(600):
        signs = list(rng.choice(texts))
        for _ in range(rng.randint(1, 6)):
            signs[rng.randrange(len(signs))] = rng.choice(noise)
        for result in results_of(reports("".join(signs), STARS)):
            assert (result.buy_in or 0) >= 0
            assert (result.prize or 0) >= 0
