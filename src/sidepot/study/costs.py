"""Where a player's money goes: the reviews' losses, added up by the kind of decision."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from sidepot.game.legal import Street
from sidepot.language.phrase import Fact, Phrase
from sidepot.words.events import STREET_NAMES

LEAST_HANDS: Final = 2
"""A mistake in only one hand is no habit."""
MOST_LISTED: Final = 8
_MOVES: Final = {
    "fold": Phrase("{n} {n:fold|folds}"),
    "check": Phrase("{n} {n:check|checks}"),
    "call": Phrase("{n} {n:call|calls}"),
    "bet": Phrase("{n} {n:bet|bets}"),
    "raise": Phrase("{n} {n:raise|raises}"),
    "": Phrase("{n} {n:decision|decisions}"),
}


class Mistake(NamedTuple):
    """A decision that cost something. The street and kind of spot are named as in a review."""

    hand: int | str
    street: str
    kind: str
    move: str
    """`fold`, `check`, `call`, `bet` or `raise`. Empty if an older index did not keep it."""
    loss_bb: float


def move_in(decision: Mapping[str, Any]) -> str:
    """Of a decision in a review's JSON."""
    return str(decision.get("played") or "").partition(" ")[0]


def habit_name(street: str, kind: str, move: str) -> str:
    return f"{street}-{kind}-{move}"


class CostlyHabit(NamedTuple):
    """One move in one kind of spot on one street, where it lost by the reviews."""

    mistakes: Sequence[Mistake]
    """The costliest first."""

    @property
    def loss_bb(self) -> float:
        return sum(each.loss_bb for each in self.mistakes)

    @property
    def hands(self) -> list[int | str]:
        return list(dict.fromkeys(each.hand for each in self.mistakes))

    @property
    def sentence(self) -> Fact:
        from sidepot.study.reviews.facts import KINDS

        first = self.mistakes[0]
        return Phrase("{Street}, {kind}: {moves} cost {loss:,.1f} bb.")(
            street=STREET_NAMES[Street[first.street.upper()]],
            kind=KINDS[first.kind],
            moves=_MOVES[first.move](n=len(self.mistakes)),
            loss=float(self.loss_bb),
        )

    def to_json(self) -> dict[str, Any]:
        _, street, kind, move, _ = self.mistakes[0]
        spot = {"street": street, "kind": kind, "move": move}
        return spot | {"mistakes": len(self.mistakes), "loss_bb": round(self.loss_bb, 3)}


def costly_habits(mistakes: Iterable[Mistake]) -> list[CostlyHabit]:
    """The costliest first."""
    groups = defaultdict(list)
    for each in sorted(mistakes, key=lambda each: -each.loss_bb):
        groups[each.street, each.kind, each.move].append(each)
    habits = [each for each in map(CostlyHabit, groups.values()) if len(each.hands) >= LEAST_HANDS]
    return sorted(habits, key=lambda each: -each.loss_bb)[:MOST_LISTED]
