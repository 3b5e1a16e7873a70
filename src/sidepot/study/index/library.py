"""What the study page asks of the index, answered in plain values."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Final

import numpy as np

from sidepot.errors import SetupError
from sidepot.history.seats import NO_CARDS, POSITIONS, POTS, names_of
from sidepot.language.phrase import Phrase, translations
from sidepot.odds.combos import COMBOS
from sidepot.study.costs import costly_habits, habit_name
from sidepot.study.figures import time_of
from sidepot.study.filters import ORDERS, Filters
from sidepot.study.groups import GAME_TYPE
from sidepot.study.index.columns import Seats, Selection, key_of, seats_of_players
from sidepot.study.index.losses import Loss, Losses
from sidepot.study.index.notes import Notes
from sidepot.study.index.origins import imports_in
from sidepot.study.index.ownership import Ownership
from sidepot.study.index.personal import Personal
from sidepot.study.index.removing import remove_player
from sidepot.study.index.store import Index
from sidepot.study.index.sums import SUBSETS, Sums, habits_of, totals_of
from sidepot.study.index.tournaments import Tournaments
from sidepot.study.leaks import Habits
from sidepot.study.subsets import read_subsets, subset_text
from sidepot.words.hands import faces

PAGE: Final = 50
BY_COST: Final = "cost"
"""An order that puts first the hands that lost most by their reviews."""
ANY_SPOT: Final = "any"
_OFFERED_NAMES: Final = 200
_NOBODY: Final = Phrase('No hand has a player called "{name}".')


class Library:
    """It keeps the user's seats in memory, and one other player's, until the index changes."""

    def __init__(self, index: Index) -> None:
        self.index, self.losses, self.personal = index, Losses(index), Personal(index)
        self.notes, self.tournaments = Notes(index, self.personal), Tournaments(index)
        self._owned: tuple[int, Ownership] | None = None
        self._kept: tuple[object, Seats] | None = None

    @property
    def ownership(self) -> Ownership:
        revision = self.index.revision
        if self._owned is None or self._owned[0] != revision:
            self._owned = None  # so that two are never in memory
            with self.index.reading():
                self._owned = revision, Ownership(self.index, self.personal.all("names"))
        return self._owned[1]

    def select(self, filters: Filters) -> Selection:
        tagged = self.notes.hands_tagged(filters.tags) if filters.tags else None
        if not filters.players:
            owned = self.ownership
            return (owned.other_seats if filters.of_others else owned.seats).passing(
                filters, tagged
            )
        wanted = filters.players, self.index.revision
        if self._kept is None or self._kept[0] != wanted:
            self._kept = None
            self._kept = wanted, self._seats_of(filters.players)
        return self._kept[1].passing(filters, tagged)

    def about(self, filters: Filters) -> dict[str, Any]:
        """What there is to choose among, for this player."""
        revision, owned = self.index.revision, self.ownership
        seats = self.select(Filters(filters.players)).seats
        games = sorted(seats.coded("game")[0], key=lambda game: game.blinds[::-1])
        notes = self.notes.by_player()
        name = self._name_in(seats) if filters.players else None
        return {
            "revision": revision,
            "is_empty": not (len(owned.seats) or owned.others),
            "usual": owned.usual,
            "others": owned.others,
            "is_watching": bool(self.personal.all("folder")),
            "player": name and {"name": name, "note": notes.get(name)},
            "players": list(dict.fromkeys([*notes, *self.index.regulars(_OFFERED_NAMES)])),
            "tags": self.notes.tags(),
            "sites": sorted({game.site for game in games} - {""}),
            "units": sorted({game.unit for game in games}),
            "stakes": list(dict.fromkeys(game.stakes for game in games)),
        }

    def choose_names(self, site: str, names: Iterable[str]) -> None:
        """The user's own at a room. They take the place of the guess."""
        known = self.ownership.names.get(site, set()) | set(self.index.regulars(-1))
        known |= {each.player for each in self.tournaments.results() if each.site == site}
        spelt = set[str]()
        for name in names:
            if not (found := {name} & known or self.index.spellings(name)):
                raise SetupError(_NOBODY(name=name))
            spelt |= {name} & found or found
        self.personal.put("names", site, sorted(spelt))

    def remove_name(self, site: str, name: str) -> None:
        """What is this player's and not the user's."""
        if name not in self.ownership.names.get(site, ()):
            remove_player(self.index, site, name, self.ownership.hands_without_user(site, name))

    def imports(self) -> list[dict[str, Any]]:
        counts = self.tournaments.counts_by_import()
        return [each | {"tournaments": counts[each["number"]]} for each in imports_in(self.index)]

    def claim(self, hand: int, site: str, name: str) -> None:
        """The user says that they are this player of this hand."""
        names = self.ownership.names.get(site, set()) - {self.ownership.usual or ""}
        self.personal.put("names", site, sorted({*names, name}))
        with self.index.writing() as db:
            db.execute("DELETE FROM pasted WHERE hand = ?", (hand,))
            self.index.next_revision()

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
        chosen = self.select(filters)
        listed = self.in_order(chosen, filters, order, start + PAGE).only(slice(start, None))
        totals = [] if filters.of_others else totals_of(chosen)
        page = self.summaries(listed)
        return {"count": len(chosen), "start": start, "hands": page, "totals": totals}

    def in_order(
        self, chosen: Selection, filters: Filters, order: str, most: int | None = None
    ) -> Selection:
        if order == BY_COST:
            return chosen.lowest(-np.nan_to_num(self.losses.of(chosen), nan=-1), most)
        return chosen.in_order(ORDERS.get(order) or filters.order or ORDERS["newest"], most)

    def mistakes(self, filters: Filters, spot: str, start: int = 0) -> dict[str, Any]:
        """One page of those of a street, kind of spot, habit or `ANY_SPOT`, the costliest first."""
        chosen = self.select(filters)
        losses = _in_spot(self.losses.among(chosen), spot)
        listed = losses[start : start + PAGE]
        hands = self.summaries(chosen.with_keys([key_of(loss.hand, loss.seat) for loss in listed]))
        page = [h | {"decision": loss._asdict()} for h, loss in zip(hands, listed, strict=True)]
        return {"count": len(losses), "start": start, "hands": page, "totals": []}

    def with_mistakes(self, chosen: Selection, spot: str) -> Selection:
        """The hands of `mistakes`, each once."""
        losses = _in_spot(self.losses.among(chosen), spot)
        return chosen.with_keys(
            list(dict.fromkeys(key_of(each.hand, each.seat) for each in losses))
        )

    def costs(self, filters: Filters, game_type: str = "") -> dict[str, Any]:
        """How far the reviews have got, and what they found in the `hands` of one type of game."""
        chosen = self.select(filters)
        summed, shown = _of_one_type(chosen, game_type)
        losses = self.losses.among(summed)
        stale = int(self.losses.is_stale(chosen).sum())
        return shown | {
            "reviewed": int(np.isfinite(self.losses.of(chosen)).sum()) - stale,
            "stale": stale,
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
        fields = "hand", "seat", "time", "position", "combo", "pot", "net", "net_bb", "luck", "rake"
        rows = zip(*(chosen[field].tolist() for field in fields), codes, strict=True)
        counts = chosen["players"].tolist()
        labels, notes = self.index.labels(chosen["hand"].tolist()), self.notes.by_hand()
        found = []
        for row, players in zip(rows, counts, strict=True):
            number, seat, time, position, combo, pot, net, net_bb, luck, rake, code = row
            (id, board), game = labels[number], games[code]
            found.append(
                {
                    "number": number,
                    "seat": seat,
                    "id": id,
                    "time": time_of(time),
                    "site": game.site,
                    "stakes": game.stakes,
                    "unit": game.unit,
                    "position": POSITIONS[position],
                    "players": players,
                    "cards": [None] * 2 if combo == NO_CARDS else faces(COMBOS[combo]),
                    "board": faces(board),
                    "pot": POTS[pot],
                    "net": net,
                    "net_bb": round(net_bb, 2),
                    "adjusted_net": net - luck if luck else None,
                    "rake": None if math.isnan(rake) else round(rake, 4),
                    "loss_bb": self.losses.of_hand(number, seat),
                    "note": notes.get(number),
                }
            )
        return found

    def _name_in(self, seats: Seats) -> str | None:
        """As the hands spell it."""
        record = self.index.audit(int(seats["hand"][0])).record if len(seats) else None
        return names_of(record)[int(seats["seat"][0])] if record else None

    def _seats_of(self, players: frozenset[str]) -> Seats:
        """A name that has no hand as it is spelt stands for its spellings in any letter case."""
        seats = seats_of_players(self.index, players)
        absent = [name for name in players if not seats.has_player(name)]
        others = {each for name in absent for each in self.index.spellings(name)} - players
        return seats_of_players(self.index, players | others) if others else seats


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
