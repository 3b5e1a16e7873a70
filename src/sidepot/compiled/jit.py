"""How functions are compiled, and how the compiled code is kept on disk."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Final, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])

_PACKAGE: Final = Path(__file__).parents[1]
_SHARED: Final = ("rules", "cards", "compiled")
# No divisor is ever zero, so the check for it is left out.
_OPTIONS: Final = {"error_model": "numpy"}
_caches: list["_ForgivingCache"] = []


class _LabelledFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Each file of code says what it was compiled for.

    Numba writes its index before the code, and takes no lock. If it is killed in between, or two
    processes save at once, the index may name a file that holds other code.
    """

    def save(self, key: Any, code: Any) -> None:
        super().save(key, ((self._version, self._source_stamp, key), code))

    def load(self, key: Any) -> Any:
        label, code = super().load(key) or (None, None)
        return code if label == (self._version, self._source_stamp, key) else None


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """What `cache=True` installs, except that a damaged or full cache only costs compiling."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        name, stamp = self._impl.filename_base, self._impl.locator.get_source_stamp()
        self._cache_file = _LabelledFiles(self.cache_path, name, stamp)
        _caches.append(self)

    def files(self) -> Iterator[Path]:
        return Path(self.cache_path).glob(f"{self._impl.filename_base}.*nb[ic]")

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # saving reads the index again, which may still be damaged
            super().save_overload(signature, compiled)


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, which only ever runs as a part of a kernel.

    Numba would optimise it and make machine code of it, and then again in each of its callers.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to tell

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


_HELPER_OPTIONS: Final = {**_OPTIONS, "pipeline_class": _HelperCompiler}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk.

    Numba's cache notices an edit only in the function's own file. Its name is part of the key,
    so a digest of all the source that the function can reach goes into the name.
    """
    home = Path(function.__code__.co_filename).parent
    function.__qualname__ += "_" + _digest((*(_PACKAGE / name for name in _SHARED), home))
    compiled = numba.njit(function, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)
    with suppress(RuntimeError):  # no folder for the cache can be written
        compiled._cache = _ForgivingCache(function)
    return cast(_Function, compiled)


def jitable(function: _Function) -> _Function:
    """Let kernels call a plain function. It allocates nothing, and is inlined into its caller."""
    register_jitable(forceinline=True, _nrt=False, **_HELPER_OPTIONS)(function)
    return function


def vectorisable(function: _Function) -> _Function:
    """Like `jitable`, for the body of a loop that LLVM should vectorise.

    It is inlined before it is compiled. Compiled alone, it would be tuned into instructions that
    have no vector form.
    """
    register_jitable(inline="always", **_HELPER_OPTIONS)(function)
    return function


@contextmanager
def on_compile(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` whenever compiling starts, which it does not when the cache has the code."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            notify()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def cached_files() -> list[Path]:
    """What the cache holds of the kernels that have been imported."""
    return [file for each in _caches for file in each.files()]


@cache
def _digest(folders: tuple[Path, ...]) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for source in sorted(folder.glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:12]
