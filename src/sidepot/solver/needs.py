"""What a solution will need, in words, for the command and the page to say early."""

from typing import Final

from sidepot.language.phrase import Fact, Phrase, in_a_row
from sidepot.solver.estimate import Estimate, in_bytes
from sidepot.solver.solution import Solution
from sidepot.solver.training import Progress, iterations_for

_LARGE_TREE: Final = 130, 0.005
"""About so many iterations bring a large tree to this accuracy."""
_QUICK_COST: Final = 0.3  # of an exact iteration


def needs_of(solution: Solution) -> Fact:
    estimate = solution.estimate
    tree = Phrase(
        "The tree has {decisions} {decisions:decision|decisions} on {boards} "
        "{boards:board|boards}, and needs {memory}."
    )
    memory = in_bytes(max(estimate.memory, 10**5))  # less would be shown as none
    told: list[Fact] = [tree(decisions=estimate.decisions, boards=estimate.boards, memory=memory)]
    if estimate.card_memory:
        told.append(Phrase("On the card it needs {memory}.")(memory=in_bytes(estimate.card_memory)))
    if solution.why_processor:
        told.append(solution.why_processor)
    return in_a_row(told)


def part_done(progress: Progress, estimate: Estimate, accuracy: float, iterations: int) -> float:
    """A guess at how much of a solve's time has gone. The last two are those of `improve`."""
    expected = progress.expected
    if accuracy and progress.accuracy is None:  # that guess is low, to measure early
        expected = max(expected, min(iterations_for(accuracy, *_LARGE_TREE), iterations))

    def cost(count: int) -> float:
        return count - (1 - _QUICK_COST) * min(count, estimate.quick_iterations)

    return cost(progress.iterations) / cost(expected)


def time_told(seconds: float) -> Fact:
    if seconds < 100:
        return Phrase("It will take roughly {n} seconds.")(n=max(10, round(seconds / 10) * 10))
    return Phrase("It will take roughly {n} {n:minute|minutes}.")(n=round(seconds / 60))
