"""How much earlier iterations count in discounted CFR+. The powers are tuned by experiment."""

from typing import Final

_DISCOUNT_POWER: Final = 1.75
_DISCOUNT_LAG: Final = 3
_AVERAGE_POWER: Final = 5


def discount(done: int) -> float:
    """What the regrets are multiplied by, after so many iterations."""
    return float(done**_DISCOUNT_POWER / (done**_DISCOUNT_POWER + _DISCOUNT_LAG))


def averaging_weight(done: int) -> float:
    """What the next iteration counts for in the average strategy."""
    return float((done + 1) ** _AVERAGE_POWER - done**_AVERAGE_POWER)


def averaging_share(done: int) -> float:
    """That weight, as a part of all the weights so far."""
    return 1 - (done / (done + 1)) ** _AVERAGE_POWER
