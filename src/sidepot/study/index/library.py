"""What the study page asks of the index, answered in plain values."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from sidepot.history.seats import NO_CARDS, POSITIONS, POTS
from sidepot.odds.combos import COMBOS
from sidepot.study.figures import time_of
from sidepot.study.filters import ORDERS, Filters
from sidepot.study.index.columns import Seats, Selection, key_of
from sidepot.study.index.losses import Loss, Losses
from sidepot.study.index.store import Index
from sidepot.study.index.sums import Sums
from sidepot.study.leaks import Habits

PAGE: Final = 50
_OFFERED_NAMES: Final = 200


class Library:
    """It keeps one player's seats in memory, until hands are added or another is asked for.

    Without a name, the player is whoever the histories belong to, or else the commonest name.
    """

    def __init__(self, index: Index) -> None:
        self.index, self.losses = index, Losses(index)
        self._kept: tuple[object, Seats] | None = None

    def select(self, filters: Filters) -> Selection:
        wanted = filters.players, self.index.end
        if self._kept is None or self._kept[0] != wanted:
            self._kept = None  # so that two are never in memory
            self._kept = wanted, Seats(self.index, filters.players or self._usual_player())
        return self._kept[1].passing(filters)

    def about(self, filters: Filters) -> dict[str, Any]:
        """What there is to choose among, for this player."""
        seats = self.select(Filters(filters.players)).seats
        games = sorted(seats.coded("game")[0], key=lambda game: game.blinds[::-1])
        return {
            "is_empty": self.index.end == 1,
            "usual": next(iter(self._usual_player()), None),
            "players": self.index.regulars(_OFFERED_NAMES),
            "sites": sorted({game.site for game in games} - {""}),
            "units": sorted({game.unit for game in games}),
            "stakes": list(dict.fromkeys(game.stakes for game in games)),
        }

    def results(self, filters: Filters, by: str) -> dict[str, Any]:
        """`unit` is None where the hands have several."""
        chosen = self.select(filters)
        games, codes = chosen.coded("game")
        units = {games[code].unit for code in np.flatnonzero(np.bincount(codes)).tolist()}
        sums = Sums(chosen)
        curve = sums.curve()
        return {
            "unit": units.pop() if len(units) == 1 else None,
            "whole": sums.whole(),
            "by": by,
            "groups": sums.by(by),
            "cells": sums.by("hand"),
            "curve": curve | {"time": list(map(time_of, curve["time"]))},
        }

    def habits(self, filters: Filters) -> Habits:
        return Sums(self.select(filters)).habits()

    def hands(self, filters: Filters, start: int = 0, by_cost: bool = False) -> dict[str, Any]:
        """One page of them. `by_cost` puts first those that lost most by their reviews."""
        chosen, end = self.select(filters), start + PAGE
        if by_cost:
            listed = chosen.lowest(-np.nan_to_num(self.losses.of(chosen), nan=-1), end)
        else:
            listed = chosen.in_order(filters.order or ORDERS["newest"], end)
        page = self.summaries(listed.only(slice(start, None)))
        return {"count": len(chosen), "start": start, "hands": page}

    def costs(self, filters: Filters, spot: str = "") -> dict[str, Any]:
        """What the reviews so far found. `spot` narrows the list to one street or kind."""
        chosen = self.select(filters)
        losses = self.losses.among(chosen)
        listed = [loss for loss in losses if spot in ("", loss.street, loss.kind)][:PAGE]
        keys = [key_of(loss.hand, loss.seat) for loss in listed]
        return {
            "reviewed": int(np.isfinite(self.losses.of(chosen)).sum()),
            "left": len(self.losses.to_review(chosen)),
            "loss_bb": sum(loss.loss_bb for loss in losses),
            "by_street": _lost_by("street", losses),
            "by_kind": _lost_by("kind", losses),
            "costliest": [
                hand | {"decision": loss._asdict()}
                for hand, loss in zip(self.summaries(chosen.with_keys(keys)), listed, strict=True)
            ],
        }

    def summaries(self, chosen: Selection) -> list[dict[str, Any]]:
        games, codes = chosen.coded("game")
        fields = "hand", "seat", "time", "position", "combo", "pot", "net", "net_bb"
        rows = zip(*(chosen[field].tolist() for field in fields), codes, strict=True)
        found = []
        for number, seat, time, position, combo, pot, net, net_bb, code in rows:
            (id, board), game = self.index.label(number), games[code]
            found.append(
                {
                    "number": number,
                    "seat": seat,
                    "id": id,
                    "time": time_of(time),
                    "stakes": game.stakes,
                    "unit": game.unit,
                    "position": POSITIONS[position],
                    "cards": [None] * 2 if combo == NO_CARDS else list(map(repr, COMBOS[combo])),
                    "board": [None if card is None else repr(card) for card in board],
                    "pot": POTS[pot],
                    "net": net,
                    "net_bb": round(net_bb, 2),
                    "loss_bb": self.losses.of_hand(number, seat),
                }
            )
        return found

    def _usual_player(self) -> Sequence[str]:
        return () if self.index.has_own_seats else self.index.regulars(1)


def _lost_by(field: str, losses: Sequence[Loss]) -> list[dict[str, Any]]:
    """The costliest first."""
    counts = Counter(getattr(loss, field) for loss in losses)
    sums = dict.fromkeys(counts, 0.0)
    for loss in losses:
        sums[getattr(loss, field)] += loss.loss_bb
    names = sorted(sums, key=lambda name: -sums[name])
    return [{"name": name, "mistakes": counts[name], "loss_bb": sums[name]} for name in names]
