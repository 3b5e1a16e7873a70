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
