"""A cache that is damaged or cannot be written costs only the compiling."""

import errno

import pytest
from numba.core import config

from sidepot.compiled.jit import kernel


def run():
    """The result, and whether it came from the cache."""

    @kernel
    def seven():
        return 7

    return seven(), bool(seven.stats.cache_hits)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("left", [0, 40])
def test_a_truncated_cache_is_mended(tmp_path, pattern, left):
    assert run() == (7, False)
    [file] = tmp_path.rglob(pattern)
    file.write_bytes(file.read_bytes()[:left])
    assert [run(), run()] == [(7, False), (7, True)]


def test_a_full_disk(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.replace", full)
    assert [run(), run()] == [(7, False), (7, False)]


def test_code_that_another_process_saved_under_the_same_name_is_not_run(tmp_path):
    def halves():
        @kernel
        def half(number):
            return number / 2

        return half

    halves()(3)
    [file] = tmp_path.rglob("*.nbc")
    for_integers = file.read_bytes()
    for each in tmp_path.rglob("*.nb?"):
        each.unlink()
    halves()(3.0)
    file.write_bytes(for_integers)
    half = halves()
    assert (half(3.5), half.stats.cache_hits) == (1.75, {})
    assert halves()(3.5) == 1.75
