"""A trained policy as a bot."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Final, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from sidepot.base.checks import check_kind, quoted
from sidepot.errors import SetupError
from sidepot.game.action import Action
from sidepot.game.hand import Hand, rulebook_state
from sidepot.game.legal import Phase
from sidepot.game.view import View
from sidepot.rl.hand_encoder import HandEncoder, Observation, mask_of
from sidepot.rl.menu import DEFAULT_FRACTIONS, action_for, check_fractions, sizes_at
from sidepot.rl.observation import OBSERVATION_VERSION

_FILLER: Final = Random(0)  # deals the cards that a view lacks, which the encoder never reads


def observe(
    view: View, fractions: Iterable[float] = DEFAULT_FRACTIONS
) -> tuple[Observation, NDArray[np.bool_]]:
    """The observation and the mask that `VectorEnv` gives for this decision."""
    observation, sizes = _read(view, check_fractions(fractions))
    return observation, mask_of(sizes).view(np.bool_)


class PolicyBot:
    """Seats `policy(observation, mask)`, which returns an action's number or an `Action`.

    `fractions` are those that it was trained with. Give `version` to have a policy refused
    that was trained on another layout of the observation.
    """

    def __init__(
        self,
        policy: Callable[[Observation, NDArray[np.bool_]], SupportsIndex | Action | NDArray[Any]],
        fractions: Iterable[float] = DEFAULT_FRACTIONS,
        *,
        version: int = OBSERVATION_VERSION,
    ) -> None:
        if not callable(policy):
            raise SetupError(f"a policy is a function of observation and mask, not {policy!r}")
        if version != OBSERVATION_VERSION:
            raise SetupError(
                f"observations are of version {OBSERVATION_VERSION}, not {quoted(version)}"
            )
        self._policy = policy
        self._fractions = check_fractions(fractions)

    def act(self, view: View) -> Action:
        observation, sizes = _read(view, self._fractions)
        choice = self._policy(observation, mask_of(sizes).view(np.bool_))
        return action_for(choice, sizes, self._fractions)


def _read(view: View, fractions: tuple[float, ...]) -> tuple[Observation, list[int]]:
    check_kind(view, View, "an observation is made from a hand.view(seat)")
    if view.phase is not Phase.BETTING or view.seat is None or view.seat != view.to_act:
        raise SetupError("an observation is made from the view of the seat that is to bet")
    hand = Hand.from_view(view, rng=_FILLER)
    return HandEncoder(hand).observation(view.seat), sizes_at(rulebook_state(hand), fractions)
