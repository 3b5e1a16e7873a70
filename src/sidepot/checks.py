"""Checking the numbers that a caller gives."""

from typing import SupportsIndex

from sidepot.errors import SetupError


def is_whole(number: object) -> bool:
    """True for integers, NumPy's included; false for floats and for True and False."""
    return type(number) is int or (hasattr(number, "__index__") and not isinstance(number, bool))


def whole(number: SupportsIndex, what: str, least: int, most: int) -> int:
    """`number` as a plain integer, or an error that names `what` was wrong."""
    if is_whole(number) and least <= int(number) <= most:
        return int(number)
    raise SetupError(
        f"{what} must be a whole number from {least} to {most:,}, not {quoted(number)}"
    )


def quoted(value: object) -> str:
    """A value for an error message. Python refuses to print an integer of thousands of digits."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    return repr(value)
