"""Whose hands are whose: the user's names at each room, chosen or guessed, and their seats."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Final, TypeAlias

import numpy as np

from sidepot.history.files.batches import BATCH
from sidepot.history.formats.pokerstars.header import STARS
from sidepot.history.records.event import event_of
from sidepot.history.records.record import NUMBER, UNNAMED
from sidepot.history.seats import NO_CARDS, names_of
from sidepot.study.index.columns import Column, Rows, Seats, joined, read_rows
from sidepot.study.index.packing import player_key
from sidepot.study.index.store import Index

_Player: TypeAlias = tuple[str, int]
"""A room, and the key of a name."""
_ANYBODY: Final = np.array([player_key("Hero"), player_key("[ME]")], np.uint64)
"""Anonymous rooms give these names to everybody in their own history."""
_KNOWN_NAMES: Final = 2000
_COUNTED_WHOLE: Final = 20_000
"""In more hands than this, only the commonest names are counted."""
_OFFERED: Final = 6
_SAMPLED: Final = 12


class Ownership:
    """Where the user has not chosen, their name at a room is the one with the most histories.

    A room whose histories are nobody's takes the names from the other rooms. A pasted hand may be
    a stranger's, so it has no say in the guess.
    """

    def __init__(self, index: Index, chosen: Mapping[str, Sequence[str]]) -> None:
        self._index, self._chosen, self._games = index, chosen, index.games()
        self._firsts, self._sizes = np.array(index.block_sizes(), np.int64).reshape(-1, 2).T
        self._pasted = [hand for (hand,) in index.query("SELECT hand FROM pasted")]
        if len(self._pasted) == self._sizes.sum():
            self._pasted = []
        own = read_rows(index.rows(own=True))
        self._heroes, self._examples = self._count(own.only(~np.isin(own.hands, self._pasted)))
        self._end = index.end
        self.usual: str | None = None
        """The commonest name, where nothing else tells who the user is."""
        self.names = self._names_by_room()
        mine = self._mine(own)
        others = read_rows(index.rows(own=False, firsts=self._lacking(mine.hands)), self._mine)
        self.seats = Seats(self._games, _first_of_each_hand(joined([mine, others])))
        self.others = int(self._sizes.sum()) - len(self.seats)
        """How many hands the user is not in."""

    @cached_property
    def other_seats(self) -> Seats:
        """One in each of the other hands: the history's own, or else one whose cards are known."""

        def best(rows: Rows) -> Rows:
            rows = rows.only(~self._is_mine.take(rows.hands))
            unknown = rows.rows["combo"] == NO_CARDS
            return _first_of_each_hand(rows.only(np.argsort(unknown, kind="stable")))

        return Seats(self._games, _first_of_each_hand(joined(self._in_other_blocks(best))))

    def rooms(self) -> list[dict[str, Any]]:
        """Each with the names that may be the user's, the likeliest first."""
        known = {player_key(name): name for name in self._index.regulars(_KNOWN_NAMES)}
        known |= {player_key(name): name for names in self.names.values() for name in names}
        keys = np.array([*known, *(key for _, key in self._heroes)], np.uint64)

        def named(rows: Rows) -> Rows:
            is_named = self.others <= _COUNTED_WHOLE or np.isin(rows.rows["player"], keys)
            return rows.only(~self._is_mine.take(rows.hands) & is_named)

        own, others = self._in_other_blocks(named)
        hands = Counter[_Player]()
        for rows in self.seats.stored, own, others:
            counts, examples = self._count(rows)
            hands += counts
            self._examples |= examples
        heroes = self._heroes + self._count(own)[0]
        found = []
        for site in sorted({site for site, _ in hands} | self._chosen.keys()):
            mine = self.names.get(site, set())
            players = [each for each in hands if each[0] == site]
            players.sort(key=lambda each: (-heroes[each], -hands[each]))
            likely = [known.get(each[1]) or self._name(each) for each in players[:_OFFERED]]
            names = [
                {"name": name, "hands": hands[site, player_key(name)], "is_mine": name in mine}
                for name in dict.fromkeys([*likely, *sorted(mine)])
            ]
            dealers, is_guessed = self._dealers(site), site not in self._chosen
            found.append(
                {"site": site, "dealers": dealers, "is_guessed": is_guessed, "names": names}
            )
        return found

    def seat_in(self, hand: int) -> int | None:
        """The user's, if they are in that hand."""
        return next(iter(self.seats["seat"][self.seats["hand"] == hand].tolist()), None)

    def hands_without_user(self, site: str, name: str) -> list[int]:
        """Those at this room that this player is in."""

        def theirs(rows: Rows) -> Rows:
            is_theirs = self._has_name(rows, name, [site])
            return rows.only(is_theirs & ~self._is_mine.take(rows.hands))

        return sorted(joined(self._in_other_blocks(theirs)).hands.tolist())

    def _names_by_room(self) -> dict[str, set[str]]:
        names = {site: set(each) for site, each in self._chosen.items()}
        for player, _ in self._heroes.most_common():
            if player[0] not in names:
                names[player[0]] = {self._name(player)}
        elsewhere = set[str]().union(*names.values())
        if not elsewhere and not self._chosen:
            self.usual = next(iter(self._index.regulars(1)), None)
            elsewhere = {self.usual} if self.usual else set()
        return {game.site: elsewhere for game in self._games.values()} | names

    def _name(self, player: _Player) -> str:
        hand, seat = self._examples[player]
        record = self._index.audit(hand).record
        return names_of(record)[seat] if record else ""

    def _dealers(self, site: str) -> list[str]:
        """Sidepot's hands may be in PokerStars text. A sample of the user's hands tells."""
        if site != STARS:
            return [site]
        games = np.array([key for key, game in self._games.items() if game.site == site], np.uint64)
        rows = self.seats.stored
        hands = rows.hands[np.isin(rows.rows["game"], games)]
        sample = hands[:: 1 + len(hands) // _SAMPLED].tolist()
        records = filter(None, (self._index.audit(hand).record for hand in sample))
        dealers = {UNNAMED if NUMBER in r.details or event_of(r) else site for r in records}
        return sorted(dealers) or [site]

    def _count(self, rows: Rows) -> tuple[Counter[_Player], dict[_Player, tuple[int, int]]]:
        """Each player's seats, and one of them. Rows come in long runs of one game and name."""
        games, players = rows.rows["game"], rows.rows["player"]
        is_new = np.ones(len(games), bool)
        is_new[1:] = (games[1:] != games[:-1]) | (players[1:] != players[:-1])
        starts = np.flatnonzero(is_new)
        lengths = np.diff(starts, append=len(games))
        game_keys, game_codes = np.unique(games[starts], return_inverse=True)
        player_codes = np.unique(players[starts], return_inverse=True)[1]
        pairs = player_codes * len(game_keys) + game_codes
        _, firsts, codes = np.unique(pairs, return_index=True, return_inverse=True)
        counts, examples = Counter[_Player](), dict[_Player, tuple[int, int]]()
        for at, count in sorted(zip(starts[firsts], np.bincount(codes, lengths), strict=True)):
            player = self._games[int(games[at])].site, int(players[at])
            counts[player] += int(count)
            examples[player] = int(rows.hands[at]), int(rows.rows["seat"][at])
        return counts, examples

    def _mine(self, rows: Rows) -> Rows:
        is_mine = np.zeros(len(rows.hands), bool)
        for name in set[str]().union(*self.names.values()):
            sites = [site for site, names in self.names.items() if name in names]
            is_mine |= self._has_name(rows, name, sites)
        if self._pasted:
            is_mine &= ~(np.isin(rows.hands, self._pasted) & np.isin(rows.rows["player"], _ANYBODY))
        return rows.only(is_mine)

    def _has_name(self, rows: Rows, name: str, sites: Iterable[str]) -> Column:
        found: Column = rows.rows["player"] == player_key(name)
        if elsewhere := [key for key, game in self._games.items() if game.site not in sites]:
            found[found] = ~np.isin(rows.rows["game"][found], np.array(elsewhere, np.uint64))
        return found

    def _lacking(self, hands: Column) -> list[int]:
        """The blocks that hold more than these hands. Most hold only the user's own histories."""
        starts = np.sort(hands, kind="stable").searchsorted(self._firsts)
        lacking = np.diff(starts, append=len(hands)) != self._sizes
        return list(self._firsts[lacking].tolist())

    @cached_property
    def _is_mine(self) -> Column:
        """By a hand's number. Those that have joined the last block since are left alone."""
        is_mine = np.arange(self._end + BATCH) >= self._end
        is_mine[self.seats["hand"]] = True
        return is_mine

    def _in_other_blocks(self, keep: Callable[[Rows], Rows]) -> Iterator[Rows]:
        """What `keep` leaves of the histories' own seats, and then of the others."""
        firsts = self._lacking(self.seats["hand"])
        return (read_rows(self._index.rows(own=own, firsts=firsts), keep) for own in (True, False))


def _first_of_each_hand(rows: Rows) -> Rows:
    if (rows.hands[1:] > rows.hands[:-1]).all():
        return rows
    return rows.only(np.unique(rows.hands, return_index=True)[1])
