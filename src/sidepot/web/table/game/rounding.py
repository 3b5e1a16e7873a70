"""Rounding shares so that nothing is lost."""

from collections.abc import Sequence
from fractions import Fraction


def keeping_sum(exact: Sequence[Fraction], total: int) -> list[int]:
    """Whole numbers that add up to `total`, as the exact ones do. The largest remainders go up."""
    whole = [amount // 1 for amount in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: -(exact[at] % 1))
    for at in by_remainder[: total - sum(whole)]:
        whole[at] += 1
    return whole
