import csv
import io
import json
import shlex
import subprocess
import sys
from random import Random

import pytest

from sidepot import Hand, NoLimit
from sidepot.history import record_of, to_phh
from sidepot.odds import Range

SMALL = "--seats 3 --stacks 20"


@pytest.fixture
def preflop(sidepot):
    def run(flags, status=0):
        done = sidepot("preflop", *shlex.split(flags))
        assert done.status == status, done.err
        return json.loads(done.out) if "--json" in flags and not status else done

    return run


def test_each_seats_opening_is_drawn(preflop):
    out = preflop(SMALL).out
    assert [line[:3].strip() for line in out.splitlines() if "is first in" in line] == ["BTN", "SB"]
    assert "No-limit, 3 seats. Each has 20bb. No rake." in out
    assert max(map(len, out.splitlines())) <= 80
    russian = preflop(f"{SMALL} --position баттон --lang ru").out
    assert russian.count("открывает торговлю") == 1
    assert max(map(len, russian.splitlines())) <= 80


def test_json_has_every_hand_after_a_line_with_its_own_size(preflop):
    found = preflop(f"{SMALL} --at 'BTN raises to 2.3, BB' --json")
    [point] = found["decisions"]
    assert (point["line"], point["position"]) == ("BTN raises to 2.3bb, SB folds", "BB")
    assert (point["pot"], point["stacks"], point["is_reached"]) == (3.8, [19.5, 19, 17.7], True)
    assert point["actions"][:2] == ["fold", "call"]
    assert len(point["frequencies"]) == len(point["values"]) == 169
    assert all(sum(each) == pytest.approx(1, abs=1e-4) for each in point["frequencies"].values())
    assert point["frequencies"]["AA"][0] < 0.01
    assert point["values"]["AA"][0] == pytest.approx(0, abs=1e-4)
    assert max(point["values"]["AA"]) > 3.8
    assert found["error"] <= 0.01


def test_a_size_that_is_far_from_the_usual_joins_the_tree(preflop):
    found = preflop("--seats 2 --stacks 6 --opens 2 --at 'SB shoves' --json")
    assert found["decisions"][0]["chance"] > 0.1


def test_the_same_table_in_chips_gives_the_same_play(preflop):
    in_blinds = preflop("--stacks 12,20,15 --ante 0.1 --at 'BTN raises to 2' --json")
    flags = "--stacks 1200,2000,1500 --blinds 50/100 --ante 10 --at 'BTN raises to 200' --json"
    assert preflop(flags) == in_blinds


def test_the_flags_reach_the_table(preflop):
    flags = (
        "--stacks 8,10,12,14 --blinds 0.5/1 --big-blind-ante 0.125 --straddles UTG --rake 4.5% "
        "--rake-cap 0.6 --prizes 5,3 --other-stacks 30 --bounties 1 --structure pl --opens 4bb,5 "
        "--three-bets none --limps all --iterations 1 --json"
    )
    spot = preflop(flags)["spot"]
    assert (spot["stacks"], spot["straddles"]) == ([8000, 10_000, 12_000, 14_000], [[2, 2000]])
    assert (spot["structure"]["name"], spot["structure"]["big_blind_ante"]) == ("pot-limit", 125)
    assert (spot["rules"]["rake_percent"], spot["rules"]["rake_cap"]) == (4.5, 600)
    assert (spot["prizes"], spot["other_stacks"], spot["bounties"]) == ([5, 3], [30_000], [1] * 4)
    sizes = spot["sizes"]
    assert (sizes["opens"], sizes["three_bets"]) == (["4000 chips", "5000 chips"], [])
    assert sizes["limps"] is True


def test_without_prizes_a_bounty_is_in_big_blinds(preflop):
    assert preflop("--seats 2 --stacks 5 --bounties 2.5 --json")["spot"]["bounties"] == [250, 250]


def test_a_lock_holds_and_shares_its_size_with_the_line(preflop):
    lock = "--lock 'BTN raises to 2.2, BB | AA,KK | fold = 75%, call = 25%'"
    [point] = preflop(f"{SMALL} {lock} --at 'BTN raises, BB' --json")["decisions"]
    assert point["line"].startswith("BTN raises to 2.2bb")
    assert point["frequencies"]["KK"][:2] == pytest.approx([0.75, 0.25], abs=1e-3)
    assert point["frequencies"]["QQ"][0] < 0.01


def test_a_line_that_is_never_played_says_so(preflop):
    assert 'The tree has no "BTN limps"' in preflop(f"{SMALL} --at 'BTN limps'").out
    folds = f"{SMALL} --lock 'BTN | | fold' --at 'BTN raises'"
    assert 'never plays "BTN raises to 2bb"' in preflop(folds).out
    assert "assumed" not in preflop(f"{SMALL} --at 'BTN raises'").out
    assert not preflop(f"{SMALL} --at 'BTN limps' --json")["decisions"][0]["is_reached"]


@pytest.mark.parametrize("form", ["pio", "gto+", "equilab"])
def test_an_exported_range_is_read_back(preflop, sidepot, form):
    [opening] = preflop(f"{SMALL} --position BTN --json")["decisions"]
    text = preflop(f"{SMALL} --at 'BTN raises' --range-of BTN --export {form}").out.strip()
    hands = Range(text)
    raises = {cell: often[1] for cell, often in opening["frequencies"].items()}
    for cell, often in raises.items():
        raised = often / max(raises.values())
        slack = 0.5 if form == "equilab" else 0
        assert hands.get(next(iter(Range(cell))), 0) == pytest.approx(raised, abs=slack + 0.0051)
    assert preflop(f"{SMALL} --export {form}").out.startswith("# BTN raises to 2bb\n")
    assert sidepot("equity", text, "AsAd", "--board", "2c7dJh9s3s").status == 0


def test_a_saved_solution_shows_the_same(preflop, tmp_path):
    file, table, shown = (
        tmp_path / "a.preflop",
        tmp_path / "a.csv",
        "--at 'BTN raises' --show KQs,77",
    )
    first = preflop(f"{SMALL} --rake 5% {shown} --save {file} --csv {table}")
    assert preflop(f"--load {file} {shown}").out == first.out
    rows = [row for row in csv.DictReader(io.StringIO(table.read_text())) if row["hand"] == "77"]
    assert [row["action"] for row in rows][:2] == ["fold", "call"]
    assert sum(float(row["frequency"]) for row in rows) == pytest.approx(1, abs=1e-4)
    assert "Add --force" in preflop(f"{SMALL} --save {file}", 2).err


def test_walking(preflop, monkeypatch):
    typed = "raise\nBB\nshow AA\nback\ndance\nBB shoves\nexport\ncall\nranges\nnext\ntop\nquit\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    steps = preflop(f"{SMALL} --walk").out.split("\n> ")[1:]
    wanted = ["SB is to act", "BB is to act", "AA ", "SB is to act", "not a move", "BTN is to act"]
    wanted += ["BTN calls\nAA,", "betting is over", "BB holds", "Nothing was", "BTN is first"]
    assert [part for part, step in zip(wanted, steps, strict=False) if part in step] == wanted


def test_a_crowded_decision_of_a_saved_solution_has_every_choice(preflop, tmp_path):
    file = tmp_path / "four.preflop"
    preflop(f"--seats 4 --stacks 60 --max-players 2 --accuracy 0.1 --save {file}")
    asked = f"--load {file} --at 'CO raises, BTN calls, SB calls'"
    [point] = preflop(f"{asked} --json")["decisions"]
    assert point["actions"][:2] == ["fold", "call"]
    assert sum(point["frequencies"]["AA"][2:]) > 0.9
    assert "The tree has no" not in preflop(f"{asked} --show AA").out


def test_push_fold_takes_the_other_stacks_under_the_same_flag(sidepot):
    table = "push-fold", "--stacks", "8,5,9", "--prizes", "5,3,2", "--json"
    assert sidepot(*table, "--other-stacks", "2").out == sidepot(*table, "--elsewhere", "2").out
    assert json.loads(sidepot(*table, "--other-stacks", "2").out)["unit"] == "prizes"


def test_a_recorded_hand(preflop, tmp_path):
    hand = Hand(NoLimit(100, 200, ante=25), [3000, 5000, 4000], rng=Random(1))
    hand.raise_to(450)
    hand.fold()
    hand.raise_to(4975)
    hand.fold()
    (tmp_path / "hand.phh").write_text(to_phh(record_of(hand)))
    found = preflop(f"--history {tmp_path / 'hand.phh'} --prizes 65,35 --json")
    assert [(each["position"], each["pot"]) for each in found["decisions"]] == [
        ("BTN", 1.875),
        ("BB", 4.125),
        ("BTN", 28),
    ]
    assert "Played: BTN raises to 2.25bb, BB" in preflop(f"--history {tmp_path / 'hand.phh'}").out


REFUSALS = {
    "--seats 11": "from 2 to 10",
    "--stacks 12,5": "one number or several",
    "--stacks 0": "stacks above 0",
    "--rake 5": "such as 5%",
    "--rake-cap 3": "goes with --rake",
    "--straddles 9": "from 0 to 4",
    "--bounties 1,2,3": "6 seats",
    "--other-stacks 30": "only if there are prizes",
    "--opens big": "sizes such as",
    "--at 'BTN raises, UTG calls'": "UTG has folded",
    "--position BB": "BB has no decision",
    "--position MP3": "BTN",
    "--show AKx": "cannot read",
    "--lock 'BTN | top pair | fold'": "takes a range",
    "--load a --seats 3": "cannot be used with",
    "--seats 2 --stacks 0.3": "nobody has a decision",
    "--accuracy 5": "accuracy",
}


def test_refusals_name_the_cause_before_numpy_is_loaded():
    code = (
        "import contextlib, shlex, sys; from sidepot.cli import main\n"
        "for flags in sys.argv[1:]:\n"
        "    with contextlib.suppress(SystemExit): main(['preflop', *shlex.split(flags)])\n"
        "sys.exit('numpy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code, *REFUSALS], capture_output=True, text=True)
    for cause, said in zip(REFUSALS.values(), done.stderr.splitlines(), strict=True):
        assert cause in said
    assert done.returncode == 0
