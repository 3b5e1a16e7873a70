"""What the study page asks of the index, answered in plain values."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from sidepot.history.seats import NO_CARDS, POSITIONS, POTS
from sidepot.language.phrase import translations
from sidepot.odds.combos import COMBOS
from sidepot.study.costs import costly_habits, habit_name
from sidepot.study.figures import time_of
from sidepot.study.filters import ORDERS, Filters
from sidepot.study.groups import GAME_TYPE
from sidepot.study.index.columns import Seats, Selection, key_of
from sidepot.study.index.losses import Loss, Losses
from sidepot.study.index.store import Index
from sidepot.study.index.sums import SUBSETS, Sums, habits_of
from sidepot.study.leaks import Habits
from sidepot.study.subsets import read_subsets, subset_text

PAGE: Final = 50
BY_COST: Final = "cost"
"""An order that puts first the hands that lost most by their reviews."""
ANY_SPOT: Final = "any"
_OFFERED_NAMES: Final = 200


class Library:
    """It keeps one player's seats in memory, until hands are added or another is asked for.

    Without a name, the player is whoever the histories belong to, or else the commonest name.
    """

    def __init__(self, index: Index) -> None:
        self.index, self.losses = index, Losses(index)
        self._kept: tuple[object, Seats] | None = None

    def select(self, filters: Filters) -> Selection:
        wanted = filters.players, self.index.revision
        if self._kept is None or self._kept[0] != wanted:
            self._kept = None  # so that two are never in memory
            self._kept = wanted, self._seats_of(filters.players)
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

    def results(self, filters: Filters, by: str, game_type: str = "") -> dict[str, Any]:
        """Of one type of game. `unit` is None where its hands have several."""
        chosen, shown = _of_one_type(self.select(filters), game_type)
        units = {game.unit for game in chosen.hands_by_game}
        sums = Sums(chosen)
        curve = sums.curve()
        return shown | {
            "subsets": SUBSETS,
            "unit": units.pop() if len(units) == 1 else None,
            "whole": sums.whole(),
            "by": by,
            "groups": sums.by(by),
            "cells": sums.by("hand", ("vpip", "pfr")),
            "curve": curve | {"time": list(map(time_of, curve["time"]))},
        }

    def habits(self, filters: Filters) -> Habits:
        return habits_of(self.select(filters), self.losses)

    def hands(self, filters: Filters, start: int = 0, order: str = "") -> dict[str, Any]:
        """One page of them. Unlike the filters' own order, `order` has no say in a limit."""
        chosen, end = self.select(filters), start + PAGE
        if order == BY_COST:
            listed = chosen.lowest(-np.nan_to_num(self.losses.of(chosen), nan=-1), end)
        else:
            listed = chosen.in_order(ORDERS.get(order) or filters.order or ORDERS["newest"], end)
        page = self.summaries(listed.only(slice(start, None)))
        return {"count": len(chosen), "start": start, "hands": page}

    def mistakes(self, filters: Filters, spot: str, start: int = 0) -> dict[str, Any]:
        """One page of those of a street, kind of spot, habit or `ANY_SPOT`, the costliest first."""
        chosen = self.select(filters)
        losses = _in_spot(self.losses.among(chosen), spot)
        listed = losses[start : start + PAGE]
        hands = self.summaries(chosen.with_keys([key_of(loss.hand, loss.seat) for loss in listed]))
        page = [h | {"decision": loss._asdict()} for h, loss in zip(hands, listed, strict=True)]
        return {"count": len(losses), "start": start, "hands": page}

    def costs(self, filters: Filters, game_type: str = "") -> dict[str, Any]:
        """How far the reviews have got, and what they found in the `hands` of one type of game."""
        chosen = self.select(filters)
        summed, shown = _of_one_type(chosen, game_type)
        losses = self.losses.among(summed)
        return shown | {
            "reviewed": int(np.isfinite(self.losses.of(chosen)).sum()),
            "left": len(self.losses.to_review(chosen)),
            "hands": int(np.isfinite(self.losses.of(summed)).sum()),
            "loss_bb": sum(loss.loss_bb for loss in losses),
            "by_street": _lost_in({loss.street for loss in losses}, losses),
            "by_kind": _lost_in({loss.kind for loss in losses}, losses),
            "habits": [
                {
                    "name": habit_name(first.street, first.kind, first.move),
                    "text": translations(habit.sentence),
                }
                for habit in costly_habits(loss.mistake for loss in losses)
                for first in habit.mistakes[:1]
            ],
        }

    def summaries(self, chosen: Selection) -> list[dict[str, Any]]:
        games, codes = chosen.coded("game")
        fields = "hand", "seat", "time", "position", "combo", "pot", "net", "net_bb", "luck"
        rows = zip(*(chosen[field].tolist() for field in fields), codes, strict=True)
        found = []
        for number, seat, time, position, combo, pot, net, net_bb, luck, code in rows:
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
                    "adjusted_net": net - luck if luck else None,
                    "loss_bb": self.losses.of_hand(number, seat),
                }
            )
        return found

    def _seats_of(self, players: frozenset[str]) -> Seats:
        """A name that has no hand as it is spelt stands for its spellings in any letter case."""
        seats = Seats(self.index, players or self._usual_player())
        absent = [name for name in players if not seats.has_player(name)]
        others = {each for name in absent for each in self.index.spellings(name)} - players
        return Seats(self.index, players | others) if others else seats

    def _usual_player(self) -> Sequence[str]:
        return () if self.index.has_own_seats else self.index.regulars(1)


def _of_one_type(chosen: Selection, wanted: str) -> tuple[Selection, dict[str, Any]]:
    """Where there are cash games and tournaments: the wanted type's hands, or the commoner's."""
    types = Counter[str]()
    for game, hands in chosen.hands_by_game.items():
        types[str(GAME_TYPE.group_of(game).name)] += hands
    if len(types) < 2:
        return chosen, {"types": [], "type": None, "only": ""}
    shown = wanted if wanted in types else max(sorted(types), key=types.__getitem__)
    only = subset_text("type", shown)
    return chosen.within(read_subsets(only)), {"types": sorted(types), "type": shown, "only": only}


def _in_spot(losses: Sequence[Loss], spot: str) -> list[Loss]:
    return [
        loss
        for loss in losses
        if spot in (ANY_SPOT, loss.street, loss.kind, habit_name(loss.street, loss.kind, loss.move))
    ]


def _lost_in(spots: set[str], losses: Sequence[Loss]) -> list[dict[str, Any]]:
    """The costliest first."""
    found = {spot: [loss.loss_bb for loss in _in_spot(losses, spot)] for spot in sorted(spots)}
    return [
        {"name": spot, "mistakes": len(lost), "loss_bb": sum(lost)}
        for spot, lost in sorted(found.items(), key=lambda each: -sum(each[1]))
    ]
