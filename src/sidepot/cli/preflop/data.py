"""A solution before the flop for other programs: as JSON, as CSV and as ranges."""

from collections.abc import Iterator, Sequence
from typing import Any

from sidepot.cli.preflop.report import in_the_hand
from sidepot.game.result import listed, stacks_of
from sidepot.language.phrase import Language
from sidepot.odds.combos import CELL_NAMES
from sidepot.solver.preflop.export import export_range
from sidepot.solver.preflop.files import preflop_spot_to_dict
from sidepot.solver.preflop.lines import action_name, line_text
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.words.positions import position_names


def as_json(solution: PreflopSolution, points: Sequence[PreflopPoint]) -> dict[str, Any]:
    spot = solution.spot
    return {
        "unit": "prizes" if spot.prizes else "big_blinds",
        "positions": position_names(spot.setup),
        "spot": preflop_spot_to_dict(spot),
        "values": solution.values,
        "errors": solution.errors,
        "error": max(solution.errors),
        "iterations": solution.iterations,
        "decisions": [_point(point, spot) for point in points],
    }


def _point(point: PreflopPoint, spot: PreflopSpot) -> dict[str, Any]:
    state, names, blind = point.state, position_names(spot.setup), spot.setup.structure.big_blind
    values = {
        "line": str(line_text(point.line, spot)),
        "is_reached": point.is_reached,
        "chance": point.chance,
        "pot": state.pot / blind,
        "stacks": [stack / blind for stack in stacks_of(state)],
        "ranges": {names[seat]: export_range(point.weights(seat)) for seat in listed(state.live)},
        "seat": point.seat,
    }
    if point.seat is None:
        return values
    return values | {
        "position": names[point.seat],
        "actions": [str(action_name(action, state)) for action in point.actions],
        "amounts": [action.amount / blind or None for action in point.actions],
        "overall": _rounded(point.overall),
        "weights": _by_hand(point.weights(point.seat)),
        "frequencies": _by_hand(point.frequencies),
        "values": dict(zip(CELL_NAMES, point.values.tolist(), strict=True)),
    }


def _rounded(figures: Any) -> Any:
    return figures.astype(float).round(6).tolist()


def _by_hand(figures: Any) -> dict[str, Any]:
    return dict(zip(CELL_NAMES, _rounded(figures), strict=True))


def csv_rows(points: Sequence[PreflopPoint], spot: PreflopSpot) -> Iterator[Sequence[Any]]:
    yield "line", "position", "hand", "weight", "action", "frequency", "value"
    for each in (_point(point, spot) for point in points if point.seat is not None):
        for hand in CELL_NAMES:
            start = each["line"], each["position"], hand, each["weights"][hand]
            figures = each["actions"], each["frequencies"][hand], each["values"][hand]
            yield from ((*start, *rest) for rest in zip(*figures, strict=True))


def exported(point: PreflopPoint, spot: PreflopSpot, form: str, lang: Language) -> Iterator[str]:
    """A title and a line of hands for each action but a fold; at the end, for each seat."""
    ranges = []
    if point.seat is None:
        names, line = position_names(spot.setup), line_text(point.line, spot).say(lang)
        ranges = [(f"{names[seat]} ({line})", point.weights(seat)) for seat in in_the_hand(point)]
    for place, action in enumerate(point.actions):
        if action.kind != "fold":
            title = line_text([*point.line, action], spot).say(lang)
            ranges.append((title, point.weights(point.seat) * point.frequencies[:, place]))
    for title, weights in ranges:
        if hands := export_range(weights, form):
            yield f"# {title}\n{hands}"
