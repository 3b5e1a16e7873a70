"""The sizes that a spot has unless it is given others. A more crowded pot has fewer."""

from typing import Any, Final, NamedTuple


class UsualSizes(NamedTuple):
    bets: Any
    raises: Any
    max_raises: int | None = None
    """It holds only with the usual raises."""
    max_players: int | None = None
    """It holds only with the usual bets."""


# By the cards on the board. Two sizes on the street in question and one later keep a flop's tree
# within a few gigabytes.
_FOR_TWO: Final = {
    3: UsualSizes({"flop": (0.33, 0.75), "turn": 0.75, "river": 0.75}, 1.0),
    4: UsualSizes({"turn": (0.33, 0.75), "river": (0.5, 1.0)}, 0.6),
    5: UsualSizes({"river": (0.33, 0.75, 1.5)}, (0.6, "all-in")),
}
_FOR_THREE: Final = {
    3: UsualSizes({"flop": 0.5, "turn": 0.75, "river": 0.75}, {"flop": 0.75}, 1),
    4: UsualSizes({"turn": 0.5, "river": 0.75}, 0.75, 1),
    5: UsualSizes({"river": (0.33, 0.75)}, 0.75, 1),
}
_ONE_SIZE: Final = {"flop": 0.5, "turn": 0.75, "river": 0.75}
_FOR_FIVE: Final = {
    3: UsualSizes(_ONE_SIZE, {"flop": 0.75}, 1, 2),
    4: UsualSizes({"turn": 0.5, "river": 0.75}, {"turn": 0.75}, 1, 3),
    5: UsualSizes({"river": 0.5}, 0.75, 1),
}
_FOR_MORE: Final = {
    3: UsualSizes(_ONE_SIZE, (), None, 2),
    4: UsualSizes({"turn": 0.5, "river": 0.75}, (), None, 2),
    5: UsualSizes({"river": 0.5}, ()),
}


def usual_sizes(cards: int, players: int, has_two_boards: bool) -> UsualSizes:
    """`players` are those who have chips."""
    if players <= 2 and not has_two_boards:
        return _FOR_TWO[cards]
    return (_FOR_THREE if players <= 3 else _FOR_FIVE if players <= 5 else _FOR_MORE)[cards]
