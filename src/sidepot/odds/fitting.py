"""Whether ranges can be dealt together."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Final

from sidepot.language.phrase import Phrase, Series
from sidepot.odds.combos import COMBO_BITS
from sidepot.odds.notation import RangeError, shortened
from sidepot.odds.ranges import Range

_MAX_STEPS: Final = 3_000_000
"""Combos looked at before the search gives up: about a third of a second."""


class _GaveUpError(Exception):
    pass


def check_fit(ranges: Sequence[Range], seen: int) -> None:
    """Refuse ranges that cannot each be given a hand from the cards that are not `seen`."""
    used = seen
    for hands in sorted(ranges, key=len):
        first = next(
            (bits for combo in hands._weights if not (bits := COMBO_BITS[combo]) & used), 0
        )
        if not first:
            break
        used |= first
    else:
        return

    options = [
        [bits for combo in hands._weights if not (bits := COMBO_BITS[combo]) & seen]
        for hands in ranges
    ]
    for player, (hands, left) in enumerate(zip(ranges, options, strict=True), 1):
        if not left:
            blocked = Phrase("player {player} cannot hold {hands}: a card is on the board or dead")
            raise RangeError(blocked(player=player, hands=shortened(str(hands))))
    culprits = dict(enumerate(options))
    try:
        if _fits(options, _MAX_STEPS):
            return
    except _GaveUpError:
        unfit = Phrase("no way was found to deal {players} together: they need the same cards")
    else:
        unfit = Phrase("{players} cannot be dealt together: they need the same cards")
        for player in reversed(range(len(options))):
            if _cannot_fit([left for other, left in culprits.items() if other != player]):
                del culprits[player]
    named = Phrase("{hands} (player {player})")
    players = [named(hands=shortened(str(ranges[at]), 20), player=at + 1) for at in culprits]
    raise RangeError(unfit(players=Series(players)))


def _cannot_fit(options: list[list[int]]) -> bool:
    try:
        return not _fits(options, _MAX_STEPS // 20)
    except _GaveUpError:
        return False


def _fits(options: list[list[int]], steps: int) -> bool:
    """Search depth first: the player with the fewest hands next, the least wanted cards first."""
    demand: dict[int, float] = {}
    for left in options:
        for card, count in Counter(card for bits in left for card in _cards(bits)).items():
            demand[card] = demand.get(card, 0) + count / len(left)
    cost = {bits: sum(map(demand.__getitem__, _cards(bits))) for left in options for bits in left}
    if _too_few_cards(options, sorted(demand, key=demand.__getitem__, reverse=True)):
        return False
    failed = set()

    def search(waiting: dict[int, list[int]], used: int) -> bool:
        nonlocal steps
        if not waiting:
            return True
        if (state := (used, *waiting)) in failed:
            return False
        failed.add(state)
        player = min(waiting, key=lambda each: len(waiting[each]))
        if reduce(
            or_, (bits for left in waiting.values() for bits in left), 0
        ).bit_count() < 2 * len(waiting):
            return False
        for taken in waiting[player]:
            steps -= 20 + sum(map(len, waiting.values()))
            if steps < 0:
                raise _GaveUpError
            rest = {
                other: [bits for bits in left if not bits & taken]
                for other, left in waiting.items()
                if other != player
            }
            if search(rest, used | taken):
                return True
        return False

    return search(dict(enumerate(sorted(left, key=cost.__getitem__) for left in options)), 0)


def _too_few_cards(options: list[list[int]], most_wanted: list[int]) -> bool:
    """Whether the players need more of the most wanted cards than there are, as five aces."""
    scarce = 0
    for count, card in enumerate(most_wanted[: 2 * len(options)], 1):
        scarce |= card
        if sum(min((bits & scarce).bit_count() for bits in left) for left in options) > count:
            return True
    return False


def _cards(bits: int) -> tuple[int, int]:
    return bits & -bits, bits & bits - 1
