"""The figures of a selection of seats: statistics by group, the winnings' curve, and habits."""

from typing import Any, Final

import numpy as np

from sidepot.game.tallies import CHANCE, SHOWDOWN, STATS, TAKEN, Tally
from sidepot.history.seats import POSITIONS
from sidepot.study.filters import ORDERS
from sidepot.study.groups import GROUPINGS, Group
from sidepot.study.index.columns import Column, Selection
from sidepot.study.leaks import LEAST_STACK, Habits

CURVE_POINTS: Final = 400
_BITS: Final = np.array([(TAKEN[stat], CHANCE[stat]) for stat in STATS])


class Sums:
    """Money is added up whatever its unit, so it means something only if there is one."""

    def __init__(self, chosen: Selection) -> None:
        self._chosen = chosen
        self._flags, self._flag_codes = chosen.coded("flags")
        net, net_bb, luck = chosen["net"], chosen["net_bb"].astype(float), chosen["luck"]
        lucky = np.flatnonzero(luck)
        adjusted_bb, adjusted = net_bb.copy(), net - luck
        adjusted_bb[lucky] -= luck[lucky] / chosen.only(lucky).of_games(
            lambda g: float(g.blinds[1])
        )
        is_shown = chosen["street"] == SHOWDOWN
        self._amounts: dict[str, Column] = {
            "net": net,
            "net_bb": net_bb,
            "adjusted_net": adjusted,
            "adjusted_net_bb": adjusted_bb,
            "showdown_net": net * is_shown,
            "showdown_net_bb": net_bb * is_shown,
        }

    def whole(self) -> dict[str, Any]:
        chosen, hands = self._chosen, np.bincount(self._flag_codes, minlength=len(self._flags))
        sums = {name: _rounded(amounts.sum()) for name, amounts in self._amounts.items()}
        bets, calls = int(chosen["bets"].sum()), int(chosen["calls"].sum())
        counts = self._counts(hands[None])[0]
        aggression = bets / calls if calls else None
        return {"hands": len(chosen), **sums, "aggression": aggression, "counts": counts}

    def by(self, grouping: str) -> list[dict[str, Any]]:
        """A row for each group that has a hand. `counts` are each statistic's times and chances."""
        field, group_of = GROUPINGS[grouping]
        values, codes = self._chosen.coded(field)
        of_values = [group_of(value) for value in values]
        groups: list[Group] = sorted(set(of_values), key=lambda each: (each.place, str(each.name)))
        places = {group: place for place, group in enumerate(groups)}
        codes = np.array([places[group] for group in of_values], np.intp).take(codes)
        hands = self._hands_by_flags(codes, len(groups))
        sums = {
            name: np.bincount(codes, self._amounts[name], len(groups)) for name in ("net", "net_bb")
        }
        return [
            {"name": group.name, "hands": int(hands[place].sum()), "counts": counts}
            | {name: _rounded(each[place]) for name, each in sums.items()}
            for place, (group, counts) in enumerate(zip(groups, self._counts(hands), strict=True))
            if hands[place].any()
        ]

    def curve(self) -> dict[str, list[Any]]:
        """The running sums after evenly spaced numbers of `hands`, with the `time` of each."""
        chosen, by_time = self._chosen, self._chosen.in_order(ORDERS["oldest"])
        if not len(chosen):
            return {"hands": [], "time": []}
        ends = np.unique(np.linspace(0, len(chosen), CURVE_POINTS + 1).astype(int))
        stretch = np.empty(len(chosen.seats), np.intp)
        stretch[by_time.rows] = np.repeat(np.arange(1, len(ends)), np.diff(ends))
        stretch = stretch.take(chosen.rows)
        return {
            "hands": ends.tolist(),
            "time": by_time.only(np.maximum(ends - 1, 0))["time"].tolist(),
        } | {
            name: np.bincount(stretch, amounts).cumsum().round(4).tolist()
            for name, amounts in self._amounts.items()
        }

    def habits(self) -> Habits:
        chosen = self._chosen
        places = chosen["players"].astype(np.intp) * len(POSITIONS) + chosen["position"]
        places *= (chosen["stack_bb"] >= LEAST_STACK) & chosen.of_games(lambda g: g.is_plain)
        hands = self._hands_by_flags(places, int(places.max(initial=0)) + 1)
        return Habits(
            {
                divmod(place, len(POSITIONS)): Tally(
                    {flags: n for flags, n in zip(self._flags, row.tolist(), strict=True) if n}
                )
                for place, row in enumerate(hands)
                if place and row.any()
            }
        )

    def _hands_by_flags(self, codes: Column, groups: int) -> Column:
        kinds = len(self._flags)
        counted = np.bincount(codes * kinds + self._flag_codes, minlength=groups * kinds)
        return counted.reshape(groups, kinds)

    def _counts(self, hands_by_flags: Column) -> list[dict[str, list[int]]]:
        has_bit = np.array(self._flags, np.int64)[:, None, None] & _BITS != 0
        has_bit[..., 0] &= has_bit[..., 1]
        counts = np.tensordot(hands_by_flags, has_bit.astype(np.int64), 1)
        return [dict(zip(STATS, group, strict=True)) for group in counts.tolist()]


def _rounded(amount: Any) -> float:
    return round(float(amount), 6) + 0.0
