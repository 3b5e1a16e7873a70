"""The figures of a selection of seats: statistics by group, the winnings' curve, and habits."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from sidepot.game.tallies import STATS, Tally
from sidepot.history.seats import POSITIONS
from sidepot.history.winnings import Winnings
from sidepot.study.filters import ORDERS
from sidepot.study.groups import GROUPINGS, Group, Grouping
from sidepot.study.index.columns import Column, Selection, key_of
from sidepot.study.index.losses import Losses
from sidepot.study.leaks import COMPARED, Habits, Slip
from sidepot.study.subsets import (
    ALL_INS,
    BETS_AND_CALLS,
    NO_SHOWDOWNS,
    SHOWDOWNS,
    read_subsets,
    subset_text,
)

CURVE_POINTS: Final = 400
SUBSETS: Final = {
    "showdown_net": SHOWDOWNS,
    "non_showdown_net": NO_SHOWDOWNS,
    "all_ins": ALL_INS,
    "aggression": BETS_AND_CALLS,
}
"""By figure: the hands that it is counted over, and that its link opens."""
_AMOUNTS: Final = [
    name + unit
    for name in ("net", "adjusted_net", "showdown_net", "non_showdown_net")
    for unit in ("", "_bb")
]


class Sums:
    """Money is added up whatever its unit, so it means something only if there is one."""

    def __init__(self, chosen: Selection) -> None:
        self._chosen, self._won = chosen, Winnings()
        net_bb, luck = chosen["net_bb"].astype(float), chosen["luck"].astype(float)
        blinds = chosen.of_games(lambda game: float(game.blinds[1]))
        self._won.add(chosen["net"], net_bb, luck, blinds, chosen["street"])

    def whole(self) -> dict[str, Any]:
        chosen, won = self._chosen, self._won.summed(np.sum)
        [tally] = _tallies(chosen, 0, 1)
        tally.bets, tally.calls = int(chosen["bets"].sum()), int(chosen["calls"].sum())
        return {
            "hands": len(chosen),
            **{name: _rounded(getattr(won, name)) for name in _AMOUNTS},
            "all_ins": len(chosen.within(read_subsets(ALL_INS))),
            "aggression": tally.aggression,
            "counts": {stat: tally.count(stat) for stat in STATS},
        }

    def by(self, grouping: str, stats: Sequence[str] = STATS) -> list[dict[str, Any]]:
        """A row for each group that has a hand. `counts` are each statistic's times and chances."""
        groups, codes = _grouped(self._chosen, GROUPINGS[grouping])
        tallies = _tallies(self._chosen, codes, len(groups))
        sums = {
            name: np.bincount(codes, getattr(self._won, name), len(groups))
            for name in ("net", "net_bb")
        }
        return [
            {
                "name": group.name,
                "only": subset_text(grouping, group.name),
                "hands": tally.hands,
                "counts": {stat: tally.count(stat) for stat in stats},
            }
            | {name: _rounded(each[place]) for name, each in sums.items()}
            for place, (group, tally) in enumerate(zip(groups, tallies, strict=True))
            if tally.hands
        ]

    def curve(self) -> dict[str, list[Any]]:
        """The running sums after evenly spaced numbers of `hands`, with the `time` of each."""
        chosen, by_time = self._chosen, self._chosen.in_order(ORDERS["oldest"])
        if not len(chosen):
            return {name: [] for name in ("hands", "time", *_AMOUNTS)}
        ends = np.unique(np.linspace(0, len(chosen), CURVE_POINTS + 1).astype(int))
        stretch = np.empty(len(chosen.seats), np.intp)
        stretch[by_time.rows] = np.repeat(np.arange(1, len(ends)), np.diff(ends))
        stretch = stretch.take(chosen.rows)
        won = self._won.summed(lambda amounts: np.bincount(stretch, amounts).cumsum())
        return {
            "hands": ends.tolist(),
            "time": by_time.only(np.maximum(ends - 1, 0))["time"].tolist(),
        } | {name: (getattr(won, name).round(4) + 0.0).tolist() for name in _AMOUNTS}


def habits_of(chosen: Selection, losses: Losses) -> Habits:
    chosen = chosen.only(chosen.test(COMPARED))
    places = chosen["players"].astype(np.intp) * len(POSITIONS) + chosen["position"]
    tallies = _tallies(chosen, places, int(places.max(initial=0)) + 1)
    lost = losses.among(chosen)
    seats = chosen.with_keys([key_of(loss.hand, loss.seat) for loss in lost])
    mistakes = [loss.mistake for loss in lost]
    return Habits(
        {divmod(at, len(POSITIONS)): each for at, each in enumerate(tallies) if each.hands},
        map(Slip, seats["position"].tolist(), seats["flags"].tolist(), mistakes),
    )


def _grouped(chosen: Selection, grouping: Grouping) -> tuple[list[Group], Column]:
    """The groups in their order, and each row's place among them. A group may have no row."""
    values, codes = chosen.coded(grouping.field)
    of_values = [grouping.group_of(value) for value in values]
    groups = sorted(set(of_values), key=lambda each: (each.place, str(each.name)))
    places = {group: place for place, group in enumerate(groups)}
    return groups, np.array([places[group] for group in of_values], np.intp).take(codes)


def _tallies(chosen: Selection, codes: Column | int, groups: int) -> list[Tally]:
    """By group, without the bets and calls."""
    flags, flag_codes = chosen.coded("flags")
    counted = np.bincount(codes * len(flags) + flag_codes, minlength=groups * len(flags))
    return [
        Tally({each: hands for each, hands in zip(flags, row, strict=True) if hands})
        for row in counted.reshape(groups, len(flags)).tolist()
    ]


def _rounded(amount: Any) -> float:
    return round(float(amount), 6) + 0.0
