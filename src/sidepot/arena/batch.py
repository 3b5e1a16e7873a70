"""Playing one numbered batch of sets. The result is the same wherever it is played."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Final

from sidepot.arena.plan import Deal, Plan, runs_of
from sidepot.arena.scores import Fault, Samples, Score
from sidepot.bots import Bot
from sidepot.bots.asking import BotFailedError, play_turn, show_result
from sidepot.bots.isolated import IsolatedBot, seed_shared_generators
from sidepot.bots.programs import Program
from sidepot.cards import DECK
from sidepot.errors import SidepotError
from sidepot.game.action import check_or_fold
from sidepot.game.hand import Hand
from sidepot.game.tallies import tally_hand
from sidepot.history import record_of, to_phh, to_phhs
from sidepot.language.phrase import printable
from sidepot.odds.all_in import expected_payouts
from sidepot.rules.state import RIVER
from sidepot.rules.structures import NoLimit

if TYPE_CHECKING:
    from sidepot.arena.aivat import Luck

PROGRAM_SECONDS: Final = 10.0
"""A program's time limit where the match sets none: one that forgets to flush would hang."""


class BotError(SidepotError):
    """A bot raised an error, acted illegally, hung or died. `fault` holds the hand."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        fault = self.fault
        return printable(f"{fault.bot} failed in hand {fault.hand_number}: {fault.message}")


@dataclass(slots=True)
class Batch:
    scores: list[Score]
    """By bot."""
    difference: Samples = field(default_factory=Samples)
    """A sample for each set: what the first bot earned, less the second."""
    first_faults: dict[int, Fault] = field(default_factory=dict)
    histories: list[str] = field(default_factory=list)

    def __iadd__(self, later: "Batch") -> "Batch":
        """Adds everything except the histories, which would use ever more memory."""
        for score, more in zip(self.scores, later.scores, strict=True):
            score += more
        self.difference += later.difference
        self.first_faults = later.first_faults | self.first_faults
        return self


class BatchPlayer:
    """Each worker has one, which keeps the processes of isolated bots from batch to batch."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._isolated: dict[tuple[int, int], IsolatedBot] = {}

    def __call__(self, number: int) -> Batch:
        plan = self._plan
        table = _Table(plan)
        # What a bot prints must not end up in a report.
        with redirect_stdout(sys.stderr), self._shared_generators_seeded(number):
            for run, deals in enumerate(runs_of(plan, number)):
                for lineup, bots in enumerate(plan.lineups):
                    rngs = [plan.rng("bot", number, run, player) for player in range(plan.seats)]
                    players = list(map(self._new_bot, bots, range(plan.seats), rngs))
                    for deal in deals:
                        if plan.is_comparison:  # both tables get the same random numbers
                            for player, rng in enumerate(rngs):
                                rng.seed(f"{plan.seed} {deal.set_number} {deal.place} {player}")
                        table.play(deal, lineup, players)
        return table.finish()

    def close(self) -> None:
        for bot in self._isolated.values():
            bot.close()

    def _time_limit(self, bot: int) -> float | None:
        is_program = isinstance(self._plan.makers[bot], Program)
        return self._plan.time_limit or (PROGRAM_SECONDS if is_program else None)

    def _new_bot(self, bot: int, player: int, rng: Random) -> Bot:
        maker, seconds = self._plan.makers[bot], self._time_limit(bot)
        if seconds is None:
            return maker(rng)
        if (bot, player) not in self._isolated:
            self._isolated[bot, player] = IsolatedBot(self._plan.names[bot], maker, seconds)
        return self._isolated[bot, player].start(rng)

    @contextmanager
    def _shared_generators_seeded(self, number: int) -> Iterator[None]:
        import numpy as np

        states = random.getstate(), np.random.get_state()
        for bot, maker in enumerate(self._plan.makers):
            if self._time_limit(bot) is None:
                maker(self._plan.rng())  # a file that seeds them as it loads does so now
        seed_shared_generators(self._plan.rng("shared", number))
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])


class _Table:
    """Plays a batch's hands, and keeps their scores."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._lineups = plan, plan.lineups
        self._names = [_player_names(plan.names, bots) for bots in self._lineups]
        self._batch = Batch([Score() for _ in plan.names])
        self._earned = defaultdict[int, list[float]](lambda: [0.0] * len(plan.names))  # by set
        self._histories: dict[int, str] = {}

    def play(self, deal: Deal, lineup: int, players: Sequence[Bot]) -> None:
        plan, setup = self._plan, self._plan.setup
        number = plan.hand_number(deal.set_number, deal.place, lineup)
        bots = [self._lineups[lineup][player] for player in deal.seated]
        names = [self._names[lineup][player] for player in deal.seated]
        seated = [players[player] for player in deal.seated]
        hand = Hand(setup.structure, setup.stacks, rules=setup.rules, deck=deal.deck)
        aivat = self._aivat(hand, deal, seated, bots) if plan.aivat else None
        while (seat := hand.to_act) is not None:
            try:
                if aivat:
                    aivat.play_turn(seated[seat], names)
                else:
                    play_turn(seated[seat], hand, names)
            except BotFailedError as error:
                self._note_fault(error, bots[seat], hand, seat, number)
                hand.act(check_or_fold(hand.view(seat)))
        for seat, player in enumerate(seated):
            try:
                show_result(player, hand, seat, names)
            except BotFailedError as error:
                self._note_fault(error, bots[seat], hand, seat, number)
        self._score(
            hand, aivat.total() if aivat else _luck(hand), bots, self._earned[deal.set_number]
        )
        if plan.record:
            record = record_of(hand, names=names, id=str(number))
            self._histories[number] = "".join(to_phhs([record], first=number))

    def finish(self) -> Batch:
        batch = self._batch
        for earned in self._earned.values():
            batch.difference.add(earned[0] - earned[1])
            for score, total in zip(batch.scores, earned, strict=True):
                score.sets.add(total)
        batch.histories = [self._histories[number] for number in sorted(self._histories)]
        return batch

    def _aivat(self, hand: Hand, deal: Deal, seated: list[Bot], bots: list[int]) -> "Luck":
        from sidepot.arena.aivat import Luck  # it loads Numba

        known = [hasattr(player, "probabilities") for player in seated]
        for bot, is_known in zip(bots, known, strict=True):
            self._batch.scores[bot].gives_probabilities |= is_known
        return Luck(hand, known, self._plan.rng("aivat", deal.set_number, deal.place))

    def _score(
        self, hand: Hand, luck: Sequence[float], bots: list[int], earned: list[float]
    ) -> None:
        scores = self._batch.scores
        won, due = dict.fromkeys(bots, 0), dict.fromkeys(bots, 0.0)
        nets = [end - start for start, end in zip(hand.setup.stacks, hand.stacks, strict=True)]
        tallies = tally_hand(hand.events, len(bots))
        for bot, net, lucky, tally in zip(bots, nets, luck, tallies, strict=True):
            won[bot] += net
            due[bot] += net - lucky
            scores[bot].tally += tally
        for bot, net in won.items():
            scores[bot].hands.add(net)
            scores[bot].adjusted_hands.add(due[bot])
            earned[bot] += due[bot]

    def _note_fault(
        self, error: BotFailedError, bot: int, hand: Hand, seat: int, number: int
    ) -> None:
        first_faults = self._batch.first_faults
        if bot not in first_faults:
            phh = to_phh(record_of(hand, id=str(number)))
            first_faults[bot] = Fault(
                self._plan.names[bot],
                number,
                seat,
                error.kind,
                str(error),
                error.traceback,
                phh,
                hand.to_json(),
                error.cause,
            )
        if not self._plan.forgive:
            raise BotError(first_faults[bot]) from (error.__cause__ or error)
        self._batch.scores[bot].faults += 1


def _player_names(names: Sequence[str], bots: list[int]) -> list[str]:
    """Each player needs a name of its own, the last bot's copies too."""
    copies = [bots[: player + 1].count(bot) for player, bot in enumerate(bots)]
    return [
        f"{names[bot]} ({copy})" if copy > 1 else names[bot]
        for bot, copy in zip(bots, copies, strict=True)
    ]


def _luck(hand: Hand) -> list[float]:
    """By seat: what the cards after an all-in brought beyond its equity."""
    live = hand.live
    if len(live) > 1 and hand.last_betting_street < RIVER:
        # The folded cards count as seen. A fold tells something about the deck, so without them
        # the adjustment would be biased.
        holes = enumerate(hand.hole_cards)
        folded = [card for seat, hole in holes if seat not in live for card in hole]
        if expected := expected_payouts(hand, dead=folded):
            return [won - due for won, due in zip(hand.payouts, expected.payouts, strict=False)]
    return [0.0] * len(hand.setup.stacks)


def warm_up(plan: Plan) -> None:
    """Compile what measures luck, which each worker would otherwise do for itself."""
    hand = Hand(NoLimit(1, 1), [1, 1], deck=DECK)
    if plan.aivat:
        from sidepot.arena.aivat import Luck

        Luck(hand, [False, False], Random(0)).total()
    else:
        _luck(hand)
