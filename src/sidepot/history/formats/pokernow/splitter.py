"""Cutting a log into hands, each with what only the rest of the log can say about it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from sidepot.history.formats.pokernow.players import FirstNames, Named
from sidepot.history.formats.pokernow.rows import START, Row, logs_in

AMOUNT: Final = r"([0-9]{1,15}(?:[.,][0-9]{1,8}){0,4})"
_SEAT: Final = re.compile(rf'(?:#(\d{{1,2}}) )?"(.*?)" \({AMOUNT}\)(?: \| |$)', re.DOTALL)
_NUMBER: Final = re.compile(r"#(\d{1,9})")
_BLIND: Final = re.compile(rf'" posts a (small|big) blind of {AMOUNT}$')
_NEW_BLIND: Final = re.compile(rf"The game's (small|big) blind was changed from \S+ to {AMOUNT}\.")
_SHOWS: Final = re.compile(r'"(.*)" shows a (.{2,4}, .{2,4})\.', re.DOTALL)
_MOVES_CHIPS: Final = re.compile(r'".*" (?:folds|checks|(?:calls|bets|raises to|collected) \d.*)')
_TOURNAMENT: Final = re.compile(
    r'" (?:is in the tournament|will start to play in this table|was moved to table #)'
)
YOUR_HAND: Final = "Your hand is "
STACKS: Final = ("Player stacks: ", "Players stacks: ")


class Seat(NamedTuple):
    number: int
    player: str
    """As in `Anna @ id`."""
    stack: str

    @property
    def named(self) -> Named:
        name, _, id = self.player.rpartition(" @ ")
        return (name, id) if name else (self.player, "")


class LoggedHand(NamedTuple):
    rows: list[Row]
    """From its first line up to the next hand's: cards are often shown after the end."""
    blinds: dict[str, str]
    """The last that were announced or posted in full, by `small` and `big`."""
    steady: dict[str, str]
    """The blinds that the hands before and after both have, with no change announced between."""
    tournament: str
    hero: list[str]
    """The players whose log this is, the likeliest first. An id changes on logging in."""
    next_stacks: Row | None
    first_names: dict[str, str]
    """By id, of those who have taken other names since."""


def split_hands(blocks: Iterable[str]) -> Iterator[tuple[LoggedHand, int]]:
    for rows in logs_in(blocks):
        starts = [at for at, row in enumerate(rows) if row.entry.startswith(START)]
        hands = [rows[at:end] for at, end in zip(starts, [*starts[1:], None], strict=False)]
        hero, first_names = _hero(hands), FirstNames()
        blinds: dict[str, str] = {}
        before = rows[: starts[0]] if starts else rows
        _learn_blinds(blinds, before)
        if cut := [row for row in before if _MOVES_CHIPS.fullmatch(row.entry)]:
            yield LoggedHand(cut, {}, {}, "", [], None, {}), cut[0].line
        is_tournament = any(_TOURNAMENT.search(row.entry) for row in rows)
        # A log does not name its tournament, so the moment when it began stands for the name.
        tournament = re.sub(r"\D", "", rows[0].at)[:14] or "1" if is_tournament else ""
        posted = [_posted_blinds(hand) for hand in hands]
        first_blinds = next(filter(None, posted), {})
        for at, (hand, following) in enumerate(zip(hands, [*hands[1:], []], strict=False)):
            stacks, steady = None, {}
            if at and following and not any(map(_announces, hands[at - 1] + hand)):
                steady = dict(posted[at - 1].items() & posted[at + 1].items())
            if following and _number(following) == _number(hand) + 1:
                # Anything but a newcomer before that row may have changed a stack.
                row = next((r for r in following[1:] if '" joined the game' not in r.entry), None)
                stacks = row if row and row.entry.startswith(STACKS) else None
            # A log may open with a bomb pot, in which no blinds are posted.
            known = blinds.copy() if blinds or posted[at] else first_blinds
            renamed = first_names.changed(seat.named for seat in seats_of(hand))
            yield LoggedHand(hand, known, steady, tournament, hero, stacks, renamed), hand[0].line
            _learn_blinds(blinds, hand)


def seats_of(hand: list[Row]) -> tuple[Seat, ...]:
    return next((seats_in(row.entry) for row in hand if row.entry.startswith(STACKS)), ())


@lru_cache(maxsize=2**10)
def seats_in(entry: str) -> tuple[Seat, ...]:
    """Nothing, unless the whole line is understood."""
    seats: list[Seat] = []
    at = entry.index(": ") + 2
    while at < len(entry):
        if not (found := _SEAT.match(entry, at)):
            return ()
        seats.append(Seat(int(found[1] or len(seats) + 1), found[2], found[3]))
        at = found.end()
    return tuple(seats)


def _number(hand: list[Row]) -> int:
    found = _NUMBER.search(hand[0].entry)
    return int(found[1]) if found else -2


def _learn_blinds(blinds: dict[str, str], rows: list[Row]) -> None:
    for row in rows:
        if " blind " in row.entry and (
            found := _BLIND.search(row.entry) or _NEW_BLIND.match(row.entry)
        ):
            blinds[found[1]] = found[2]


def _posted_blinds(hand: list[Row]) -> dict[str, str]:
    posts = (_BLIND.search(row.entry) for row in hand[:30] if " blind " in row.entry)
    return {found[1]: found[2] for found in posts if found}


def _announces(row: Row) -> bool:
    return not row.entry.startswith(('"', "Dead Small")) and "blind" in row.entry.lower()


def _hero(hands: list[list[Row]]) -> list[str]:
    """`Your hand is` names nobody, but whoever shows those cards is the log's owner."""
    shows: Counter[str] = Counter()
    for hand in hands:
        held = [row.entry[len(YOUR_HAND) :] for row in hand if row.entry.startswith(YOUR_HAND)]
        for row in hand if held else ():
            if '" shows a ' in row.entry and (found := _SHOWS.fullmatch(row.entry)):
                same = set(found[2].split(", ")) == set(held[0].split(", "))
                shows[found[1]] += 1 if same else -1
    return [player for player, count in shows.most_common() if count > 0]
