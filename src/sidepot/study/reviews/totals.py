"""What many reviews add up to."""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Total:
    """Of the decisions that were judged."""

    decisions: int = 0
    loss_bb: float = 0
    verdicts: Counter[str] = field(default_factory=Counter)

    def add(self, decision: dict[str, Any]) -> None:
        self.decisions += 1
        self.loss_bb += decision["loss_bb"]
        self.verdicts[decision["verdict"]] += 1


class Totals:
    """It takes reviews as `Review.as_dict` gives them."""

    def __init__(self, top: int = 10) -> None:
        self.hands = self.not_judged = self.on_reads = 0
        self.all = Total()
        self.by_street: defaultdict[str, Total] = defaultdict(Total)
        self.by_kind: defaultdict[str, Total] = defaultdict(Total)
        self.costliest: list[tuple[str, dict[str, Any]]] = []
        """Each decision with its hand's id, the worst first."""
        self._top = top

    def add(self, review: dict[str, Any]) -> None:
        self.hands += 1
        for decision in review["decisions"]:
            if decision["loss_bb"] is None:
                self.not_judged += 1
                continue
            self.on_reads += decision["hangs_on_read"]
            for total in (
                self.all,
                self.by_street[decision["street"]],
                self.by_kind[decision["kind"]],
            ):
                total.add(decision)
            if decision["loss_bb"]:
                both = [*self.costliest, (review["hand"], decision)]
                self.costliest = heapq.nlargest(self._top, both, lambda each: each[1]["loss_bb"])
