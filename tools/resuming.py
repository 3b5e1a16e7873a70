"""Long work in pieces. Each is saved as it ends, so the same command goes on from there."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Final, TypeAlias

import numpy as np
import typer

from sidepot.odds.tables import Array
from sidepot.spread import spread
from tools.fitting import Errors, Fit, fit_steps

Count = Annotated[int, typer.Option(min=1)]
Workers = Annotated[int | None, typer.Option(min=1, help="By default, one a core.")]
Make: TypeAlias = Callable[[int], Iterable[Array]]
"""From a number to some examples, as arrays with a row for each."""

_STEPS_AT_ONCE: Final = 2000


def made(stem: Path, make: Make, count: int, at_once: int, workers: int | None) -> list[Array]:
    """The examples of all the numbers below `count`."""
    parts = [range(start, min(start + at_once, count)) for start in range(0, count, at_once)]
    return joined(spread(partial(_made_part, stem, make), parts, workers))


def _made_part(stem: Path, make: Make, part: range) -> list[Array]:
    return kept(f"{stem}-{part.start}-{part.stop}", lambda: joined(map(make, part)))


def fitted(
    stem: str, fit: Fit, features: Array, weights: Array, errors: Errors, steps: int, seed: int
) -> Fit:
    def fit_part(fit: Fit, part: range) -> Iterable[Array]:
        fit_steps(fit, features, weights, errors, part, steps, seed)
        return chain(*fit)

    for start in range(0, steps, _STEPS_AT_ONCE):
        part, count = range(start, min(start + _STEPS_AT_ONCE, steps)), len(fit.layers)
        arrays = kept(f"{stem}-fit-{part.stop}-of-{steps}", partial(fit_part, fit, part))
        fit = Fit(arrays[:count], arrays[count:-count], arrays[-count:])
    return fit


def joined(parts: Iterable[Iterable[Array]]) -> list[Array]:
    return list(map(np.concatenate, zip(*parts, strict=True)))


def kept(name: str, make: Callable[[], Iterable[Array]]) -> list[Array]:
    """The arrays in the file of that name, which is made first if it is missing."""
    path, unfinished = Path(f"{name}.npz"), Path(f"{name}.part.npz")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(unfinished, *make())
        unfinished.replace(path)
        typer.echo(path.name, err=True)
    with np.load(path) as stored:
        return [stored[each] for each in stored.files]
