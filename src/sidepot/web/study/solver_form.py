"""Spots as the fields of the solver's form, as if they were typed."""

from collections.abc import Callable, Sequence
from typing import Final

from sidepot.cards import format_cards
from sidepot.game.view import View
from sidepot.language.phrase import Phrase, in_a_row
from sidepot.odds import Range
from sidepot.rules.house import Rules
from sidepot.rules.structures import NoLimit
from sidepot.solver import FlopStart, Spot
from sidepot.solver.from_hand import decisions_in, starting_decision
from sidepot.solver.lines import amount_text, step_names
from sidepot.solver.sizes import PLAYERS
from sidepot.strategy import Assumptions, NoAdvice, ranges_of
from sidepot.web.common.form_errors import FormError
from sidepot.words.positions import shown_positions

_FORM_DECIMALS: Final = 2
_TWO_BOARDS: Final = Phrase("The form takes one board. Solve this hand with `sidepot solve`.")


def form_at(view: View, assumptions: Assumptions, decimals: int) -> dict[str, str]:
    """For a decision after the flop, with its assumed ranges, in the hand's own amounts.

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
    decimals = decimals if decimals <= _FORM_DECIMALS else 0

    def typed(*amounts: float) -> str:
        return "; ".join(amount_text(round(each), decimals) for each in amounts)

    names = [shown_positions(view.setup)[seat] for seat in start.live]
    return _fields(spot, spot.rules, names, typed) | {
        "board": format_cards(spot.board),
        "limit": "" if isinstance(spot.structure, NoLimit) else spot.structure.name,
        "big_blind": typed(spot.structure.bet_sizes[0]),
        "after": str(in_a_row(step_names(spot.after, spot.opening_state(), decimals), ", ")),
    }


def form_after(start: FlopStart) -> dict[str, str]:
    """For the flop that follows a line, in big blinds."""
    blind = start.setup.structure.big_blind

    def typed(*amounts: float) -> str:
        return "; ".join(f"{round(each / blind, 2):.15g}" for each in amounts)

    fields = _fields(start, start.setup.rules, start.positions, typed)
    return fields | {"pot": f"{typed(start.pot)}bb"}


def _fields(
    spot: Spot | FlopStart, rules: Rules, names: Sequence[str], typed: Callable[..., str]
) -> dict[str, str]:
    *_, second, deepest = sorted(spot.stacks)
    effective = second or deepest
    fields = {
        "players": str(len(spot.ranges)),
        "pot": typed(spot.pot),
        "stack": typed(effective),
        "main_pots": typed(*spot.main_pots),
        "last_bettor": "" if spot.last_bettor is None else PLAYERS[spot.last_bettor],
        "rake": f"{rules.rake_percent:g}" if rules.rake_percent else "",
        "rake_cap": typed(rules.rake_cap) if rules.rake_cap else "",
        "prizes": "; ".join(f"{prize:.15g}" for prize in spot.prizes),
        "other_stacks": typed(*spot.other_stacks),
    }
    for at, stack in enumerate(spot.stacks):
        fields[f"names.{at}"] = names[at]
        fields[f"ranges.{at}"] = str(spot.ranges[at])
        fields[f"stacks.{at}"] = "" if stack == effective else typed(stack)
    return fields
