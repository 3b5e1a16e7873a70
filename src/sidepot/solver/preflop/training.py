"""Making the data that ships: `python -m sidepot.solver.preflop.training FOLDER`.

Each piece of work is kept in the folder as it ends, so the same command goes on from there.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Final

import numpy as np
import typer

from sidepot.parallel import check_threads, in_order
from sidepot.solver.preflop.fitting import Fit, fit_steps, new_fit
from sidepot.solver.preflop.games import Examples, solve_game
from sidepot.solver.preflop.matchups import Array
from sidepot.solver.preflop.network import save_layers
from sidepot.solver.preflop.tabulating import tabulate

_BOARDS: Final = 40_000
_ITERATIONS: Final = 70
_HIDDEN: Final = (320, 320, 256)
_GAMES_AT_ONCE: Final = 50
_STEPS_AT_ONCE: Final = 2000


def train(
    folder: Path,
    seed: int = 1,
    games: Annotated[int, typer.Option(min=1, help="Games to solve.")] = 1200,
    steps: Annotated[int, typer.Option(min=1, help="Steps of fitting the network.")] = 12_000,
    tables: Annotated[bool, typer.Option(help="Make matchups.npz, and nothing else.")] = False,
    threads: Annotated[int | None, typer.Option(min=1)] = None,
) -> None:
    """Write strategy.npz in the folder. It stands on the matchups.npz that is installed."""
    folder.mkdir(parents=True, exist_ok=True)
    if tables:
        made: dict[str, Any] = tabulate(seed, _BOARDS)._asdict()
        np.savez_compressed(folder / "matchups.npz", **made)
        return
    examples = solved_games(folder, seed, games, check_threads(threads))
    fit = new_fit(examples.features.shape[1], _HIDDEN, seed)
    for start in range(0, steps, _STEPS_AT_ONCE):
        part = range(start, min(start + _STEPS_AT_ONCE, steps))

        def fit_part(fit: Fit = fit, part: range = part) -> Iterable[Array]:
            fit_steps(fit, examples, part, steps, seed)
            return chain(*fit)

        kept = _kept(folder / f"fit-{seed}-{games}-{part.stop}-of-{steps}.npz", fit_part)
        count = len(fit.layers)
        fit = Fit(kept[:count], kept[count:-count], kept[-count:])
    save_layers(folder / "strategy.npz", fit.layers)


def solved_games(folder: Path, seed: int, games: int, threads: int) -> Examples:
    def solve_part(start: int) -> Examples:
        part = range(start, min(start + _GAMES_AT_ONCE, games))
        path = folder / f"games-{seed}-{start}-{part.stop}.npz"
        solved = (solve_game(seed, number, _ITERATIONS) for number in part)
        return Examples(*_kept(path, lambda: _joined(solved)))

    return _joined(in_order(solve_part, range(0, games, _GAMES_AT_ONCE), threads))


def _joined(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _kept(path: Path, make: Callable[[], Iterable[Array]]) -> list[Array]:
    """The arrays in the file, which is made first if it is missing."""
    if not path.exists():
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, *make())
        unfinished.replace(path)
        typer.echo(path.name, err=True)
    with np.load(path) as stored:
        return [stored[name] for name in stored.files]


if __name__ == "__main__":
    typer.run(train)
