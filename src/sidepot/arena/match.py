"""A match from its terms to its standings: checking them, and running its batches on workers."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import compress, islice
from typing import Final, Literal, TypeAlias

from sidepot.arena.batch import Batch, BatchPlayer, warm_up
from sidepot.arena.plan import Plan, names_of
from sidepot.arena.scores import Match, Score, difference_of, standing_of
from sidepot.base.checks import check_kind, quoted, whole
from sidepot.bots import maker_of
from sidepot.errors import SetupError, SidepotError
from sidepot.game.fixed_stacks import DEFAULT_STRUCTURE, fixed_stacks_setup
from sidepot.language.phrase import Phrase
from sidepot.rules.house import Rules
from sidepot.rules.state import MAX_SEATS
from sidepot.rules.structures import Structure
from sidepot.spread import LostPieceError, WorkerError, spread
from sidepot.spread.pool import ATTEMPTS
from sidepot.system.parallel import (
    MAX_GAME_HANDS,
    MAX_HANDS,
    MAX_WORKERS,
    check_seed,
    local_workers,
)

DEFAULT_HANDS: Final = 20_000
MAX_TIME_LIMIT: Final = 86_400

_NO_ROOM: Final = Phrase("{bots} bots need as many seats and stacks, not {seats}")
_BAD_LIMIT: Final = Phrase("a time limit is above 0 and at most {most} seconds, not {limit}")
_FORGIVING: Final = Phrase(
    "AIVAT cannot go with folding for a bot at fault: that fold is not among its probabilities"
)

Batches: TypeAlias = Generator[tuple[Plan, Batch], None, None]
"""In order, each with the plan that it was played by. Closing it stops the work."""

_MIN_TRIAL: Final = 4  # batches
_MAX_TRIAL: Final = 10
_CLEAR_GAIN: Final = 0.6
"""A trial's variance is itself uncertain, so duplicates must be well below plain dealing."""

_DIED: Final = Phrase(
    "{n} workers died in hands {first} to {last} with seed {seed}: "
    "with a time limit, a bot that dies is named"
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
    against: Sequence[str] = (),
    dealing: Literal["auto", "duplicate", "plain"] = "auto",
    game_hands: int | None = None,
    aivat: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    ray: str | None = None,
    on_fault: Literal["stop", "fold"] = "stop",
    progress: Callable[[Match], object] | None = None,
    phh: Callable[[str], object] | None = None,
) -> Match:
    """Play a match between bots, which are trusted code.

    Args:
        bots: Built-in names, `my_bot.py:MyBot`, or `run:COMMAND`.
        hands: Rounded up to whole sets.
        seats: By default one for each bot. The last bot fills any more.
        stacks: One for all, or each position's from the button's left. By default 100 big blinds.
        seed: The same seed gives the same totals, on any workers.
        against: A field of bots. The two `bots` then each play the same deals against it, and
            the match has their `difference`.
        dealing: `auto` deals duplicates where they make the interval narrower.
        game_hands: Play games of so many hands, through which bots keep their memory.
        aivat: Take more luck out of the results, where a bot gives its probabilities.
        time_limit: Seconds for each answer. Every bot then runs in a process of its own.
        workers: By default one a core. With 1, the match is played in this process.
        ray: The address of a Ray cluster, `auto`, or `local` to start one.
        on_fault: When a bot fails: raise `BotError`, or check or fold for it.
        progress: Given the match so far, after each batch of hands.
        phh: Given the text of a `.phhs` file, a batch of hands at a time.
    """
    if on_fault not in ("stop", "fold"):
        raise SetupError(f"on a fault a match can stop or fold, not {quoted(on_fault)}")
    if dealing not in ("auto", "duplicate", "plain"):
        raise SetupError(f"dealing is auto, duplicate or plain, not {quoted(dealing)}")
    if aivat and on_fault == "fold":
        raise SetupError(_FORGIVING)
    at_table = _count_at_table(bots, against)
    setup = fixed_stacks_setup(structure, seats, stacks, rules, at_table)
    if len(setup.stacks) < at_table:
        raise SetupError(_NO_ROOM(bots=at_table, seats=len(setup.stacks)))
    if workers is not None:
        workers = whole(workers, "workers", 1, MAX_WORKERS)
    if game_hands is not None:
        game_hands = whole(game_hands, "game_hands", 1, MAX_GAME_HANDS)
    makers = tuple(map(maker_of, (*bots, *against)))
    plan = Plan(
        names_of((*bots, *against), makers),
        makers,
        setup,
        whole(hands, "hands", 1, MAX_HANDS),
        check_seed(seed),
        is_duplicate=dealing == "duplicate" or (dealing == "auto" and game_hands is None),
        game_hands=game_hands,
        is_comparison=bool(against),
        aivat=bool(aivat),
        time_limit=_checked_limit(time_limit),
        forgive=on_fault == "fold",
        record=phh is not None,
    )
    total = Batch([Score() for _ in plan.names])
    with closing(_batches_of(plan, dealing == "auto", workers, ray)) as batches:
        # Floats are summed in batch order, so the number of workers cannot change the result.
        for dealt_by, batch in batches:
            total += batch
            if phh is not None:
                phh("".join(batch.histories))
            if progress is not None:
                progress(_match(dealt_by, total))
    return _match(dealt_by, total)


def _count_at_table(bots: Sequence[str], against: Sequence[str]) -> int:
    check_kind(bots, list | tuple, "bots must list their names")
    check_kind(against, list | tuple, "against must list the names of bots")
    if against and len(bots) != 2:
        raise SetupError(Phrase("a comparison is of 2 bots, not {bots}")(bots=len(bots)))
    count = 1 + len(against) if against else len(bots)
    if not 2 <= count <= MAX_SEATS:
        raise SetupError(
            Phrase("a match needs 2 to {most} bots, not {bots}")(most=MAX_SEATS, bots=count)
        )
    return count


def _checked_limit(seconds: float | None) -> float | None:
    if seconds is None or (isinstance(seconds, int | float) and 0 < seconds <= MAX_TIME_LIMIT):
        return seconds
    raise SetupError(_BAD_LIMIT(most=MAX_TIME_LIMIT, limit=quoted(seconds)))


def _match(plan: Plan, total: Batch) -> Match:
    blind, first = plan.setup.structure.big_blind, total.scores[0]
    standings = tuple(
        standing_of(name, max(bots.count(bot) for bots in plan.lineups), score, blind)
        for bot, (name, score) in enumerate(zip(plan.names, total.scores, strict=True))
    )
    if plan.is_comparison:  # the other bots play each deal twice, so they cannot be compared
        standings = standings[:2] + tuple(replace(s, variance_saved=None) for s in standings[2:])
    known = [score.gives_probabilities for score in total.scores]
    return Match(
        first.hands.count,
        first.sets.count,
        plan.seats,
        plan.seed,
        standings,
        tuple(total.first_faults[bot] for bot in sorted(total.first_faults)),
        "duplicate" if plan.is_duplicate else "plain",
        plan.game_hands,
        difference_of(total.difference, first.hands.count, blind) if plan.is_comparison else None,
        tuple(compress(plan.names, known)) if plan.aivat else None,
    )


def _batches_of(plan: Plan, may_choose: bool, workers: int | None, ray: str | None) -> Batches:
    """Plays them, after choosing between duplicate and plain dealing.

    Duplicates cancel the luck of a bot's own cards only so far as it plays them as its rivals do.
    Other luck they repeat: at a full table, a loose bot runs into the same pair of aces from every
    other seat. Which effect is larger depends on the bots, so a short trial measures it.
    """
    if may_choose and plan.is_duplicate and plan.seats > 2:
        length = min(plan.batches // 5, _MAX_TRIAL)
        if length >= _MIN_TRIAL and not plan.is_comparison:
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
    """Whether every bot's variance is clearly below that of as many independent hands."""
    total = Batch([Score() for _ in trial[0].scores])
    for batch in trial:
        total += batch
    return all(
        score.sets.variance_of_total <= _CLEAR_GAIN * score.adjusted_hands.variance_of_total
        for score in total.scores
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
