"""A point of a solution as tables: by hand, by cell of the grid, and by kind of hand."""

from collections import defaultdict
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from sidepot.cards import format_cards
from sidepot.language.phrase import Fact, Phrase
from sidepot.odds.combos import CELL_NAMES, CELL_OF_COMBO
from sidepot.odds.draws import DRAW_NAMES, MADE_NAMES, Draw, Made, draws_of, made_hand
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.lines import action_name, step_names
from sidepot.solver.point import Point
from sidepot.solver.spot import Spot

_LEAST_CHANCE = 5e-5


class Group(NamedTuple):
    """Some of a player's hands, with their means."""

    chance: float
    """Their part of the range."""
    equity: float
    ev: float
    frequencies: tuple[float, ...]
    """Empty unless the player is to act."""


class Summary:
    """One player's range at a point."""

    def __init__(self, point: Point, player: int) -> None:
        self._point, self._player = point, player
        self._chances = point.chances(player)
        self._frequencies = np.empty((len(self._chances), 0))
        if player == point.player:
            self._frequencies = point.frequencies
        self._means = np.nan_to_num(
            np.column_stack([point.equity(player), point.ev(player), self._frequencies])
        )

    def whole(self) -> Group:
        group = self._group(list(range(len(self._chances))))
        real = self._point.real_means(self._player)
        return group._replace(equity=real[0], ev=real[1]) if real else group

    def by_made_hand(self) -> dict[Made, Group]:
        """The strongest first. Kinds that hardly ever come here are left out."""
        rows = defaultdict(list)
        for row, hole in enumerate(self._point.hands(self._player)):
            rows[made_hand(hole, self._point.board)].append(row)
        return self._groups(rows)

    def by_draw(self) -> dict[Draw, Group]:
        """A hand counts for each of its draws."""
        rows = defaultdict(list)
        for row, hole in enumerate(self._point.hands(self._player)):
            for draw in draws_of(hole, self._point.board):
                rows[draw].append(row)
        return self._groups(rows)

    def _groups(self, rows: dict[Any, list[int]]) -> dict[Any, Group]:
        groups = {kind: self._group(rows[kind]) for kind in sorted(rows, reverse=True)}
        return {kind: group for kind, group in groups.items() if group.chance >= _LEAST_CHANCE}

    def _group(self, rows: list[int]) -> Group:
        chance = float(self._chances[rows].sum())
        equity, ev, *frequencies = (
            self._chances[rows] @ self._means[rows] / (chance or 1)
        ).tolist()
        return Group(chance, equity, ev, tuple(frequencies))


def kind_name(kind: Made | Draw) -> Fact:
    return MADE_NAMES[kind] if isinstance(kind, Made) else DRAW_NAMES[kind]


def by_cell(point: Point, player: int, figures: Floats) -> dict[str, list[float]]:
    """Sums of a player's rows of `figures`, for "AKs" and the like."""
    sums = np.zeros((len(CELL_NAMES), figures.shape[1]))
    np.add.at(sums, np.array(CELL_OF_COMBO)[point.combos(player)], figures)
    return dict(zip(CELL_NAMES, sums.tolist(), strict=True))


def point_to_dict(point: Point, spot: Spot) -> dict[str, Any]:
    """All that is known at a point, as JSON can hold it."""
    second = {"second_board": format_cards(point.boards[-1])} if spot.second_board else {}
    unit = value_unit(spot)
    return {
        "line": [str(name) for name in step_names(point.line, spot.state(), spot.decimals)],
        "board": format_cards(point.board),
        **second,
        "pot": as_shown(point.pot, spot),
        "stacks": [as_shown(stack, spot) for stack in point.stacks],
        "live": point.live,
        "player": point.player,
        "chance": point.chance,
        "is_reached": point.is_reached,
        "solved_again_after": point.solved_again_after,
        "actions": [str(action_name(each, point.state, spot.decimals)) for each in point.actions],
        "frequencies": point.overall.tolist() if point.actions else [],
        "ranges": [hands_to_dicts(point, player, unit) for player in range(len(spot.ranges))],
    }


def reach_note(point: Point) -> Fact | None:
    """What a reader must know of a decision that the solution does not come to."""
    if point.is_reached or point.player is None:
        return None
    if point.solved_again_after is None:
        return Phrase("The solution hardly ever comes here, and has no sound play for it.")
    return Phrase(
        "The solution plays this line less than once in 1,000 times, so it was solved again from "
        "there. A move that a player hardly ever makes was taken to say nothing about their hand."
    )


def as_shown(chips: int, spot: Spot) -> float:
    return chips / 10**spot.decimals if spot.decimals else chips


def value_unit(spot: Spot) -> int:
    """What a value is divided by to be shown."""
    return 1 if spot.prizes else int(10**spot.decimals)


def hands_to_dicts(point: Point, player: int, unit: int = 1) -> list[dict[str, Any]]:
    holes = point.hands(player)
    columns: dict[str, list[Any]] = {
        "hand": [format_cards(hole) for hole in holes],
        "made": [made_hand(hole, point.board).name.lower() for hole in holes],
        "draws": [[draw.name.lower() for draw in draws_of(hole, point.board)] for hole in holes],
        "weight": _listed(point.weights(player)),
        "equity": _listed(point.equity(player)),
        "ev": _listed(point.ev(player) / unit),
    }
    if player == point.player:
        columns["frequencies"] = [_listed(row) for row in point.frequencies]
        columns["values"] = [_listed(row) for row in point.values / unit]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _listed(figures: Floats) -> list[float | None]:
    return [None if isnan(figure) else round(figure, 6) + 0.0 for figure in figures.tolist()]
