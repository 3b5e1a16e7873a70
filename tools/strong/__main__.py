"""Making the networks of `strong`: `python -m tools.strong PART FOLDER`.

Each piece of work is kept in the folder as it ends, so the same command goes on from there.
"""

from functools import partial
from pathlib import Path

import numpy as np
import typer

from sidepot.bots.strong.network import OUTPUTS, softmax
from sidepot.odds.tables import Array
from tools.fitting import new_fit, save_layers
from tools.resuming import Count, Workers, fitted, made
from tools.strong import games as preflop_games
from tools.strong import spots

app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def preflop(
    folder: Path, seed: int = 1, games: Count = 3000, steps: Count = 50_000, workers: Workers = None
) -> None:
    """Write preflop.npz. It stands on the solver's data that is installed."""
    stem = folder / f"preflop-{seed}"
    solve = partial(preflop_games.solve_game, seed)
    examples = preflop_games.Examples(*made(stem, solve, games, 50, workers))
    errors = partial(preflop_games.errors, examples)
    fit = new_fit((examples.features.shape[1], 448, 448, 320, OUTPUTS), seed)
    fit = fitted(f"{stem}-{games}", fit, examples.features, examples.weights, errors, steps, seed)
    save_layers(folder / "preflop.npz", fit.layers)


@app.command()
def postflop(
    folder: Path, seed: int = 1, games: Count = 504, steps: Count = 60_000, workers: Workers = None
) -> None:
    """Write postflop.npz."""
    stem = folder / f"postflop-{seed}"
    examples = spots.Examples(*made(stem, partial(spots.solve_game, seed), games, 14, workers))

    def errors(outputs: Array, rows: Array) -> Array:
        shares = softmax(outputs[..., None], examples.offered[rows])[..., 0]
        return np.asarray(shares - examples.shares[rows])

    fit = new_fit((examples.features.shape[1], 64, 48, 3), seed)
    fit = fitted(f"{stem}-{games}", fit, examples.features, examples.weights, errors, steps, seed)
    save_layers(folder / "postflop.npz", fit.layers)


if __name__ == "__main__":
    app()
