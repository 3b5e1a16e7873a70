"""`sidepot solve --flops`: a table of results, kept flop by flop so that a run can be resumed."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sidepot.cards import format_cards, parse_cards
from sidepot.cards.card import parse_as_written
from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.output import as_csv, atomic_write, side_files, unwritable
from sidepot.cli.solve.one_spot import Effort
from sidepot.cli.solve.report import worth
from sidepot.cli.solve.spot_flags import errors_naming
from sidepot.cli.terminal import UsageError, print_json
from sidepot.language.phrase import Language, Percent, Phrase, decimal
from sidepot.solver import FlopResult, Solution, Spot, choose_flops, solve_flops, spot_to_dict
from sidepot.solver.flops import flop_from
from sidepot.solver.lines import action_name, legal_action, line_in_chips, read_line
from sidepot.solver.needs import needs_of
from sidepot.solver.sizes import PLAYERS
from sidepot.solver.summary import value_unit
from sidepot.words.system import cause_of


def flops_from(text: str, ranges: Any) -> dict[str, float]:
    """`all`, a number, or a list. Each flop comes with its weight in the mean."""
    if text.casefold() in ("all", "все"):
        return choose_flops(ranges)
    if re.fullmatch("[0-9]{1,9}", text):
        return choose_flops(ranges, int(text))
    groups = [parse_as_written(part) for part in re.split("[,;\n]", text) if part.strip()]
    flops = [cards[at : at + 3] for cards in groups for at in range(0, len(cards), 3)]
    listed = dict.fromkeys(map(flop_from, flops or [()]))
    return dict.fromkeys(listed, 1 / len(listed))


class FlopTable:
    """With a folder, each result is a file there. A result for another spot is never mixed in."""

    def __init__(
        self,
        spot: Spot,
        flops: Mapping[str, float],
        effort: Effort,
        folder: Path | None,
        files: bool,
    ) -> None:
        self.spot, self.flops, self.effort = spot, flops, effort
        self.folder, self.files = folder, files
        terms = spot_to_dict(spot) | {"board": None}
        self.digest = hashlib.sha256(json.dumps(terms).encode()).hexdigest()[:16]
        self.results: dict[str, FlopResult] = {}
        if folder:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise unwritable(folder, cause_of(error)) from None
            for flop in flops:
                if result := self._saved_result(folder / f"{flop}.json"):
                    self.results[flop] = result

    def solve(self, workers: int | None, ray: str | None, lang: Language) -> None:
        left = [flop for flop in self.flops if flop not in self.results]
        label = Phrase("Solving flops").say(lang)
        accuracy, iterations, _, memory, device, _ = self.effort
        if left and device != "cpu":
            largest = max(left, key=lambda flop: len({card.suit for card in parse_cards(flop)}))
            needs = needs_of(Solution(self.spot.replace(board=largest), device=device))
            print(Phrase("For the largest flop:").say(lang), needs.say(lang), file=sys.stderr)
        results = solve_flops(
            self.spot, left, accuracy, iterations=iterations, memory=memory, workers=workers,
            ray=ray, files=self.files, device=device,
        )  # fmt: skip
        with compile_notice(lang), progress_bar(label, len(self.flops)) as bar, closing(results):
            bar.update(len(self.results))
            for result in results:
                self._keep(result)
                bar.update(len(self.results))

    def rows(self) -> list[dict[str, Any]]:
        unit = value_unit(self.spot)
        return [
            _figures(self.results[flop])
            | {"ev": [value / unit for value in self.results[flop].ev], "weight": weight}
            for flop, weight in self.flops.items()
            if flop in self.results
        ]

    def mean(self) -> dict[str, Any] | None:
        rows = self.rows()
        if not rows:
            return None
        total = sum(row["weight"] for row in rows)

        def mean_of(figures: Iterator[float]) -> float:
            return float(
                sum(each * row["weight"] for each, row in zip(figures, rows, strict=True)) / total
            )

        return {
            "ev": [
                mean_of(row["ev"][player] for row in rows) for player in range(len(rows[0]["ev"]))
            ],
            "equity": mean_of(row["equity"] for row in rows),
            "frequencies": {
                name: mean_of(row["frequencies"][name] for row in rows)
                for name in rows[0]["frequencies"]
            },
            "accuracy": mean_of(row["accuracy"] for row in rows),
        }

    def lines(self, lang: Language) -> Iterator[str]:
        if mean := self.mean():
            state = self.spot.state()
            actions = [
                legal_action(read_line(line_in_chips(name, self.spot.decimals))[0], state)
                for name in mean["frequencies"]
            ]
            heads = Phrase("Flop|Equity|First's EV|Second's EV|Accuracy")
            names = [action_name(each, state, self.spot.decimals).say(lang) for each in actions]
            flop, equity, *values, accuracy = heads.say(lang).split("|")
            if len(mean["ev"]) > 2:
                values = [f"EV {number}" for number in range(1, len(mean["ev"]) + 1)]
            rows = [[flop, equity, *values, accuracy, *names]]
            rows += [
                self._cells(format_cards(row["flop"], " ", symbols=True), row, lang)
                for row in self.rows()
            ]
            yield from in_columns([*rows, self._cells(Phrase("Mean").say(lang), mean, lang)])
        if len(self.results) < len(self.flops):
            part = Phrase("Solved: {done} of {all} flops.")
            yield part(done=len(self.results), all=len(self.flops)).say(lang)
            if self.folder:
                yield Phrase("The same command goes on.").say(lang)

    def csv(self) -> bytes:
        rows = self.rows()
        names = list(rows[0]["frequencies"]) if rows else []
        plain = "flop", "weight", "equity", "accuracy", "iterations", "seconds"
        return as_csv(
            [
                [*plain, *(f"{name} ev" for name in PLAYERS[: len(self.spot.ranges)]), *names],
                *([*map(row.get, plain), *row["ev"], *row["frequencies"].values()] for row in rows),
            ]
        )

    def _cells(self, name: str, row: Mapping[str, Any], lang: Language) -> list[str]:
        return [
            name,
            Percent(row["equity"]).say(lang),
            *(worth(value * value_unit(self.spot), self.spot, lang) for value in row["ev"]),
            decimal(100 * row["accuracy"], ".2f", lang) + "%",
            *(f"{100 * part:.0f}%" for part in row["frequencies"].values()),
        ]

    def _keep(self, result: FlopResult) -> None:
        self.results[result.flop] = FlopResult(**_figures(result))
        if self.folder:
            if result.file:
                with atomic_write(self.folder / f"{result.flop}.solution") as file:
                    file.write(result.file)
            with atomic_write(self.folder / f"{result.flop}.json") as file:
                file.write(json.dumps({"spot": self.digest, **_figures(result)}).encode())

    def _saved_result(self, path: Path) -> FlopResult | None:
        """None if the flop has to be solved: also after damage, or for a finer accuracy."""
        try:
            with errors_naming(path):
                kept = json.loads(path.read_bytes()) if path.exists() else {}
        except (json.JSONDecodeError, UnicodeError):
            return None
        try:
            result = FlopResult(
                path.stem,
                tuple(float(kept["ev"][player]) for player in range(len(self.spot.ranges))),
                float(kept["equity"]),
                {name: float(part) for name, part in kept["frequencies"].items()},
                float(kept["accuracy"]),
                int(kept["iterations"]),
                float(kept["seconds"]),
            )
            is_ours = kept["spot"] == self.digest
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        if not is_ours:
            other = Phrase("{folder} holds the results of another spot: choose another folder")
            raise UsageError(other(folder=path.parent))
        is_done = (
            result.accuracy <= self.effort.accuracy or result.iterations >= self.effort.iterations
        )
        has_file = not self.files or path.with_suffix(".solution").exists()
        return result if is_done and has_file else None


def solve_and_print(
    table: FlopTable,
    workers: int | None,
    ray: str | None,
    csv: Path | None,
    as_json: bool,
    lang: Language,
) -> None:
    """What is done is printed even after Ctrl-C or a failure."""
    try:
        table.solve(workers, ray, lang)
    finally:
        if table.results:
            with side_files() as write:
                if csv:
                    write(csv, lambda file: file.write(table.csv()))
                if as_json:
                    is_whole = len(table.results) == len(table.flops)
                    print_json({"flops": table.rows(), "mean": table.mean(), "complete": is_whole})
                else:
                    print(*table.lines(lang), sep="\n")


def _figures(result: FlopResult) -> dict[str, Any]:
    return {key: value for key, value in asdict(result).items() if key != "file"}
