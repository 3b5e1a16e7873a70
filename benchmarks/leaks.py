"""Leaks that are told of sound players, and of players whose faults are known.

SIDEPOT_HISTORIES names a folder that has phh/pluribus, for the sound players.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from sidepot import Action, Hand, NoLimit, View
from sidepot.bots import make_bot
from sidepot.game import events
from sidepot.game.tallies import Tally, tally_hand
from sidepot.history.seats import positions_of
from sidepot.study.leaks import Habits
from tools.sound_play import PLURIBUS, halves

HANDS = 2000


def limper(view: View, usual: Action) -> Action:
    """Calls where it would open with a raise."""
    is_first = not any(isinstance(e, events.Called | events.Raised) for e in view.events)
    return Action.check_or_call() if is_first and usual.kind == "raise_to" else usual


def over_folder(view: View, usual: Action) -> Action:
    """Folds where it would call a bet after the flop."""
    is_call = view.board and view.legal.call and usual.kind == "check_or_call"
    return Action.fold() if is_call else usual


# The bot, the fault that is planted in it, and the leaks that follow from how it plays.
PLAYERS = {
    "caller": ("caller", None, {"vpip+", "limp+", "pfr-", "went_to_showdown+"}),
    "random": ("random", None, {"vpip+", "limp+", "three_bet+"}),
    "nit": ("nit", None, {"vpip-", "steal-", "fold_to_steal+"}),
    "folder": ("folder", None, {"vpip-", "pfr-", "fold_to_steal+"}),
    "raiser": ("raiser", None, {"vpip+", "pfr+", "three_bet+"}),
    "limper": ("strong", limper, {"limp+", "open_raise-"}),
    "over-folder": ("strong", over_folder, {"fold_to_continuation_bet+", "went_to_showdown-"}),
    "strong": ("strong", None, set()),
}


def habits_of(name: str, hands: int, rivals: str = "regular") -> Habits:
    """Six-handed, moving on by a seat each hand."""
    rng, (bot, fault, _) = Random(1), PLAYERS[name]
    player, rival = make_bot(bot, rng), make_bot(rivals, rng)
    tallies = defaultdict(Tally)
    for number in range(hands):
        hand, seat = Hand(NoLimit(5, 10), [1000] * 6, rng=rng), number % 6
        while not hand.is_over:
            view = hand.view(hand.to_act)
            action = (player if view.seat == seat else rival).act(view)
            hand.act(fault(view, action) if fault and view.seat == seat else action)
        tallies[6, positions_of(6, 0, 1)[seat]] += tally_hand(hand.events, 6)[seat]
    return Habits(tallies)


def kinds_of(habits: Habits) -> set[str]:
    """A leak in several positions counts once."""
    return {leak.stat + "-+"[leak.is_more] for leak in habits.leaks()}


def measure() -> Iterator[str]:
    for name, (_, _, due) in PLAYERS.items():
        found = kinds_of(habits_of(name, HANDS))
        yield (
            f"Leaks of {name} in {HANDS:,} hands: {len(found & due)} of {len(due)} known; "
            f"also {', '.join(sorted(found - due)) or 'none'}"
        )
    if "SIDEPOT_HISTORIES" not in os.environ:
        yield "Leaks of Pluribus: skipped, since SIDEPOT_HISTORIES names no folder"
        return
    fitted, held_out = halves(Path(os.environ["SIDEPOT_HISTORIES"], "phh", "pluribus"))
    for title, hands in ("the held-out hands", held_out), ("all hands", fitted + held_out):
        players = defaultdict(Habits)
        for seat in (seat for seats in hands for seat in seats):
            players[seat.player].add(seat)
        found = {name: len(kinds_of(habits)) for name, habits in players.items()}
        pluribus = found.pop(PLURIBUS)
        yield f"Leaks in {title}: Pluribus {pluribus}, {len(found)} people {sum(found.values())}"
