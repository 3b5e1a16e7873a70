"""What the play before the flop leaves for the solver after it: ranges, a pot and stacks."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sidepot.cards import Cards
from sidepot.game.action import Action
from sidepot.game.result import listed, pots_in_play, stacks_of
from sidepot.game.setup import Setup
from sidepot.language.phrase import Phrase
from sidepot.odds.ranges import Range
from sidepot.rules.seats import several
from sidepot.solver.errors import SpotError
from sidepot.solver.from_hand import rules_after_flop
from sidepot.solver.preflop.export import export_range
from sidepot.solver.preflop.lines import PreflopLine, line_text, state_at, to_the_end
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.side_pots import main_pots_of
from sidepot.solver.spot import Spot
from sidepot.words.positions import position_names

if TYPE_CHECKING:
    from sidepot.solver.preflop.solution import PreflopSolution


@dataclass(frozen=True)
class FlopStart:
    """The players who see the flop, in their order of play there. Amounts are in chips."""

    setup: Setup
    line: tuple[Action, ...]
    seats: tuple[int, ...]
    ranges: tuple[Range, ...]
    """Each is scaled so that its commonest hand has the weight 1."""
    pot: int
    stacks: tuple[int, ...]
    """0 for a player who is all-in."""
    main_pots: tuple[int, ...]
    """For each of those, how much of the pot that player can win."""
    prizes: tuple[float, ...]
    other_stacks: tuple[float, ...]
    """In a tournament, those of the seats that folded and of the other tables."""
    is_reached: bool
    """If not, the solution never plays this line, and some range is an assumed one."""
    last_bettor: int | None = None
    """The last raiser's place among `seats`."""

    @property
    def positions(self) -> tuple[str, ...]:
        return tuple(position_names(self.setup)[seat] for seat in self.seats)

    def spot(self, board: Cards, **options: Any) -> Spot:
        """On this flop. `options` are those of `Spot`."""
        terms: dict[str, Any] = {
            "structure": self.setup.structure,
            "rules": rules_after_flop(self.setup),
            "main_pots": self.main_pots,
            "last_bettor": self.last_bettor,
            "prizes": self.prizes,
            "other_stacks": self.other_stacks,
        }
        return Spot(board, self.ranges, self.pot, self.stacks, **(terms | options))


def line_to_flop(spot: PreflopSpot, line: PreflopLine | None = None) -> tuple[Action, ...]:
    """The line, by default the one played, with the folds that end it. Nothing is solved."""
    whole = to_the_end(spot.played if line is None else spot.choices.read(line), spot)
    state = state_at(whole, spot)
    if not several(state.live):
        alone = Phrase(
            'there is no flop after "{line}": name a caller, as in "BTN raises, BB calls"'
        )
        raise SpotError(alone(line=line_text(whole, spot)))
    if state.betting_over:
        over = Phrase('there is no betting on the flop after "{line}": the players are all-in')
        raise SpotError(over(line=line_text(whole, spot)))
    return whole


def to_flop(given: "PreflopSpot | PreflopSolution", line: PreflopLine | None = None) -> FlopStart:
    """The flop after a line, by default the one played. Those whom it leaves to act fold.

    A spot is solved first. For a recorded hand, give `PreflopSpot.from_hand(hand)`.
    """
    spot = given if isinstance(given, PreflopSpot) else given.spot
    whole = line_to_flop(spot, line)
    from sidepot.solver.preflop.solution import solve_preflop

    if isinstance(given, PreflopSpot):
        given = solve_preflop(spot.replace(played=whole))
    point = given.at(whole)
    seats, stacks = listed(point.state.live), stacks_of(point.state)
    folded = [stack for seat, stack in enumerate(stacks) if seat not in seats]
    weights = [point.weights(seat) for seat in seats]
    return FlopStart(
        spot.setup,
        whole,
        seats,
        tuple(Range(export_range(each / each.max())) for each in weights),
        point.state.pot,
        tuple(stacks[seat] for seat in seats),
        main_pots_of(pots_in_play(point.state), {seat: stacks[seat] for seat in seats}),
        spot.prizes,
        (*folded, *spot.other_stacks) if spot.prizes else (),
        point.is_reached,
        seats.index(point.state.aggressor) if point.state.aggressor in seats else None,
    )
