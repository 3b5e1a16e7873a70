"""How long to solve for, and on what."""

from numbers import Real
from typing import Final, Literal

from sidepot.base.checks import quoted, whole
from sidepot.language.phrase import Phrase
from sidepot.solver.errors import DeviceError, SpotError

ACCURACY: Final = 0.005
ITERATIONS: Final = 10_000
MAX_ITERATIONS: Final = 100_000
MAX_RUNOUTS: Final = 49 * 48
DEVICES: Final = ("cpu", "cuda")


def check_effort(accuracy: float, iterations: int) -> None:
    whole(iterations, Phrase("the iterations"), 1, MAX_ITERATIONS)
    if isinstance(accuracy, bool) or not isinstance(accuracy, Real) or not 0 <= accuracy <= 1:
        wrong = Phrase("the accuracy is a part of the pot from 0 to 1, such as 0.005, not {given}")
        raise SpotError(wrong(given=quoted(accuracy)))


def check_runouts(runouts: int | Literal["all"] | None) -> int | None:
    if runouts == "all":
        return MAX_RUNOUTS
    return None if runouts is None else whole(runouts, Phrase("the runouts"), 1, MAX_RUNOUTS)


def check_device(device: str) -> str:
    if not isinstance(device, str) or device not in DEVICES:
        raise DeviceError(Phrase("the device is cpu or cuda, not {given}")(given=quoted(device)))
    return device
