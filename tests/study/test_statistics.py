"""Each statistic, against a count made from the text of the hands, with none of Sidepot's code."""

import json
import re
import shlex
import tomllib
from collections import Counter, defaultdict

import pytest

from sidepot.history.seats import Game
from sidepot.study.filters import read_filters
from tests.study.hands import mixed_bag, played_by, with_anna, write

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


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    return write(tmp_path_factory.mktemp("bag") / "bag.phhs", mixed_bag(200))


@pytest.fixture(scope="module")
def caller(tmp_path_factory):
    hands = played_by(["caller"] + ["nit"] * 5, 150)
    return write(tmp_path_factory.mktemp("caller") / "caller.phhs", hands)


@pytest.mark.parametrize(
    "flags",
    ["--cards=22+,A2+,K2+", "--street=flop", "--did=vpip", "--lost=0", "--sort=win --limit=90"],
)
def test_no_leak_is_told_of_hands_that_were_chosen_by_their_play(sidepot, caller, flags):
    command = "stats", caller, "--player=Anna", "--leaks", *flags.split()
    assert [each["leaks"] for each in json.loads(sidepot(*command, "--json").out)["leaks"]] == [[]]
    assert f"not compared under {flags.partition('=')[0]}" in sidepot(*command).out


def test_the_command_that_a_leak_names_lists_its_hands(sidepot, caller):
    command = "stats", caller, "--player=Anna", "--leaks", "--players=2,5-6", "--stack=-120"
    first = json.loads(sidepot(*command, "--json").out)["leaks"][0]["leaks"][0]
    flags = shlex.split(re.search("sidepot replay … (.*)", sidepot(*command).out)[1])
    is_more = first["rate"] > first["reference"]
    count = first["times"] if is_more else first["chances"] - first["times"]
    assert len(sidepot("replay", caller, *flags, "--json").out.splitlines()) == count


def test_cash_games_and_tournaments_have_their_own_rows_and_charts(sidepot, bag, tmp_path):
    run = sidepot("stats", bag, "--player=Anna", "--json", "--plot", plot := tmp_path / "plot.svg")
    units = [row["unit"] for row in json.loads(run.out)["players"]]
    assert units == ["EUR", "USD", "tournament chips"]
    assert plot.read_text("utf-8").count('id="axes_') == 3


def test_reviews_of_cash_games_and_tournaments_are_added_up_apart(sidepot, tmp_path):
    hands = [with_anna(1, "AsAh", "6 f f f f f", id=id, day="2026-02-01") for id in range(1, 6)]
    path = write(
        tmp_path / "both.phhs", [*hands[:3], *(f"{each}level = 1\n" for each in hands[3:])]
    )
    told = sidepot("review", path, "--player=Anna", "--workers=1").out
    assert re.findall(r"^(.*)\n(\d) hands:", told, re.M) == [
        ("Cash games", "3"),
        ("Tournaments", "2"),
    ]


def test_thousands_in_a_filter():
    filters = read_filters({"won": "1,500", "stakes": "500/1,000"})
    stakes, result = filters.conditions
    assert (result.test(2), result.test(1500)) == (False, True)
    assert stakes.test(Game("", "chips", 500, 1000, 0, True))
