import pytest

from tests.study.hands import annas_year, write


@pytest.fixture
def year(tmp_path):
    return write(tmp_path / "year.phhs", annas_year())
