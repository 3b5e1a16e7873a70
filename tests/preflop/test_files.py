import io
import json
from pathlib import Path
from random import Random
from zipfile import ZipFile

import numpy as np
import pytest

from sidepot import NoLimit, Rules, SaveError
from sidepot.game.save import seal
from sidepot.odds import Range, RangeError
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver import (
    Lock,
    PreflopSizes,
    PreflopSolution,
    PreflopSpot,
    Solution,
    export_range,
    solve_preflop,
)

FIXTURE = Path(__file__).parents[1] / "data" / "format-3" / "short.preflop"
AA, SEVEN_TWO = CELL_NAMES.index("AA"), CELL_NAMES.index("72o")


def changed(change_header=lambda header: None, **members):
    """The fixture, with a checksum that fits the change."""
    file = io.BytesIO()
    with ZipFile(FIXTURE) as source, ZipFile(file, "w") as copy:
        header = json.loads(source.read("preflop.json"))
        del header["checksum"]
        change_header(header)
        members["preflop.json"] = seal("preflop", header)
        for name in source.namelist():
            copy.writestr(name, members.get(name, source.read(name)))
    return file


def test_all_of_a_spot_and_its_play_is_kept():
    spot = PreflopSpot(
        NoLimit(50, 100, ante=10),
        [900, 1500, 1200],
        rules=Rules(rake_percent=2.5, rake_cap=30),
        straddles={2: 200},
        prizes=[60, 40],
        other_stacks=[700],
        bounties=[5, 5, 10],
        sizes=PreflopSizes(opens="2x, all-in", limps=False),
        played="SB raises, BB folds",
        added=["BB raises to 4.5bb"],
        locks=[Lock("SB shoves, BB", {"call": 0.5, "fold": 0.5}, "22-55")],
    )
    solved = solve_preflop(spot, iterations=20)
    solved.save(file := io.BytesIO())
    opened = PreflopSolution.load(file)
    assert (opened.spot, opened.values, opened.errors) == (spot, solved.values, solved.errors)
    before, after = (each.at("SB shoves") for each in (solved, opened))
    assert np.array_equal(before.frequencies, after.frequencies)
    assert np.array_equal(before.values, after.values)


def test_a_file_of_version_1_opens():
    """It is all-in or fold for two players with ten big blinds, whose equilibrium is known."""
    solution = PreflopSolution.load(FIXTURE)
    assert solution.at().overall[1] == pytest.approx(0.583, abs=0.01)
    call = solution.at("SB shoves")
    assert call.overall[1] == pytest.approx(0.374, abs=0.01)
    assert call.frequencies[[AA, SEVEN_TWO], 1].round().tolist() == [1, 0]
    assert solution.values[1] == pytest.approx(-0.045, abs=0.002)


@pytest.mark.parametrize(
    "damage",
    [
        {"change_header": lambda header: header["spot"].update(stacks=[1000] * 3)},
        {"change_header": lambda header: header["spot"].update(played=[1])},
        {"change_header": lambda header: header["arrays"].pop("values")},
        {"change_header": lambda header: header["arrays"]["values"].update(type="object")},
        {"change_header": lambda header: header["arrays"]["values"].update(shape=[10**9] * 2)},
        {"errors": np.full(2, np.nan).tobytes()},
        {"first": bytes(7 * 8)},
    ],
)
def test_contents_that_do_not_fit_are_refused(damage):
    assert PreflopSolution.load(changed()).iterations
    with pytest.raises(SaveError, match="damaged"):
        PreflopSolution.load(changed(**damage)).at("SB shoves, BB calls")


def test_a_changed_byte_is_refused_or_harmless():
    whole, rng, values = FIXTURE.read_bytes(), Random(1), PreflopSolution.load(FIXTURE).values
    refused = 0
    for _ in range(150):
        at = rng.randrange(len(whole))
        damaged = whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        try:
            assert PreflopSolution.load(io.BytesIO(damaged)).values == values
        except SaveError:
            refused += 1
    assert refused > 100


def test_other_files_are_named_for_what_they_are():
    with pytest.raises(SaveError, match="newer Sidepot"):
        PreflopSolution.load(changed(lambda header: header.update(version=2)))
    with pytest.raises(SaveError, match="sidepot solve opens it"):
        PreflopSolution.load(FIXTURE.parents[1] / "format-2" / "turn.solution")
    with pytest.raises(SaveError, match="sidepot preflop opens it"):
        Solution.load(FIXTURE)


def test_ranges_as_other_programs_write_them():
    given = {"AA": 0.999, "KK": 1, "AKs": 0.5, "AQo": 0.5, "22": 0.25, "72o": 0.004}
    weights = [given.get(cell, 0) for cell in CELL_NAMES]
    assert export_range(weights) == "AA,AKs:0.5,KK,AQo:0.5,22:0.25"
    assert export_range(weights, "gto+") == "AA,KK,[50.0]AKs,AQo[/50.0],[25.0]22[/25.0]"
    assert export_range(weights, "equilab") == "KK+, AKs, AQo"
    assert Range(export_range(weights, "gto+")) == Range(export_range(weights))
    assert Range("[12.5]AsKs, 22[/12.5], QQ") == Range("AsKs:0.125, 22:0.125, QQ")
    for unclosed in "[50]AKs", "[50]AKs[/60]", "[150]AKs[/150]":
        with pytest.raises(RangeError):
            Range(unclosed)
