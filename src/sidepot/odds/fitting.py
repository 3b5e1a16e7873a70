"""Whether ranges can be dealt together."""

from collections.abc import Sequence

from sidepot.errors import RangeError
from sidepot.game.fitting import GaveUpError, cannot_fit, fits
from sidepot.language.phrase import Phrase, Series
from sidepot.odds.combos import COMBO_BITS
from sidepot.odds.notation import shortened
from sidepot.odds.ranges import Range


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
        if fits(options):
            return
    except GaveUpError:
        unfit = Phrase("no way was found to deal {players} together: they need the same cards")
    else:
        unfit = Phrase("{players} cannot be dealt together: they need the same cards")
        for player in reversed(range(len(options))):
            if cannot_fit([left for other, left in culprits.items() if other != player]):
                del culprits[player]
    named = Phrase("{hands} (player {player})")
    players = [named(hands=shortened(str(ranges[at]), 20), player=at + 1) for at in culprits]
    raise RangeError(unfit(players=Series(players)))
