"""A decision after the flop, as the fields of the solver's form. This runs in another process."""

from typing import Final

from sidepot.cards import format_cards
from sidepot.game.view import View
from sidepot.language.phrase import Phrase, in_a_row
from sidepot.odds import Range
from sidepot.rules.structures import NoLimit
from sidepot.solver import Spot
from sidepot.solver.from_hand import decisions_in, starting_decision
from sidepot.solver.lines import amount_text, step_names
from sidepot.solver.sizes import PLAYERS
from sidepot.strategy import Assumptions, NoAdvice, ranges_of
from sidepot.web.common.form_errors import FormError
from sidepot.words.positions import position_names

_FORM_DECIMALS: Final = 2
_TWO_BOARDS: Final = Phrase("The form takes one board. Solve this hand with `sidepot solve`.")


def form_at(view: View, assumptions: Assumptions, decimals: int) -> dict[str, str]:
    """With the ranges that a review assumes there, in the hand's own amounts.

    The form has no seat for a player who folded on this street, so it then starts with the street.
    """
    opening = starting_decision(decisions_in(view), view.street)
    start = view if opening.live == view.live else opening.view(view.seat)
    if isinstance(weights := ranges_of(start, assumptions), NoAdvice):
        raise FormError(weights.why)
    ranges = [Range.from_weights(weights[seat].round(3).tolist()) for seat in start.live]
    tournament = {"prizes": assumptions.prizes, "other_stacks": assumptions.other_stacks}
    spot = Spot.from_hand(start, ranges, since="now", **tournament)
    if spot.second_board:
        raise FormError(_TWO_BOARDS)
    fields = _fields(spot, decimals if decimals <= _FORM_DECIMALS else 0)
    positions = position_names(view.setup)
    return fields | {f"names.{at}": positions[seat] for at, seat in enumerate(start.live)}


def _fields(spot: Spot, decimals: int) -> dict[str, str]:
    def typed(*amounts: float) -> str:
        return "; ".join(amount_text(round(each), decimals) for each in amounts)

    rules, deepest = spot.rules, max(spot.stacks)
    fields = {
        "players": str(len(spot.ranges)),
        "board": format_cards(spot.board),
        "pot": typed(spot.pot),
        "stack": typed(deepest),
        "main_pots": typed(*spot.main_pots),
        "limit": "" if isinstance(spot.structure, NoLimit) else spot.structure.name,
        "big_blind": typed(spot.structure.bet_sizes[0]),
        "last_bettor": "" if spot.last_bettor is None else PLAYERS[spot.last_bettor],
        "after": str(in_a_row(step_names(spot.after, spot.opening_state(), decimals), ", ")),
        "rake": f"{rules.rake_percent:g}" if rules.rake_percent else "",
        "rake_cap": typed(rules.rake_cap) if rules.rake_cap else "",
        "prizes": "; ".join(f"{prize:.15g}" for prize in spot.prizes),
        "other_stacks": typed(*spot.other_stacks),
    }
    for at, (hands, stack) in enumerate(zip(spot.ranges, spot.stacks, strict=True)):
        fields[f"ranges.{at}"] = str(hands)
        fields[f"stacks.{at}"] = typed(stack) if stack < deepest else ""
    return fields
