"""Making the data on which `strong` stands: `python -m sidepot.bots.strong.training PART FOLDER`.

Each piece of work is kept in the folder as it ends, so the same command goes on from there.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Final

import numpy as np
import typer

from sidepot.bots.strong import spots
from sidepot.odds.tables import Array
from sidepot.solver.preflop import games as preflop_games
from sidepot.solver.preflop.fitting import Errors, Fit, fit_steps, new_fit
from sidepot.solver.preflop.network import OUTPUTS, save_layers, softmax
from sidepot.solver.preflop.tabulating import tabulate
from sidepot.spread import spread

_STEPS_AT_ONCE: Final = 2000

app = typer.Typer(add_completion=False, help=__doc__)
Count = Annotated[int, typer.Option(min=1)]
Workers = Annotated[int | None, typer.Option(min=1, help="By default, one a core.")]


@app.command()
def tables(folder: Path, seed: int = 1, boards: Count = 40_000) -> None:
    """Write matchups.npz."""
    folder.mkdir(parents=True, exist_ok=True)
    made: dict[str, Any] = tabulate(seed, boards)._asdict()
    np.savez_compressed(folder / "matchups.npz", **made)


@app.command()
def preflop(
    folder: Path, seed: int = 1, games: Count = 3000, steps: Count = 50_000, workers: Workers = None
) -> None:
    """Write preflop.npz. It stands on the matchups.npz that is installed."""
    stem = folder / f"preflop-{seed}"
    solve = partial(preflop_games.solve_game, seed)
    examples = preflop_games.Examples(*_solved(stem, solve, games, 50, workers))
    errors = partial(preflop_games.errors, examples)
    fit = new_fit((examples.features.shape[1], 448, 448, 320, OUTPUTS), seed)
    fit = _fitted(f"{stem}-{games}", fit, examples.features, examples.weights, errors, steps, seed)
    save_layers(folder / "preflop.npz", fit.layers)


@app.command()
def postflop(
    folder: Path, seed: int = 1, games: Count = 504, steps: Count = 60_000, workers: Workers = None
) -> None:
    """Write postflop.npz."""
    stem = folder / f"postflop-{seed}"
    examples = spots.Examples(*_solved(stem, partial(spots.solve_game, seed), games, 14, workers))

    def errors(outputs: Array, rows: Array) -> Array:
        shares = softmax(outputs[..., None], examples.offered[rows])[..., 0]
        return np.asarray(shares - examples.shares[rows])

    fit = new_fit((examples.features.shape[1], 64, 48, 3), seed)
    fit = _fitted(f"{stem}-{games}", fit, examples.features, examples.weights, errors, steps, seed)
    save_layers(folder / "postflop.npz", fit.layers)


def _solved(
    stem: Path,
    solve: Callable[[int], Iterable[Array]],
    games: int,
    at_once: int,
    workers: int | None,
) -> list[Array]:
    stem.parent.mkdir(parents=True, exist_ok=True)
    parts = [range(start, min(start + at_once, games)) for start in range(0, games, at_once)]
    return _joined(spread(partial(_solved_part, stem, solve), parts, workers))


def _solved_part(stem: Path, solve: Callable[[int], Iterable[Array]], part: range) -> list[Array]:
    return _kept(f"{stem}-games-{part.start}-{part.stop}", lambda: _joined(map(solve, part)))


def _fitted(
    stem: str, fit: Fit, features: Array, weights: Array, errors: Errors, steps: int, seed: int
) -> Fit:
    def fit_part(fit: Fit, part: range) -> Iterable[Array]:
        fit_steps(fit, features, weights, errors, part, steps, seed)
        return chain(*fit)

    for start in range(0, steps, _STEPS_AT_ONCE):
        part, count = range(start, min(start + _STEPS_AT_ONCE, steps)), len(fit.layers)
        kept = _kept(f"{stem}-fit-{part.stop}-of-{steps}", partial(fit_part, fit, part))
        fit = Fit(kept[:count], kept[count:-count], kept[-count:])
    return fit


def _joined(parts: Iterable[Iterable[Array]]) -> list[Array]:
    return list(map(np.concatenate, zip(*parts, strict=True)))


def _kept(name: str, make: Callable[[], Iterable[Array]]) -> list[Array]:
    """The arrays in the file of that name, which is made first if it is missing."""
    path, unfinished = Path(f"{name}.npz"), Path(f"{name}.part.npz")
    if not path.exists():
        np.savez(unfinished, *make())
        unfinished.replace(path)
        typer.echo(path.name, err=True)
    with np.load(path) as stored:
        return [stored[each] for each in stored.files]


if __name__ == "__main__":
    app()
