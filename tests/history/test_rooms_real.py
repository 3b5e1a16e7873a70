"""Real exports: the verdicts, round trips, and PokerKit reading what Sidepot writes."""

from pathlib import Path

import pytest

from benchmarks.sites import ROOMS, compare_with_pokerkit
from sidepot.history import check, stats
from sidepot.history.conversion import convert
from sidepot.history.formats.registry import WRITTEN


@pytest.fixture(scope="module")
def audits(histories):
    return list(check(*(histories / room for room in ROOMS)))


def test_only_the_hands_that_are_wrong_at_the_source_are_flagged(audits):
    assert len(audits) == 5308
    flagged = {(Path(each.file).stem[-32:], each.problem.kind) for each in audits if each.problem}
    assert sum(not each.ok for each in audits) == len(flagged)
    assert flagged == {
        ("Limits-AnteTable", "mismatch"),
        ("ExtraHands-UncontestedWinnerFlash"[-32:], "mismatch"),
        ("PlayerTests-WithSittingOut", "unreadable"),
        ("GeneralHands-MultiplePosts", "mismatch"),
        ("RushAndCash10648915_0.02_0.05_6max"[-32:], "mismatch"),
        ("StreetTests-River", "illegal"),  # the 5 of diamonds is on the flop and in a hand
        ("ValidHandTests-InValidHand_1", "unfinished"),
        ("log4", "unfinished"),
        ("log5", "unfinished"),
    }


def test_every_hand_balances(audits):
    for each in audits:
        if each.ok and not each.side_payments:
            assert sum(each.net) == each.hand.setup.house_money - each.hand.result.rake


def test_a_log_and_its_conversion_by_another_program_agree(audits):
    def nets(suffix):
        played = [each for each in audits if each.file.endswith(f"tROb3yN.{suffix}")]
        return [each.net for each in played]

    assert nets("csv") == nets("ohh") != []


def test_tournament_chips_are_kept_apart(audits):
    logs = [
        each for each in audits if "pokernow" in Path(each.file).parts and "drkyoda" in each.file
    ]
    assert len({each.file for each in logs if each.record.tournament}) == 2
    quiet = [each for each in logs if each.ok and len(each.hand.result.shown) < 2]
    assert {player.unit for player in stats(quiet)} == {"chips", "tournament chips"}


@pytest.mark.parametrize("target", WRITTEN)
def test_round_trips_keep_the_money(audits, histories, target):
    phh = list(check(histories / "phh" / "wsop-2023", histories / "phh" / "pluribus" / "102.phhs"))
    sound = [each for each in audits if each.ok]
    hard = [each for each in sound if each.notes or each.side_payments or each.record.runouts > 1]
    for each in phh + hard + sound[::40]:
        # It gives text only when that reads back to the same money.
        assert convert(each, target).refusal is None


def test_pokerkit_reads_our_text_to_the_same_stacks(audits):
    counts = compare_with_pokerkit([each for each in audits if each.ok][::50])
    for target in ("PHH", "PokerStars text"):
        assert counts[target]["agree"] > 85
        assert counts[target]["DISAGREE"] == 0
