"""Installing: the Makefile and the pins."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_an_old_python_is_named_and_leaves_nothing(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    old = tmp_path / "python3.9"
    old.write_text('#!/bin/sh\n[ "$1" = -V ] && echo Python 3.9.18\n')
    old.chmod(0o755)
    done = subprocess.run(["make", "play", f"PYTHON={old}"], cwd=tmp_path, capture_output=True)
    assert done.returncode != 0
    assert b"needs Python 3.11 or later" in done.stdout
    assert b"is Python 3.9.18" in done.stdout
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(("machine", "is_capped"), [("x86_64", True), ("arm64", False)])
def test_intel_macs_get_the_last_numba_with_a_wheel(machine, is_capped):
    def wanted(lines):
        mac = {"sys_platform": "darwin", "platform_machine": machine}
        numbas = [Requirement(line) for line in lines if line.startswith("numba")]
        return [each.specifier for each in numbas if not each.marker or each.marker.evaluate(mac)]

    [pin] = wanted((ROOT / "constraints.txt").read_text().splitlines())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert (pin == "==0.62.1") == is_capped
    assert all("0.63" in each for each in wanted(project["dependencies"])) != is_capped
