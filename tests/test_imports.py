"""What starts without NumPy and Numba, which take a second to load."""

import subprocess
import sys

import pytest

import sidepot
from sidepot.history import to_phh
from tests.dealing import act, rigged

REPORT = (
    "import atexit, sys; atexit.register(lambda: print({'numpy', 'numba'} & set(sys.modules)))\n"
)


def loads_neither(code, *arguments, typed=""):
    command = [sys.executable, "-c", REPORT + code, *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()[-1] == "set()"


def test_the_library():
    assert loads_neither("from sidepot import *; import sidepot.history, sidepot.words")
    assert not loads_neither("import sidepot.compiled")


@pytest.mark.parametrize("command", ["check", "replay", "--help"])
def test_commands(command, tmp_path):
    file = tmp_path / "hand.phh"
    file.write_text(to_phh(act(rigged(["AsAh", "KsKh"]), "6 f")))
    assert loads_neither("from sidepot.cli import main; main()", command, file)


def test_two_ranges_before_the_flop_need_no_numba():
    code = REPORT + "from sidepot.cli import main; main()"
    command = [sys.executable, "-c", code, "equity", "AK", "random"]
    assert subprocess.check_output(command).splitlines()[-1] == b"{'numpy'}"


def test_flags_are_read_without_pydantic(tmp_path):
    code = REPORT.replace("'numpy', 'numba'", "'pydantic'") + "from sidepot.cli import main; main()"
    file = tmp_path / "hand.phh"
    file.write_text(to_phh(act(rigged(["AsAh", "KsKh"]), "6 f")))
    command = [sys.executable, "-c", code, "check", file, "--workers", "1", "--lang", "en"]
    assert subprocess.check_output(command).splitlines()[-1] == b"set()"


def test_a_game_with_an_all_in():
    flags = "--opponent", "caller", "--opponent", "regular", "--hands", 2
    assert loads_neither("from sidepot.cli import main; main()", "play", *flags, typed="a\n" * 9)


def test_every_public_name_loads():
    assert all(getattr(sidepot, name) for name in sidepot.__all__)
    assert not hasattr(sidepot, "shuffle")


def test_the_default_game_needs_no_numba():
    code = REPORT + "from sidepot.cli import main; main()"
    command = [sys.executable, "-c", code, "play", "--watch", "--hands", "5", "--seed", "1"]
    assert subprocess.check_output(command).splitlines()[-1] == b"{'numpy'}"
