"""`sidepot stats`. The figures are worked out from the hands in data/."""

import csv
import json
import re
from dataclasses import replace
from datetime import time
from decimal import Decimal

import pytest

from sidepot.history import audit, check, parse, read, stats, to_ohh, to_phh
from sidepot.history.files import batches
from tests.dealing import act, rigged
from tests.history.rooms import FILES


@pytest.fixture
def stars(tmp_path):
    """Without the all-ins before the turn, whose chances need the compiler."""
    hands = FILES["stars.txt"].split("\n\n\n\n")
    (tmp_path / "a.txt").write_text("\n\n".join(hands[:1] + hands[2:]), "utf-8")
    return tmp_path / "a.txt"


def test_units_are_never_added_together(stars):
    anna = {each.unit: each for each in stats(check(stars)) if each.player == "anna"}
    nets = {unit: each.net for unit, each in anna.items()}
    dollars, rupees = Decimal("36.75"), Decimal("397.75")
    assert nets == {"USD": dollars, "INR": rupees, "chips": 30, "tournament chips": 162}
    assert anna["USD"].hands == 3
    assert anna["USD"].bb_per_100 == pytest.approx((39.30 - 2.50 - 0.10) / 3 * 100)


def test_json_begins_with_the_figures_that_it_always_had(sidepot, stars):
    told = json.loads(sidepot("stats", stars, "--player", "anna", "--json").out)
    row = next(row for row in told["players"] if row["unit"] == "USD")
    assert dict(list(row.items())[:12]) == {
        "player": "anna",
        "unit": "USD",
        "hands": 3,
        "net": 36.75,
        "bb_per_100": 1223.33,
        "adjusted_net": 36.75,
        "vpip": 1,
        "pfr": 0.3333,
        "three_bet": 0.5,
        "aggression": None,
        "went_to_showdown": 0.6667,
        "won_at_showdown": 1,
    }


def test_an_all_in_is_adjusted_to_its_chances_unless_it_was_cashed_out(stars, tmp_path):
    rupees = {each.player: each for each in stats(check(stars)) if each.unit == "INR"}
    assert rupees["boris"].adjusted_net == pytest.approx(950 * 2 / 44 - 500)  # two kings are left
    assert rupees["anna"].adjusted_net == 397.75
    (tmp_path / "b.phh").write_text(
        to_phh(act(rigged(["KsKh", "AsAh"], "2c7d9h 3s Kd"), "c c c c a c"))
    )
    kings, aces = stats(check(tmp_path / "b.phh"))
    assert (kings.net, kings.adjusted_net) == (200, pytest.approx(400 * 2 / 44 - 200))
    assert aces.adjusted_net == pytest.approx(400 * 42 / 44 - 200)


def test_the_table(sidepot, stars):
    lines = sidepot("stats", stars, "--top", "1").out.splitlines()
    assert lines[lines.index("USD") + 1 :][:2] == [
        "Player  Hands     Net    bb/100  Adjusted  VPIP  PFR  3-bet  AF  WTSD  W$SD",
        "anna        3  +36.75  +1,223.3    +36.75   100   33     50   -    67   100",
    ]
    assert "Турнирные фишки" in sidepot("stats", stars, "--lang", "ru").out


@pytest.mark.parametrize("name", ["=1+1", "+x", "@x", "-x", "a;=1"])
def test_a_name_stays_text_in_a_spreadsheet(sidepot, stars, name):
    stars.write_text(stars.read_text("utf-8").replace("anna", name), "utf-8")
    (row, *_) = csv.DictReader(
        sidepot("stats", stars, "--csv", f"--player={name}").out.splitlines()
    )
    assert row["player"] == ("a;'=1" if ";" in name else f"'{name}")
    assert row["net"] == "397.75"


def test_the_plot_has_a_chart_for_each_unit(sidepot, stars, tmp_path):
    assert sidepot("stats", stars, "--player", "boris", "--plot", tmp_path / "w.svg").status == 0
    drawn = (tmp_path / "w.svg").read_text("utf-8")
    assert drawn.count("<!-- Winnings -->") == 4
    assert drawn.count("boris, all-in adjusted") == 1


def test_hands_with_a_problem_are_not_counted(sidepot, stars):
    stars.write_text(stars.read_text("utf-8").replace("calls $19", "calls $9"), "utf-8")
    run = sidepot("stats", stars, "--player", "bo")
    assert (run.status, "bo played none" in run.err, "not counted" in run.out) == (2, True, True)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_hand_in_exports_that_overlap_counts_once(sidepot, stars, tmp_path, monkeypatch, workers):
    monkeypatch.setattr(batches, "BATCH", 1)
    again = tmp_path / "b.txt"
    # Another player's export of the same hands does not show our cards.
    again.write_text(re.sub("Dealt to .*\n", "", stars.read_text("utf-8")), "utf-8")
    once, twice = (
        json.loads(sidepot("stats", *files, "--json", "--workers", workers).out)
        for files in ([stars], [stars, again])
    )
    assert (once["repeated"], twice["repeated"], twice["players"]) == (0, 6, once["players"])
    assert stats(check(stars, again)) == stats(check(stars))
    assert "6 repeated hands" in sidepot("stats", stars, again).out


@pytest.mark.parametrize(
    "change", [{"site": "Other"}, {"id": "7"}, {"details": {"year": 2001, "month": 1, "day": 1}}]
)
def test_other_hands_are_no_repeats(stars, change):
    record = next(read(stars))
    assert {each.hands for each in stats(map(audit, [record, replace(record, **change)]))} == {2}


def test_without_a_site_the_table_tells_hands_apart(stars):
    record = replace(next(read(stars)), site="")
    other = replace(record, details={**record.details, "table": "Another"})
    hands = [record, other, *parse(to_ohh(record))]
    assert {each.hands for each in stats(map(audit, hands))} == {2}


@pytest.mark.parametrize("missing", [{"site": "", "details": {"time": time(19)}}, {"id": ""}])
def test_a_hand_that_nothing_tells_from_another_always_counts(stars, missing):
    record = replace(next(read(stars)), **missing)
    assert {each.hands for each in stats(map(audit, [record, record]))} == {2}


def test_every_name_that_played_no_hand_is_reported(sidepot, stars):
    run = sidepot("stats", stars, "--player", "ivan", "--player", "olga", "--player", "anna")
    assert (run.status, re.findall(r"(\w+) played none", run.err)) == (2, ["ivan", "olga"])


def test_the_library_and_json_have_the_same_names_and_units(sidepot, stars):
    rows = json.loads(sidepot("stats", stars, "--json").out)["players"]
    for row, player in zip(rows, stats(check(stars)), strict=True):
        assert row.pop("chances") == player.chances
        same = {name: getattr(player, name) for name in row}
        same |= {name: float(same[name]) for name in row if name.endswith("net")}
        assert row == pytest.approx(same, abs=0.005)
