"""A spot from the play that led to it: a recorded hand, or a line before the flop."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from sidepot.cards import Card, parse_cards
from sidepot.cli.display.progress import compile_notice, progress_bar
from sidepot.cli.preflop.spot_flags import preflop_spot, recorded_spot
from sidepot.cli.preflop.table_flags import TableFlags
from sidepot.cli.solve.lineup import Lineup
from sidepot.cli.solve.recorded import Recorded, read_recorded
from sidepot.cli.terminal import UsageError
from sidepot.game.hand import Hand
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.language.phrase import Language, Phrase, in_a_row
from sidepot.odds.combos import CELL_COMBOS, CELL_OF_COMBO, combo_of
from sidepot.odds.ranges import Range
from sidepot.solver.from_hand import decisions_in, starting_decision
from sidepot.solver.lines import line_in_chips
from sidepot.solver.preflop.spot import PreflopSpot
from sidepot.solver.preflop.to_flop import line_to_flop
from sidepot.solver.spot import Spot
from sidepot.solver.spot_file import spot_to_dict
from sidepot.words.positions import position_names

_ANY_FLOP: Final = "2c7dKh"
_ADDED_WEIGHT: Final = 0.001  # of the commonest hand's, which is too little to change the play


def values_of_record(
    path: str,
    hand_id: str | None,
    street: str | None,
    ranges: list[str] | None,
    flags: TableFlags,
    lang: Language,
) -> tuple[dict[str, Any], Lineup]:
    """Without `ranges`, they are solved for. The flags may change the rake or the tournament."""
    recorded, since = read_recorded(path, hand_id), Street[(street or "flop").upper()]
    hand = recorded.hand
    decisions = decisions_in(hand)  # a hand without a flop is refused before anything is solved
    table = recorded.table(flags, lang)
    tournament = {"prizes": table.prizes, "other_stacks": table.other_stacks}
    rake = {key: getattr(table.setup.rules, key) for key in ("rake_percent", "rake_cap")}

    def values_with(held: Sequence[Range | str]) -> dict[str, Any]:
        spot = Spot.from_hand(hand, held, since=since, **tournament)
        return _values(spot) | {key: value for key, value in rake.items() if value is not None}

    if ranges:
        values = values_with(ranges)
        seats = next(each.live for each in decisions if len(each.live) == len(ranges))
        return values, _lineup(recorded, seats)
    has_round = not (hand.setup.bomb_pot or hand.setup.board)
    before = recorded_spot(table, hand) if has_round else None
    # The play after the flop is read with the rake too.
    setup = hand.setup._replace(rake=None, rules=hand.setup.rules.replace(**rake))
    start = replace(starting_decision(decisions, since).view(), setup=setup)
    seats, solved = _solved_ranges(start, before, tournament, lang)
    lineup = _lineup(recorded, seats)
    widened = [_with_hand(each, lineup.hole_cards.get(at)) for at, each in enumerate(solved)]
    return values_with(widened), lineup


def _lineup(recorded: Recorded, seats: Sequence[int]) -> Lineup:
    """The cards are those of the history's own player, or else all that it shows."""
    names, positions = recorded.record.names, position_names(recorded.hand.setup)
    shown = {seat: cards for seat in seats if (cards := recorded.hole_cards(seat))}
    hero = recorded.record.hero
    return Lineup(
        [f"{names[seat]} ({positions[seat]})" if names else positions[seat] for seat in seats],
        {seats.index(seat): shown[seat] for seat in shown if seat == hero or hero not in shown},
    )


def _with_hand(hands: Range, cards: tuple[Card, Card] | None) -> Range:
    """So that the real hand gets an answer. All its suits are added, which keeps them alike."""
    if cards is None or cards in hands:
        return hands
    weights = list(hands.weights())
    least = _ADDED_WEIGHT * max(weights)
    for combo in CELL_COMBOS[CELL_OF_COMBO[combo_of(*cards)]]:
        weights[combo] = weights[combo] or least
    return Range.from_weights(weights)


def values_of_line(
    line: str, board: str | None, after: str | None, flags: TableFlags, lang: Language
) -> tuple[dict[str, Any], Lineup]:
    """The line, the flop and what follows are played as a hand, which then gives the spot."""
    table, flop = flags.table(), parse_cards(board or _ANY_FLOP)
    if len(flop) != 3:
        only_flop = Phrase(
            'with --preflop, give the flop as --board and the rest as --after "check, check, 7h"'
        )
        raise UsageError(only_flop)
    before, decimals = preflop_spot(table), len(str(table.unit)) - 1
    before = before.replace(played=line_to_flop(before, before.choices.read(line, table.unit)))
    hand = Hand(**table.setup.arguments(), manual_deal=True)
    hand.deal_holes(["????"] * len(table.setup.stacks))
    for action in before.played:
        hand.act(action)
    hand.deal_board(flop)
    anything = ["random"] * len(hand.live)
    later = line_in_chips(after or "", decimals, table.setup.structure.big_blind)
    steps = Spot.from_hand(hand, anything, played=later, decimals=decimals).played
    for step in steps:
        hand.deal_board([step]) if isinstance(step, Card) else hand.act(step)
    if hand.step != decisions_in(hand)[-1].step:
        raise UsageError(Phrase("--after must end where a player is to act"))
    tournament = {"prizes": table.prizes, "other_stacks": table.other_stacks}
    seats, solved = _solved_ranges(hand, before, tournament, lang)
    spot = Spot.from_hand(hand, solved, since="now", decimals=decimals, **tournament)
    return _values(spot), Lineup([position_names(hand.setup)[seat] for seat in seats])


def _values(spot: Spot) -> dict[str, Any]:
    """Without the usual sizes, so that those of the flags lift their limits."""
    usual = "bets", "raises", "max_raises", "max_players", "max_callers"
    return {key: value for key, value in spot_to_dict(spot).items() if key not in usual}


def _solved_ranges(
    hand: Hand | View, before: PreflopSpot | None, tournament: dict[str, Any], lang: Language
) -> tuple[tuple[int, ...], tuple[Range, ...]]:
    from sidepot.strategy.hand_ranges import ranges_in_hand

    with compile_notice(lang), progress_bar(Phrase("Solving").say(lang), None):
        seats, ranges, is_reached = ranges_in_hand(hand, "now", before=before, **tournament)
    names = in_a_row([position_names(hand.setup)[seat] for seat in seats], ", ")
    told = Phrase("The ranges come from solving the play so far. In the order of play: {seats}.")
    print(told(seats=names).say(lang), file=sys.stderr)
    if not is_reached:
        assumed = Phrase("The solution hardly ever plays so, and some range is an assumed one.")
        print(assumed.say(lang), file=sys.stderr)
    return seats, ranges
