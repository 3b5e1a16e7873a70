"""Players' winnings over hands, as charts."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Final

from sidepot.cli.display.plots import Chart, Line
from sidepot.cli.histories.cells import unit_name
from sidepot.history.seats import Seat
from sidepot.history.statistics import PlayerStats
from sidepot.history.winnings import Winnings
from sidepot.language.phrase import Language, Phrase

_MOST_POINTS: Final = 5000
_ADJUSTED: Final = Phrase("{name}, all-in adjusted")


class Curves:
    """By unit and name: the time, the net and the adjusted net of each hand, one after another."""

    def __init__(self) -> None:
        self._figures: dict[tuple[str, str], array[float]] = {}

    def add(self, seat: Seat, luck: float) -> None:
        figures = self._figures.setdefault((seat.game.unit, seat.player), array("d"))
        won = Winnings(10**seat.game.decimals, seat.net, luck=luck)
        figures.extend((seat.time, won.net / won.scale, won.adjusted_net))

    def charts(self, players: Sequence[PlayerStats], lang: Language) -> Iterator[Chart]:
        """One for each unit."""
        title, played = Phrase("Winnings"), Phrase("Hands played")
        for unit, group in groupby(players, lambda each: each.unit):
            lines = [line for each in group for line in self._lines(each, lang)]
            yield Chart(title.say(lang), played.say(lang), unit_name(unit, lang), lines)

    def _lines(self, stats: PlayerStats, lang: Language) -> Iterator[Line]:
        figures = self._figures[stats.unit, stats.player]
        # GGPoker's exports run newest first, and files come in any order.
        hands = sorted(range(0, len(figures), 3), key=figures.__getitem__)
        x = [*range(0, len(hands), 1 + len(hands) // _MOST_POINTS), len(hands)]

        def sums(place: int) -> list[float]:
            running = [0, *accumulate(figures[at + place] for at in hands)]
            return [running[count] for count in x]

        yield Line(stats.player, x, sums(1))
        if figures[1::3] != figures[2::3]:
            yield Line(_ADJUSTED(name=stats.player[:20]).say(lang), x, sums(2), dashed=True)
