"""Each statistic, against a count made from the text of the hands, with none of Sidepot's code."""

import json
import re
import tomllib
from collections import Counter, defaultdict

import pytest

from sidepot.study.reference import sample, stored_reference
from tests.study.hands import played_by, write

POSITIONS = "SB", "BB", "UTG", "HJ", "CO", "BTN"


def streets_of(hand):
    """For each street, its moves: a seat, and f, c (check), k (call) or r."""
    streets, bets = [[]], {0: 5, 1: 10}
    for words in map(str.split, hand["actions"]):
        if words[:2] == ["d", "db"]:
            streets, bets = [*streets, []], {}
        elif words[1] in ("f", "cc", "cbr"):
            seat, price = int(words[0][1:]) - 1, max(bets.values(), default=0)
            kind = {"f": "f", "cbr": "r", "cc": "k" if bets.get(seat, 0) < price else "c"}[words[1]]
            bets[seat] = int(words[2]) if kind == "r" else price * (kind != "f")
            streets[-1].append((seat, kind))
    return streets


def chances_in(hand):
    """A seat, a statistic, and whether the chance was taken."""
    preflop, *later = streets_of(hand)
    raisers = [seat for seat, kind in preflop if kind == "r"]
    for at, (seat, kind) in enumerate(preflop):
        before = "".join(kind for _, kind in preflop[:at])
        yield from [(seat, "vpip", kind in "kr"), (seat, "pfr", kind == "r")]
        if re.fullmatch("f*", before):
            yield from [(seat, "open_raise", kind == "r"), (seat, "limp", kind == "k")]
            yield from [(seat, "steal", kind == "r")] * (POSITIONS[seat] in ("CO", "BTN", "SB"))
        if re.fullmatch("f{2,}rf*", before) and seat < 2:
            yield seat, "fold_to_steal", kind == "f"
        if before.count("r") == 1:
            yield seat, "three_bet", kind == "r"
        if before.count("r") == 2:
            yield seat, "four_bet", kind == "r"
            yield from [(seat, "fold_to_three_bet", kind == "f")] * (seat == raisers[0])
    for number, moves in enumerate(later):
        for at, (seat, kind) in enumerate(moves):
            bettors = [each for each, kind in moves[:at] if kind == "r"]
            if [kind for each, kind in moves[:at] if each == seat] == ["c"]:
                yield seat, "check_raise", kind == "r"
            if not number and raisers and not bettors and seat == raisers[-1]:
                yield seat, "continuation_bet", kind == "r"
            if not number and raisers and bettors == raisers[-1:]:
                yield seat, "fold_to_continuation_bet", kind == "f"


def counted(hands):
    times, chances, nets = Counter(), Counter(), defaultdict(Counter)
    for hand in map(tomllib.loads, hands):
        taken = defaultdict(bool)
        for seat, stat, did in chances_in(hand):
            taken[seat, stat] |= did
        for (seat, stat), did in taken.items():
            chances[hand["players"][seat], POSITIONS[seat], stat] += 1
            times[hand["players"][seat], POSITIONS[seat], stat] += did
        folded = {seat for moves in streets_of(hand) for seat, kind in moves if kind == "f"}
        for seat, stack in enumerate(hand["finishing_stacks"]):
            column = "non_showdown_net" if seat in folded or len(folded) == 5 else "showdown_net"
            nets[hand["players"][seat], POSITIONS[seat]][column] += stack - 1000
    return times, chances, nets


def test_every_statistic_by_position(sidepot, tmp_path):
    hands = list(played_by(["regular"] * 4 + ["caller", "random"], 240))
    hands += played_by(["regular"] * 6, 240)
    times, chances, nets = counted(hands)
    stats = {stat for *_, stat in +times}
    assert len(stats) == 12, "the hands must offer them all"
    run = sidepot("stats", write(tmp_path / "all.phhs", hands), "--by", "position", "--json")
    rows = json.loads(run.out)["players"]
    assert len(rows) == 36
    for row in rows:
        place = row["player"], row["position"]
        for stat in stats:
            offered = chances[*place, stat]
            assert row["chances"][stat] == offered, (place, stat)
            rate = pytest.approx(times[*place, stat] / offered, abs=1e-4) if offered else None
            assert row[stat] == rate, (place, stat)
        for column in "showdown_net", "non_showdown_net":
            assert row[column] == nets[place][column]


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("month", {"2025-01": 1, "2025-02": 2, "2025-03": 1, "2026-01": 2}),
        ("stakes", {"1/2": 5, "5/10": 1}),
        ("hand", {"AA": 1, "KK": 1, "AKs": 1, "AKo": 1, "93o": 1, "72o": 1}),
    ],
)
def test_groups(sidepot, year, by, groups):
    rows = json.loads(sidepot("stats", year, "--player", "Anna", "--by", by, "--json").out)
    assert {row[by]: row["hands"] for row in rows["players"]} == groups


def leaks_of(sidepot, path, name):
    run = sidepot("stats", path, "--player", name, "--leaks", "--json")
    [found] = json.loads(run.out)["leaks"]
    return {(leak["stat"], leak["rate"] > leak["reference"]) for leak in found["leaks"]}


def test_a_caller_has_leaks_and_the_reference_has_none(sidepot, tmp_path):
    path = write(tmp_path / "hands.phhs", played_by(["caller"] + ["strong"] * 5, 150))
    assert leaks_of(sidepot, path, "Anna") >= {("vpip", True), ("limp", True), ("pfr", False)}
    path = write(tmp_path / "hands.phhs", played_by(["strong"] * 6, 150))
    assert leaks_of(sidepot, path, "Anna") == set()


def test_the_reference_is_that_of_todays_bot():
    assert sample() == stored_reference()["sample"], "run python -m sidepot.study.reference"
