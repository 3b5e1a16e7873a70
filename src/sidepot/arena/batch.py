"""Playing one numbered batch of duplicate sets. The result is the same wherever it is played."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from traceback import format_exception
from typing import Literal

from sidepot.arena.plan import Plan
from sidepot.arena.scores import Fault, Score
from sidepot.bots import Bot
from sidepot.cards import DECK, Card
from sidepot.cards.deck import shuffle
from sidepot.errors import SidepotError
from sidepot.game.action import check_or_fold
from sidepot.game.hand import Hand
from sidepot.game.layout import cards_needed
from sidepot.game.tallies import tally_hand
from sidepot.history import record_of, to_phh, to_phhs
from sidepot.odds.all_in import expected_payouts
from sidepot.rules.state import RIVER
from sidepot.rules.structures import NoLimit


class BotError(SidepotError):
    """A bot threw or acted illegally. `fault` holds the hand."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.fault.bot} failed in hand {self.fault.hand_number}: {self.fault.message}"


@dataclass(slots=True)
class Batch:
    scores: list[Score]
    """By bot."""
    first_faults: dict[int, Fault] = field(default_factory=dict)
    histories: list[str] = field(default_factory=list)


def play_batch(plan: Plan, number: int) -> Batch:
    # What a bot prints must not end up in a report.
    with redirect_stdout(sys.stderr), _shared_generators_seeded(plan, number):
        return _BatchPlayer(plan, number).play()


@contextmanager
def _shared_generators_seeded(plan: Plan, number: int) -> Iterator[None]:
    """For bots that use `random` or `numpy.random`, and not the generator that they are given."""
    import numpy as np

    states = random.getstate(), np.random.get_state()
    for maker in plan.makers:
        maker(plan.rng())  # a file that seeds them as it loads does so now, not amid the batch
    rng = plan.rng("shared", number)
    random.seed(rng.getrandbits(64))
    np.random.seed(rng.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


class _BatchPlayer:
    def __init__(self, plan: Plan, number: int) -> None:
        self._plan, self._number = plan, number
        self._batch = Batch([Score() for _ in plan.names])
        self._bots = bots = plan.bots
        # Each rotation has bots of its own, so that none can remember a deal that it meets again.
        self._players = [
            [plan.makers[bot](plan.rng("bot", number, turn, at)) for at, bot in enumerate(bots)]
            for turn in range(plan.seats)
        ]

    def play(self) -> Batch:
        plan = self._plan
        rng = plan.rng("deals", self._number)
        order = list(range(plan.seats))
        for number in plan.sets_of(self._number):
            deck = shuffle(cards_needed(plan.seats, 1), rng)
            rng.shuffle(order)  # rotating alone would leave each bot the same neighbours
            self._play_set(number, deck, order)
        return self._batch

    def _play_set(self, number: int, deck: list[Card], order: list[int]) -> None:
        plan, scores = self._plan, self._batch.scores
        setup = plan.setup
        earned = [0.0] * len(scores)
        for turn, players in enumerate(self._players):
            seated = order[turn:] + order[:turn]
            bots = [self._bots[player] for player in seated]
            hand = Hand(setup.structure, setup.stacks, rules=setup.rules, deck=deck)
            count = number * plan.seats + turn + 1
            self._play_hand(hand, [players[player] for player in seated], bots, count)

            won = [0] * len(scores)
            nets = [end - start for start, end in zip(setup.stacks, hand.stacks, strict=True)]
            tallies = tally_hand(hand.events, plan.seats)
            for bot, net, luck, tally in zip(bots, nets, _luck(hand), tallies, strict=True):
                won[bot] += net
                earned[bot] += net - luck
                scores[bot].tally += tally
            for score, net in zip(scores, won, strict=True):
                score.hands.add(net)
            if plan.record:
                record = record_of(hand, names=self._names(seated), id=str(count))
                self._batch.histories += to_phhs([record], first=count)
        for score, total in zip(scores, earned, strict=True):
            score.sets.add(total)

    def _play_hand(self, hand: Hand, players: Sequence[Bot], bots: list[int], count: int) -> None:
        while (seat := hand.to_act) is not None:
            view = hand.view(seat)
            kind: Literal["exception", "illegal"] = "exception"
            try:
                action = players[seat].act(view)
                kind = "illegal"
                hand.act(action)
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # also an exit, or a cancelled task
                bot, first_faults = bots[seat], self._batch.first_faults
                if bot not in first_faults:
                    first_faults[bot] = self._fault(hand, seat, bots, count, kind, error)
                if not self._plan.forgive:
                    raise BotError(first_faults[bot]) from error
                self._batch.scores[bot].faults += 1
                hand.act(check_or_fold(view))

    def _fault(
        self,
        hand: Hand,
        seat: int,
        bots: list[int],
        count: int,
        kind: Literal["exception", "illegal"],
        error: BaseException,
    ) -> Fault:
        message, trace = str(error), ""
        if kind == "exception":
            message = f"{type(error).__name__}: {error}"
            inside = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(format_exception(type(error), error, inside))
        phh = to_phh(record_of(hand, id=str(count)))
        name = self._plan.names[bots[seat]]
        return Fault(name, count, seat, kind, message, trace, phh, hand.to_json())

    def _names(self, seated: list[int]) -> list[str]:
        """A history needs a name for each player, the last bot's copies too."""
        names, last = self._plan.names, len(self._plan.names) - 1
        return [names[at] if at <= last else f"{names[last]} ({at - last + 1})" for at in seated]


def _luck(hand: Hand) -> list[float]:
    """By seat: what the cards after an all-in brought beyond its equity."""
    live = hand.live
    if len(live) > 1 and hand._state.last_street_bet < RIVER:
        # The folded cards count as seen. Who folds says something of the deck, and without them
        # the adjustment would lean toward some hands.
        holes = enumerate(hand.hole_cards)
        folded = [card for seat, hole in holes if seat not in live for card in hole]
        if expected := expected_payouts(hand, dead=folded):
            return [won - due for won, due in zip(hand._state.won, expected.payouts, strict=False)]
    return [0.0] * len(hand.setup.stacks)


def warm_up() -> None:
    """Compile what pays an all-in, which each worker would otherwise do for itself."""
    _luck(Hand(NoLimit(1, 1), [1, 1], deck=DECK))
