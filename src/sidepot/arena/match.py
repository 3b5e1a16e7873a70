"""A match from its terms to its standings."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Final, Literal

from sidepot.arena.batch import Batch, play_batch, warm_up
from sidepot.arena.plan import Plan, make_plan
from sidepot.arena.scores import Fault, Match, Score, standing_of
from sidepot.checks import quoted, whole
from sidepot.errors import SetupError
from sidepot.game.fresh import DEFAULT_STRUCTURE
from sidepot.parallel import MAX_WORKERS, check_seed, local_workers
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure
from sidepot.spread import LostPieceError, WorkerError, spread
from sidepot.spread.pool import ATTEMPTS
from sidepot.words.phrase import Phrase

DEFAULT_HANDS: Final = 20_000
_DIED: Final = Phrase(
    "{n} workers died in hands {first} to {last} with seed {seed}: use one worker to see why",
    "на раздачах с {first} по {last} с --seed {seed} процесс упал {n} {n:раз|раза|раз}: "
    "причину покажет --workers 1",
)


def play_match(
    bots: Sequence[str],
    structure: Structure = DEFAULT_STRUCTURE,
    *,
    hands: int = DEFAULT_HANDS,
    seats: int | None = None,
    stacks: int | Iterable[int] | None = None,
    rules: Rules | str = "tda",
    seed: int | None = None,
    workers: int | None = None,
    ray: str | None = None,
    on_fault: Literal["stop", "fold"] = "stop",
    progress: Callable[[Match], object] | None = None,
    phh: Callable[[str], object] | None = None,
) -> Match:
    """Play duplicate deals between bots, which are trusted code.

    Args:
        bots: Built-in names, or `my_bot.py:MyBot`.
        hands: Rounded up to whole duplicate sets.
        seats: By default one for each bot. The last bot fills any more.
        stacks: One for all, or each position's from the button's left. By default 100 big blinds.
        seed: The same seed gives the same totals, on any workers.
        workers: By default one a core. With 1, the match is played in this process.
        ray: The address of a Ray cluster, `auto`, or `local` to start one.
        on_fault: When a bot throws or acts illegally: raise `BotError`, or check or fold for it.
        progress: Given the match so far, after each batch of hands.
        phh: Given the text of a `.phhs` file, a batch of hands at a time.
    """
    if on_fault not in ("stop", "fold"):
        raise SetupError(f"on a fault a match can stop or fold, not {quoted(on_fault)}")
    seed, forgive, record = check_seed(seed), on_fault == "fold", phh is not None
    plan = make_plan(bots, structure, seats, stacks, rules, hands, seed, forgive, record)
    scores = [Score() for _ in plan.names]
    faults: dict[int, Fault] = {}
    with closing(_batches(plan, workers, ray)) as batches:
        # Floats are summed in the order of the batches, so the workers leave no trace in them.
        for batch in batches:
            for score, more in zip(scores, batch.scores, strict=True):
                score += more
            faults = batch.first_faults | faults
            if phh is not None:
                phh("".join(batch.histories))
            if progress is not None:
                progress(_match(plan, scores, faults))
    return _match(plan, scores, faults)


def _batches(plan: Plan, workers: int | None, ray: str | None) -> Generator[Batch, None, None]:
    if workers is not None:
        workers = whole(workers, "workers", 1, MAX_WORKERS)
    if ray == "local" or (ray is None and min(local_workers(workers), plan.batches) > 1):
        warm_up()
    try:
        yield from spread(partial(play_batch, plan), range(plan.batches), workers, ray)
    except LostPieceError as error:
        sets = plan.sets_of(error.piece)
        first, last = sets.start * plan.seats + 1, sets.stop * plan.seats
        raise WorkerError(_DIED(n=ATTEMPTS, first=first, last=last, seed=str(plan.seed))) from None


def _match(plan: Plan, scores: list[Score], faults: dict[int, Fault]) -> Match:
    blind, bots = plan.setup.structure.big_blind, plan.bots
    standings = tuple(
        standing_of(name, bots.count(bot), score, blind)
        for bot, (name, score) in enumerate(zip(plan.names, scores, strict=True))
    )
    first = tuple(faults[bot] for bot in sorted(faults))
    return Match(
        scores[0].hands.count, scores[0].sets.count, plan.seats, plan.seed, standings, first
    )
