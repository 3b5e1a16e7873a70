"""`compiled.jit` overrides private methods of Numba, which a new release may stop calling."""

from types import FunctionType

from numba.core import config

from sidepot.compiled import jit


def test_numba_calls_every_method_that_is_overridden(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    uncalled = set()

    def watch(kind, name, method):
        def watched(*arguments, **options):
            uncalled.discard((kind, name))
            return method(*arguments, **options)

        uncalled.add((kind, name))
        monkeypatch.setattr(kind, name, watched)

    for kind in (jit._LabelledFiles, jit._ForgivingCache, jit._ForLinking, jit._HelperCompiler):
        for name, method in list(vars(kind).items()):
            if isinstance(method, FunctionType) and name not in ("__init__", "files"):
                watch(kind, name, method)
    assert len(uncalled) >= 8

    @jit.jitable
    def double(number):
        return 2 * number

    @jit.kernel
    def quadruple(number):
        return double(double(number))

    assert quadruple(3) == 12
    assert uncalled == set()
