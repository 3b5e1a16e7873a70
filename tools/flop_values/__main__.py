"""Making flop_values.npz: `python -m tools.flop_values fit FOLDER`.

Each piece of work is kept in the folder as it ends, so the same command goes on from there.
"""

from functools import partial
from pathlib import Path
from typing import Final
from zlib import crc32

import numpy as np
import typer

from sidepot.odds.tables import Array
from sidepot.solver.preflop.matchups import CELL_COUNT
from sidepot.solver.preflop.network import Layers, load_layers
from tools.fitting import new_fit, save_layers
from tools.flop_values import all_flops, crowds, held_out, one_flop
from tools.flop_values.cases import Case
from tools.flop_values.played import played_ranges
from tools.flop_values.solves import Solved, solve_example
from tools.resuming import Count, Workers, fitted, joined, kept, made

HERE: Final = Path(__file__).parent
_CASE: Final = len(Case._fields)

app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def fit(
    folder: Path,
    seed: int = 1,
    solves: Count = 480,
    batches: Count = 170,
    steps: Count = 30_000,
    workers: Workers = None,
) -> None:
    """Write flop_values.npz, and one_flop.npz on the way."""
    first = fit_one_flop(folder, seed, solves, steps, workers)
    with np.load(HERE / "played.npz") as stored:
        played = stored["ranges"], stored["pots"]
    stem = folder / f"all-flops-{seed}-{solves}-{steps}-{crc32(played[0].tobytes()):x}"
    label = partial(all_flops.label, first, [played[0] / 255, played[1]], seed)
    labelled = made(stem, label, batches, 5, workers)
    case, labels = Case(*labelled[:_CASE]), all_flops.Labels(*labelled[_CASE:])
    basis = all_flops.basis_for(case)
    examples = all_flops.examples_of(case, labels, basis)
    start = new_fit((examples.features.shape[1], *all_flops.HIDDEN, 2 * CELL_COUNT), seed, 0.1)
    errors = partial(all_flops.errors, examples)
    name, steps = f"{stem}-{batches}", steps // 2
    found = fitted(name, start, examples.features, examples.weights, errors, steps, seed)
    save_layers(folder / "flop_values.npz", [basis, *found.layers])


def fit_one_flop(folder: Path, seed: int, solves: int, steps: int, workers: int | None) -> Layers:
    solved = made(folder / f"solves-{seed}", partial(_solve, seed), solves, 20, workers)
    rows = zip(*solved, strict=True)
    examples = one_flop.Examples(
        *joined(one_flop.examples_of(Case(*row[:_CASE]), Solved(*row[_CASE:])) for row in rows)
    )
    start = new_fit((examples.features.shape[1], *one_flop.HIDDEN, 1), seed, 0.1)
    errors, name = partial(one_flop.errors, examples), f"{folder}/one-flop-{seed}-{solves}"
    found = fitted(name, start, examples.features, examples.weights, errors, steps, seed)
    save_layers(folder / "one_flop.npz", found.layers)
    return found.layers


def _solve(seed: int, number: int) -> list[Array]:
    case, solved = solve_example(seed, number)
    return [field[None] for field in (*case, *solved)]


@app.command()
def ranges(folder: Path, seed: int = 1, tables: Count = 60, workers: Workers = None) -> None:
    """Write played.npz, from solutions with the flop_values.npz that is installed."""
    pairs, pots = made(folder / f"played-{seed}", partial(played_ranges, seed), tables, 5, workers)
    np.savez_compressed(folder / "played.npz", ranges=pairs, pots=pots)


@app.command()
def check(folder: Path, seed: int = 1, flops: Count = 4, workers: Workers = None) -> None:
    """Write held_out.npz, from full solves of so many flops for each of a few lines."""
    cases = Case(*kept(f"{folder}/held-out", held_out.cases))
    solve = partial(held_out.solve, cases, seed)
    solved = made(folder / f"held-out-{seed}", solve, flops * len(cases.depth), 1, workers)
    values = held_out.values(load_layers(HERE / "one_flop.npz"), cases, solved, seed)
    np.savez_compressed(folder / "held_out.npz", *cases, values)


@app.command()
def crowd(folder: Path, seed: int = 1, tables: Count = 14, workers: Workers = None) -> None:
    """Print `flop_values.CROWD`, fitted to solves of three players with the installed network."""
    solved = made(folder / f"crowds-{seed}", partial(crowds.solve, seed), tables, 1, workers)
    typer.echo(crowds.fit(load_layers(HERE / "one_flop.npz"), solved, seed))


if __name__ == "__main__":
    app()
