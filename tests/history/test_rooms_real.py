"""Real exports: the verdicts, round trips, and PokerKit reading what Sidepot writes."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.sites import MORE_ROOMS, ROOMS, compare_with_pokerkit
from sidepot.history import check, stats
from sidepot.history.conversion import convert
from sidepot.history.formats.registry import WRITTEN
from sidepot.history.records.clock import played_at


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


WRONG_AT_THE_SOURCE = {
    # A call of 0.50 after a live post of 0.50 does not reach 1.50. The pot of 6.50 needs 1.00.
    "winamax/hhsmithy/HandActionTests-PostingDead.txt": "illegal",
    # The flop is 3d 3s 2s, and the summary has 7h Qs 3c.
    "winamax/hhsmithy/StreetTests-Flop.txt": "mismatch",
    # One hand has all six names blank, so none of its actions has an owner.
    "888/pokerregion/tournament-78669773.txt": "unreadable",
    # A flop of two cards.
    "888/hhsmithy/invalid/ValidHandTests-InValidHand_1.txt": "illegal",
    # These three stop before anyone is paid.
    "partypoker/hhsmithy/Limits-Limit6.txt": "unfinished",
    "partypoker/hhsmithy/invalid/ValidHandTests-InValidHand_1.txt": "unfinished",
    "wpn/hhsmithy/invalid/ValidHandTests-InValidHand_1.txt": "unfinished",
    # Four hole cards each, in Hold'em.
    "ipoker/hhsmithy/HandActionTests-PostingDead.txt": "illegal",
    # The winner's line is copied to a seat that is dealt nothing: 4.88 is paid of 2.50 put in.
    "ipoker/hhsmithy/Seats-Full_Ring_10_Handed_.txt": "unreadable",
    # The big blind is not among the players.
    "ipoker/hhsmithy/invalid/ValidHandTests-InValidHand_1.txt": "unreadable",
    # 0.08 + 0.08 + 0.02 + 0.03 make 0.21, and 0.20 is paid, with no rake.
    "wpn/hhsmithy/V2-HandActionTests-PostingDead.txt": "mismatch",
}


@pytest.fixture(scope="module")
def more_audits(histories):
    return list(check(*(histories / room for room in MORE_ROOMS)))


def test_in_the_other_rooms_too_only_what_is_wrong_at_the_source_is_flagged(more_audits, histories):
    flagged = [
        (Path(each.file).relative_to(histories).as_posix(), each.problem.kind)
        for each in more_audits
        if not each.ok
    ]
    assert (len(more_audits), sorted(flagged)) == (1180, sorted(WRONG_AT_THE_SOURCE.items()))


def in_a_row(audits):
    """Pairs of hands at one table, in which the big blind goes on to post the small one."""
    tables = defaultdict(dict)
    for each in audits:
        is_a_session = not re.search("hhsmithy/|selected", Path(each.file).as_posix())
        if each.ok and each.record and is_a_session:
            tables[each.file, each.record.details.get("table")][each.id] = each
    for hands in tables.values():
        in_order = sorted(hands.values(), key=lambda each: played_at(each.record.details))
        for before, after in pairwise(in_order):
            small = after.record.setup.small_blind_seat
            big = before.record.names[before.record.setup.big_blind_seat]
            if small is not None and after.record.names[small] == big:
                yield before, after


def test_each_stack_is_the_last_one_and_the_net_of_the_hand_between(audits, more_audits):
    """The next hand's stacks are a source that no reader uses. Players also add chips."""
    same, others, losing_pairs = Counter(), Counter(), set()
    for before, after in in_a_row(audits + more_audits):
        was, now = before.record, after.record
        for name, stack, net in zip(was.names, was.setup.stacks, before.net, strict=True):
            if name not in now.names or was.unknown_stacks or now.unknown_stacks:
                continue
            start = now.setup.stacks[now.names.index(name)]
            added = Fraction(start, 10**now.decimals) - Fraction(stack + net, 10**was.decimals)
            if added < 0:
                losing_pairs.add(was.id)
            elif not added:
                same[was.site] += 1
            # Players top up to, or by, a round sum. A misreading would be of a blind or a rake.
            elif start % (10 * now.setup.structure.big_blind) and added % 5:
                others[was.site] += 1
    # An orbit or more is missing after each of these two.
    assert losing_pairs == {"198560142", "712021392"}
    for site in ("PokerStars", "PokerNow", "888poker", "partypoker", "iPoker"):
        assert same[site] > 700
        assert others[site] < same[site] / 200, others


@pytest.mark.parametrize("target", WRITTEN)
def test_round_trips_from_the_other_rooms_keep_the_money(more_audits, target):
    for each in [each for each in more_audits if each.ok and each.record][::6]:
        assert convert(each, target).refusal is None
