"""The sizes that a spot has unless it is given others. A more crowded pot has fewer."""

from typing import Any, Final, NamedTuple


class UsualSizes(NamedTuple):
    bets: Any
    raises: Any
    max_raises: int | None = None
    """It holds only with the usual raises."""
    max_players: int | None = None
    max_callers: int | None = None
    """These two hold only with the usual bets."""


# The limits repeat what the sizes say, since fixed-limit takes no sizes.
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
_FOR_FOUR: Final = {
    3: UsualSizes(_ONE_SIZE, {"flop": 0.75}, 1, 2),
    4: UsualSizes({"turn": 0.5, "river": 0.75}, {"turn": 0.75}, 1, 3),
    5: UsualSizes({"river": 0.5}, 0.75, 1),
}
_FOR_SIX: Final = {
    3: UsualSizes(_ONE_SIZE, (), 0, 2),
    4: UsualSizes({"turn": 0.5, "river": 0.75}, (), 0, 2),
    5: UsualSizes({"river": 0.5}, 0.75, 1),
}
_FOR_TEN: Final = {
    3: UsualSizes({"flop": 0.5}, (), 0, 1, max_callers=2),
    4: UsualSizes({"turn": 0.5}, (), 0, 1, max_callers=2),
    5: UsualSizes({"river": 0.5}, (), 0, max_callers=3),
}
_UP_TO: Final = {2: _FOR_TWO, 3: _FOR_THREE, 4: _FOR_FOUR, 6: _FOR_SIX, 10: _FOR_TEN}


def usual_sizes(cards: int, players: int, has_two_boards: bool) -> UsualSizes:
    """`players` are those in the hand. Two boards cost about as much as a third player."""
    crowd = max(players, 2 + has_two_boards)
    return _UP_TO[min(most for most in _UP_TO if most >= crowd)][cards]
