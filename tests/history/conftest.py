import json

import pytest


@pytest.fixture
def problems(sidepot, tmp_path):
    """Checks a text, and gives each problem with the line that it names."""

    def run(text):
        (tmp_path / "hands").write_text(text, "utf-8")
        told = json.loads(sidepot("check", tmp_path / "hands", "--json").out)
        return [each | {"at": text.split("\n")[each["line"] - 1]} for each in told["problems"]]

    return run
