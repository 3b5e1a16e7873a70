"""The short names of the positions, which players use in both languages."""

from typing import Final

from sidepot.game.setup import Setup

_LATE: Final = ("LJ", "HJ", "CO", "BTN")


def position_names(setup: Setup) -> tuple[str, ...]:
    """By seat. The first to act is UTG from six players up, and the heads-up button is the SB."""
    blinds = {setup.small_blind_seat: "SB", setup.big_blind_seat: "BB"}
    count = sum(seat not in blinds for seat in range(len(setup.stacks)))
    early = ["UTG", *(f"UTG+{number}" for number in range(1, count - len(_LATE)))] * (count > 3)
    others = iter([*early, *_LATE[len(_LATE) - count + len(early) :]])
    return tuple(blinds.get(seat) or next(others) for seat in range(len(setup.stacks)))
