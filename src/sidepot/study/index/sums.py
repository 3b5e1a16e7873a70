"""The figures of a selection of seats: statistics by group, the winnings' curve, and habits."""

import math
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from sidepot.game.tallies import STATS, Tally
from sidepot.history.seats import NO_CARDS, NO_TIME, POSITIONS
from sidepot.history.winnings import Winnings
from sidepot.study.figures import time_of
from sidepot.study.filters import ORDERS
from sidepot.study.groups import GROUPINGS, Group, Grouping
from sidepot.study.index.columns import Column, Selection, key_of
from sidepot.study.index.losses import Losses
from sidepot.study.leaks import COMPARED, Habits, SeatMistake
from sidepot.study.subsets import (
    ALL_INS,
    BETS_AND_CALLS,
    NO_SHOWDOWNS,
    SHOWDOWNS,
    SITTING,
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
_RAKES: Final = "rake", "rake_bb"


class Sums:
    """Money is added up whatever its unit, so it means something only if there is one."""

    def __init__(self, chosen: Selection) -> None:
        self._chosen, self._won = chosen, Winnings()
        net_bb, luck = chosen["net_bb"].astype(float), chosen["luck"].astype(float)
        blinds = chosen.of_games(lambda game: float(game.blinds[1]))
        self._won.add(chosen["net"], net_bb, luck, blinds, chosen["street"])
        rake = chosen["rake"].astype(float)
        self._amounts = {"net": self._won.net, "net_bb": self._won.net_bb}
        self._amounts |= {"rake": rake, "rake_bb": rake / blinds}

    def whole(self) -> dict[str, Any]:
        chosen, won = self._chosen, self._won.summed(np.sum)
        [tally] = _tallies(chosen, 0, 1)
        tally.bets, tally.calls = int(chosen["bets"].sum()), int(chosen["calls"].sum())
        return {
            "hands": len(chosen),
            **{name: _rounded(getattr(won, name)) for name in _AMOUNTS},
            **{name: _rake(self._amounts[name].sum()) for name in _RAKES},
            "shown": int((chosen["combo"] != NO_CARDS).sum()),
            "all_ins": len(chosen.within(read_subsets(ALL_INS))),
            "aggression": tally.aggression,
            "counts": {stat: tally.count(stat) for stat in STATS},
        }

    def by(self, grouping: str, stats: Sequence[str] = STATS) -> list[dict[str, Any]]:
        """A row for each group that has a hand. `counts` are each statistic's times and chances."""
        if grouping == SITTING:
            return self._by_sitting()
        groups, codes = _grouped(self._chosen, GROUPINGS[grouping])
        tallies = _tallies(self._chosen, codes, len(groups))
        sums = self._summed(codes, len(groups))
        return [
            {
                "name": group.name,
                "only": subset_text(grouping, group.name),
                "hands": tally.hands,
                "counts": {stat: tally.count(stat) for stat in stats},
            }
            | {name: each[place] for name, each in sums.items()}
            for place, (group, tally) in enumerate(zip(groups, tallies, strict=True))
            if tally.hands
        ]

    def _by_sitting(self) -> list[dict[str, Any]]:
        """The latest first. There may be thousands, so they have no statistics."""
        starts, ends, codes = self._chosen.seats.sittings
        codes = codes.take(self._chosen.rows)
        hands, sums = np.bincount(codes), self._summed(codes, len(starts))
        places = np.flatnonzero(hands)[::-1]
        found = zip(
            *(each.tolist() for each in (places, starts[places], ends[places])), strict=True
        )
        return [
            {
                "name": time_of(start),
                "only": subset_text(SITTING, f"{start}..{end}"),
                "hands": int(hands[place]),
                "minutes": None if start == NO_TIME else round((end - start) / 60),
                "counts": {},
            }
            | {name: each[place] for name, each in sums.items()}
            for place, start, end in found
        ]

    def _summed(self, codes: Column, groups: int) -> dict[str, list[float | None]]:
        return {
            name: list(
                map(
                    _rake if name in _RAKES else _rounded, np.bincount(codes, each, groups).tolist()
                )
            )
            for name, each in self._amounts.items()
        }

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


def totals_of(chosen: Selection) -> list[dict[str, Any]]:
    """For each unit, since amounts in two are never added."""
    games, codes = chosen.coded("game")
    fields = "net", "net_bb", "rake"
    sums = np.array([np.bincount(codes, chosen[field], len(games)) for field in fields])
    hands, totals = np.bincount(codes, minlength=len(games)), []
    for unit in sorted({game.unit for game in chosen.hands_by_game}):
        is_in = np.array([game.unit == unit for game in games])
        net, net_bb, rake = sums[:, is_in].sum(axis=1)
        total = {"net": _rounded(net), "net_bb": _rounded(net_bb), "rake": _rake(rake)}
        totals.append({"unit": unit, "hands": int(hands[is_in].sum())} | total)
    return totals


def habits_of(chosen: Selection, losses: Losses) -> Habits:
    chosen = chosen.only(chosen.test(COMPARED))
    places = chosen["players"].astype(np.intp) * len(POSITIONS) + chosen["position"]
    tallies = _tallies(chosen, places, int(places.max(initial=0)) + 1)
    lost = losses.among(chosen)
    seats = chosen.with_keys([key_of(loss.hand, loss.seat) for loss in lost])
    mistakes = [loss.mistake for loss in lost]
    return Habits(
        {divmod(at, len(POSITIONS)): each for at, each in enumerate(tallies) if each.hands},
        map(SeatMistake, seats["position"].tolist(), seats["flags"].tolist(), mistakes),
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


def _rake(amount: Any) -> float | None:
    """None until an older index has been brought up to date."""
    return None if math.isnan(amount) else round(float(amount), 4)


def _rounded(amount: Any) -> float:
    return round(float(amount), 6) + 0.0
