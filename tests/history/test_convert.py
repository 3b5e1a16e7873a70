"""`sidepot convert`."""

import json
import os
import re
from decimal import Decimal

import pytest

from sidepot import Hand, NoLimit
from sidepot.history import audit, check, parse, to_ohh, to_phh, to_phhs, to_pokerstars
from tests.dealing import act
from tests.history.rooms import FILES, NETS, nets_of, write_all
from tests.history.test_phh import BOARD, DEAL, phh

SPLIT_CHIP = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, inf, 100]
actions = ["d dh p1 ????", "d dh p2 2c3d", "d dh p3 2h3s", "p3 cc", "p1 f # why?", "p2 cc",
  "d db AsKdQh", "p2 cc", "p3 cc", "d db Jc", "p2 cc", "p3 cc", "d db Td", "p2 cc", "p3 cc"]
winnings = [0, 2.5, 2.5]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return write_all(tmp_path / "in")


@pytest.mark.parametrize("suffix", [".phhs", ".ohh", ".txt"])
def test_every_format_keeps_the_money_and_reports_what_it_cannot_hold(sidepot, folder, suffix):
    output = folder.parent / f"out{suffix}"
    run = sidepot("convert", folder, "-o", output, "--json")
    told = json.loads(run.out)
    assert (run.status, told["written"], told["notes"]) == (0, len(NETS), [])
    expected = [NETS[each.id] for each in check(folder) if each.record]
    losses = " ".join(loss["message"] for loss in told["losses"])
    assert ("house money" in losses) == (suffix != ".ohh")
    if suffix == ".txt":
        assert "bounties, insurance and time bank payments: left out" in losses
        expected[expected.index(NETS["1"])] = {'an "na"': 120, "bo, ris": -20, "=vera": -100}
    again = list(check(output))
    assert list(map(nets_of, again)) == expected
    assert [each.record.tournament for each in again].count("77") == 2


@pytest.mark.parametrize("target", ["ohh", "pokerstars"])
def test_a_split_chip_an_unknown_stack_and_commentary(sidepot, tmp_path, target):
    (tmp_path / "a.phh").write_text(SPLIT_CHIP)
    run = sidepot("convert", tmp_path / "a.phh", "--to", target)
    (record,) = parse(run.out)
    assert list(nets_of(audit(record)).values()) == [-1, Decimal("0.5"), Decimal("0.5")]
    assert "unknown stacks" in run.err
    assert "commentary: left out" in run.err


def test_a_bad_hand_is_reported_and_left_out(sidepot, tmp_path):
    (tmp_path / "a.txt").write_text(FILES["gg.txt"].replace("to 240", "to 239"))
    run = sidepot("convert", tmp_path / "a.txt", "--to", "ohh")
    assert (run.status, len(parse(run.out))) == (1, 2)
    assert "hand TM300: illegal" in run.err


def test_an_input_is_never_overwritten(sidepot, folder):
    os.link(folder / "gg.txt", folder.parent / "same.txt")
    for output in (folder / "gg.txt", folder / ".." / "in" / "gg.txt", folder.parent / "same.txt"):
        run = sidepot("convert", folder, "-o", output, "--force")
        assert (run.status, "never overwritten" in run.err) == (2, True)
    assert (folder / "gg.txt").read_text("utf-8") == FILES["gg.txt"]


def test_another_file_is_replaced_only_when_asked(sidepot, folder):
    output = folder.parent / "out.ohh"
    output.write_text("mine")
    assert "--force" in sidepot("convert", folder, "-o", output).err
    assert output.read_text() == "mine"
    assert sidepot("convert", folder, "-o", output, "--force").status == 0
    assert len(parse(output.read_text())) == len(NETS)


@pytest.mark.parametrize(
    ("source", "output", "cause"),
    [
        ("in", "one.phh", "Name it .phhs"),
        ("missing", "out.ohh", "No hand could be written"),
        ("in", "out.doc", "--to"),
        ("in", "nowhere/out.ohh", "cannot be written"),
    ],
)
def test_a_failure_leaves_no_file(sidepot, folder, source, output, cause):
    run = sidepot("convert", folder.parent / source, "-o", folder.parent / output)
    assert (run.status, cause in run.err) == (2, True)
    assert [each.name for each in folder.parent.iterdir()] == ["in"]


@pytest.mark.parametrize("target", ["phh", "ohh", "pokerstars"])
def test_a_hand_is_written_under_the_rules_that_it_was_checked_by(sidepot, tmp_path, target):
    uncallable = [*DEAL, "p3 f", "p1 cbr 50", "p2 cbr 150", *BOARD]  # which `tda` refuses
    (tmp_path / "a.phh").write_text(phh(uncallable, starting_stacks=[50, 200, 200]))
    run = sidepot("convert", tmp_path / "a.phh", "--to", target, "--rules", "online")
    assert run.status == 0
    assert [audit(record).net for record in parse(run.out)] == [(50, -50, 0)]


@pytest.mark.parametrize(
    "flags",
    [
        ["convert"],
        ["convert", "--to", "doc"],
        ["convert", "--to", "ohh", "--json"],
        ["stats", "--csv", "--json"],
        ["stats", "--top", "-1"],
    ],
)
def test_a_wrong_flag_is_refused_in_the_users_language(sidepot, folder, flags):
    run = sidepot(*flags, folder, "--lang", "ru")
    assert (run.status, run.out) == (2, "")
    assert re.search("[а-я]{5}", run.err)


@pytest.mark.parametrize("target", ["phh", "ohh", "pokerstars"])
def test_a_tournaments_bounties_are_reported_lost(sidepot, folder, target):
    for file, is_lost in ("stars.txt", True), ("gg.txt", False):
        run = sidepot("convert", folder / file, "--to", target)
        assert ("bounties, prizes and places: left out" in run.err) == is_lost


def test_a_tournament_keeps_its_level():
    records = [each for each in parse(FILES["stars.txt"] + FILES["gg.txt"]) if each.tournament]
    again = parse("".join(to_phhs(records)))
    assert re.findall(r"Level (\w+)", "".join(map(to_pokerstars, again))) == ["IV", "XIV", "III"]


@pytest.mark.parametrize("name", ["pokernow.csv", "gg.txt"])
def test_an_id_is_the_same_by_way_of_another_format(name):
    for record in filter(lambda each: audit(each).ok, parse(FILES[name])):
        [by_ohh], [by_phh] = parse(to_ohh(record)), parse(to_phh(record))
        assert len({parse(to_pokerstars(each))[0].id for each in (record, by_ohh, by_phh)}) == 1


@pytest.mark.parametrize("write", [to_ohh, to_pokerstars])
def test_like_hands_without_ids_stay_two_hands(write):
    hand = Hand(NoLimit(1, 2), [200, 200])
    hand.fold()
    first, second = parse("".join(map(write, parse("".join(to_phhs([hand, hand]))))))
    assert first.id != second.id
    assert to_pokerstars(first).startswith(f"PokerStars Hand #{first.id}: ")
    assert "2000/01/01 00:00:00 ET" in to_pokerstars(first)


def test_mucks_are_written_in_their_order():
    hand = Hand(NoLimit(1, 2), [100, 100, 10], rules="online", showdown="manual")
    act(hand, "a c c c c c c c 10 c")
    hand.muck()
    hand.muck()
    while not hand.is_over:
        hand.show()
    assert audit(parse(to_pokerstars(hand))[0]).net == hand.result.net
