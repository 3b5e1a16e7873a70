"""Sound flags and files, each with one thing changed. The command answers or refuses."""

import json
import re
from pathlib import Path
from random import Random
from zipfile import ZipFile

import numpy as np
import pytest

from sidepot.solver.preflop.files import FORMAT

DATA = Path(__file__).parents[1] / "data"
PIECES = [
    *"019.,;:|=%/-+xeak[]@!٣²\0\x1b \n", "00", "bb", "nan", "inf", "1e9", "1e-9", "0.0001",
    "9" * 13, "9" * 400, " chips", "fold", "call", "all-in", "Ks", "BB", "none",
]  # fmt: skip
JUNK = [
    *[None, True, 0, -1, 1, 3, 0.5, 1e-300, 10**12, 10**30, 1e308, float("nan"), "", "AA", "2x"],
    *[[], {}, [[]], [0], [None], [1e308] * 3, {"flop": {}}, ["AA"] * 11],
]
SOLVE = {
    "": "[50.0]AKs[/50.0],TT+&99-77,AQs:0.5&JJ@50,87s",
    "--board": "Ks7h2d9c3s", "--pot": "7.5", "--stacks": "20,9.5,30", "--bets": "33%,2e150%,2bb",
    "--raises": "river ip: 2,5x", "--donks": "1/4 pot,2bb", "--last-bettor": "ip", "--rake": "5%",
    "--all-in-threshold": "67%", "--after": "check", "--prizes": "50,30,20", "--rake-cap": "1",
    "--other-stacks": "15x3", "--at": "bet 2, call", "--show": "AKs,77", "--runouts": "40",
    "--lock": "check | no made hand | check = 80%, bet 2 = 20%", "--accuracy": "0.5%",
}  # fmt: skip
PREFLOP = {
    "--stacks": "8,12.5,6", "--blinds": "0.5/1", "--ante": "0.125", "--prizes": "50,30,20",
    "--other-stacks": "15x3", "--bounties": "5", "--opens": "a", "--three-bets": "3x,all-in",
    "--limps": "none", "--at": "BTN shoves, SB calls, BB", "--show": "AQs,77", "--position": "BB",
    "--lock": "BTN raises to 2.2, SB | 22-55 | fold = 50%, shove = 50%", "--accuracy": "0.1",
}  # fmt: skip
SPOT = {
    "board": "Ks7h2d9c3s", "second_board": "2c3c4c5c7d", "ranges": ["TT+", "99-77,AQs", "AJs"],
    "pot": 7.5, "stacks": [20, 0, 30.25], "main_pots": [3], "limit": "pot-limit", "big_blind": 1,
    "bets": {"river": {"oop": [0.5, "2bb"], "ip": "e"}}, "raises": "2x", "max_raises": 1,
    "rules": {"rake_percent": 5, "rake_cap": 30}, "prizes": [5, 3], "other_stacks": [10],
    "locks": [{"at": "check", "hands": "AJs", "play": {"check": 1}}], "played": "bet 2.5, call",
}  # fmt: skip


def mistyped(text, rng):
    parts = re.findall(r"[0-9]+|[^\W\d]+|.", text) or [""]
    at = rng.randrange(len(parts))
    parts[at : at + rng.choice([0, 1, 1, 99])] = rng.choices(PIECES, k=rng.choice([0, 1, 1, 2]))
    return "".join(parts)


def changed(value, rng):
    """JSON's values, with one of them mistyped, dropped or of another type."""
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        if rng.random() < 0.1:
            del value[key]
        else:
            value[key] = changed(value[key], rng)
        return value
    return (
        mistyped(value, rng) if isinstance(value, str) and rng.random() < 0.6 else rng.choice(JUNK)
    )


def flags(command, given, rng):
    name = rng.choice(list(given))
    given = given | {name: mistyped(given[name], rng)}
    ranges = given.pop("").split("&") if "" in given else []
    return [command, *ranges, *(f"{flag}={text}" for flag, text in given.items()), "--iterations=2"]


def solve_flags(rng, file):
    return flags("solve", SOLVE, rng)


def preflop_flags(rng, file):
    return flags("preflop", PREFLOP, rng)


def spot_file(rng, file):
    file.write_text(json.dumps(changed(SPOT, rng)))
    return ["solve", "--spot", file, "--iterations=2", "--at=check", "--json"]


def rewrite(source, file, rng, change_header):
    """The zip stays sound, so that the change is found by what reads its members."""
    with ZipFile(DATA / source) as old, ZipFile(file, "w") as new:
        header, *arrays = old.namelist()
        chosen = rng.choice([header, rng.choice(arrays)])
        for name in old.namelist():
            data = old.read(name)
            if name == chosen == header:
                data = change_header(data)
            elif name == chosen:
                numbers = np.frombuffer(data, np.uint8).copy()
                at = rng.randrange(len(numbers) + 1) // 4 * 4
                numbers[at : at + rng.choice([1, 4, 8, 10**6])] = rng.choice([0, 1, 3, 127, 255])
                data = numbers.tobytes()
            new.writestr(name, data)


def solution_file(rng, file):
    names = "format-2/turn.solution", "format-2/turn-small.solution", "format-3/three-way.solution"
    rewrite(rng.choice(names), file, rng, lambda text: json.dumps(changed(json.loads(text), rng)))
    return ["solve", "--load", file, *rng.choice([[], ["--at=check", "--json"]])]


def preflop_file(rng, file):
    def resealed(text):
        saved = FORMAT.unseal(text)
        return FORMAT.seal(saved | {"spot": changed(saved["spot"], rng)})

    rewrite("format-3/short.preflop", file, rng, resealed)
    return ["preflop", "--load", file, *rng.choice([[], ["--json"]])]


@pytest.mark.parametrize(
    "case", [solve_flags, preflop_flags, spot_file, solution_file, preflop_file]
)
def test_changed_input_is_answered_or_refused(case, sidepot, tmp_path):
    runs = [sidepot(*case(Random(seed), tmp_path / "given")) for seed in range(12, 22)]
    assert {run.status for run in runs} == {0, 2}
    assert not any("nan" in run.out.split() for run in runs)
