"""Running a plan's batches on workers, and choosing between duplicate and plain dealing.

Duplicates cancel the luck of a bot's own cards only so far as it plays them as its rivals do. Other
luck they repeat: at a full table, a loose bot runs into the same pair of aces from every other
seat. Which effect is larger depends on the bots, so a short trial measures it.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import Final, TypeAlias

from sidepot.arena.batch import Batch, BatchPlayer, warm_up
from sidepot.arena.plan import Plan
from sidepot.arena.scores import Score
from sidepot.errors import SidepotError
from sidepot.language.phrase import Phrase
from sidepot.spread import LostPieceError, WorkerError, spread
from sidepot.spread.pool import ATTEMPTS
from sidepot.system.parallel import local_workers

Batches: TypeAlias = Generator[tuple[Plan, Batch], None, None]
"""In order, each with the plan that it was played by. Closing it stops the work."""

_SHORTEST_TRIAL: Final = 4  # batches
_LONGEST_TRIAL: Final = 10
_CLEAR_GAIN: Final = 0.6
"""A trial's variance is itself uncertain, so duplicates must be well below plain dealing."""

_DIED: Final = Phrase(
    "{n} workers died in hands {first} to {last} with seed {seed}: "
    "with a time limit, a bot that dies is named"
)


def batches_of(plan: Plan, may_choose: bool, workers: int | None, ray: str | None) -> Batches:
    if may_choose and plan.is_duplicate and plan.seats > 2:
        length = min(plan.batches // 5, _LONGEST_TRIAL)
        if length >= _SHORTEST_TRIAL and not plan.is_comparison:
            with closing(_run(plan, workers, ray)) as duplicates:
                trial: list[tuple[Plan, Batch]] = []
                try:
                    for each in islice(duplicates, length):
                        trial.append(each)
                except (KeyboardInterrupt, SidepotError):
                    yield from trial  # the results so far
                    raise
                if _duplicates_help([batch for _, batch in trial]):
                    yield from trial
                    yield from duplicates
                    return
        plan = plan._replace(is_duplicate=False)
    yield from _run(plan, workers, ray)


def _duplicates_help(trial: list[Batch]) -> bool:
    """For every bot, against as many independent hands."""
    total = Batch([Score() for _ in trial[0].scores])
    for batch in trial:
        total += batch
    return all(
        score.sets.spread <= _CLEAR_GAIN * score.adjusted_hands.spread for score in total.scores
    )


def _run(plan: Plan, workers: int | None, ray: str | None) -> Batches:
    if ray == "local" or (ray is None and min(local_workers(workers), plan.batches) > 1):
        warm_up(plan)
    try:
        with (
            closing(BatchPlayer(plan)) as player,
            closing(spread(player, range(plan.batches), workers, ray)) as batches,
        ):
            for batch in batches:
                yield plan, batch
    except LostPieceError as error:
        sets = plan.sets_of(error.piece)
        first, last = plan.hand_number(sets.start, 0), plan.hand_number(sets.stop, 0) - 1
        raise WorkerError(_DIED(n=ATTEMPTS, first=first, last=last, seed=str(plan.seed))) from None
