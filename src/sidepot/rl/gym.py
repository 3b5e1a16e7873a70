"""The Gymnasium environment."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, Final, Literal

from gymnasium import Env, register, spaces

from sidepot.base.checks import quoted
from sidepot.bots import Bot, maker_of
from sidepot.bots.bot import Maker
from sidepot.errors import SetupError
from sidepot.game.fixed_stacks import DEFAULT_STRUCTURE
from sidepot.game.hand import Hand
from sidepot.rl.hand_encoder import mask_of
from sidepot.rl.menu import DEFAULT_FRACTIONS, ActionError, nearest_allowed
from sidepot.rl.observation import OBSERVATION_VERSION
from sidepot.rl.single import RENDER_MODES, Seen, SingleTable
from sidepot.rl.terms import make_terms
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure

ID: Final = f"sidepot/Holdem-v{OBSERVATION_VERSION}"
_MAX_WALKS: Final = 10_000


class GymEnv(Env[Seen, Any]):
    """Seat 0 against bots. An episode is a hand in which it has a decision.

    `opponents` is one bot for all the other seats, or one for each: a name, or a bot. Gymnasium's
    tools pick actions without a mask, so a barred one becomes the nearest that is allowed, unless
    `on_illegal="refuse"`. The other arguments are those of `VectorEnv`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        structure: Structure = DEFAULT_STRUCTURE,
        *,
        opponents: str | Bot | Sequence[str | Bot] = "regular",
        seats: int | None = None,
        stacks: int | Iterable[int] | None = None,
        stack_range: tuple[int, int] | None = None,
        fractions: Iterable[float] = DEFAULT_FRACTIONS,
        rules: Rules | str = "tda",
        on_illegal: Literal["replace", "refuse"] = "replace",
        render_mode: str | None = None,
    ) -> None:
        if on_illegal not in ("replace", "refuse"):
            raise SetupError(f"on_illegal must be 'replace' or 'refuse', not {quoted(on_illegal)}")
        listed = list(opponents) if isinstance(opponents, list | tuple) else None
        if listed is not None and seats is None:
            seats = len(listed) + 1
        terms = make_terms(structure, seats, stacks, stack_range, fractions, rules)
        if listed is not None and len(listed) != terms.seats - 1:
            raise SetupError(f"{terms.seats} seats need {terms.seats - 1} opponents in the list")
        self._makers = [_maker(each) for each in listed or [opponents] * (terms.seats - 1)]
        self._table = SingleTable(terms, render_mode)
        self._replaces = on_illegal == "replace"
        self._seat_bots()
        self.render_mode = render_mode
        self.action_names = self._table.action_names
        self.observation_space = self._table.observation_space()  # type: ignore[assignment]
        self.action_space = spaces.Discrete(len(self.action_names))

    @property
    def hand(self) -> Hand:
        """A copy of the hand, hidden cards included."""
        return self._table.encoder.hand.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """`info["skipped_reward"]` is what hands without a decision, such as walks, brought."""
        if seed is not None:
            self._table.seed(seed)
            self._seat_bots()
        super().reset(seed=seed)
        skipped = 0.0
        for _ in range(_MAX_WALKS):
            self._table.deal()
            if not self._let_bots_act():
                return self._seen(), {"skipped_reward": skipped}
            skipped += self._table.rewards()[0]
        raise SetupError(f"seat 0 had no decision in {_MAX_WALKS:,} hands: give it more chips")

    def step(self, action: Any) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        """`info["replaced"]` says whether the action was barred."""
        table = self._table
        # An opponent that raised an exception is still to act, and seat 0 must not move for it.
        if table.encoder.hand.to_act != table.seat_of(0):
            raise ActionError("the hand is over: call reset() for the next")
        stand_in = nearest_allowed(action, table.sizes()) if self._replaces else None
        table.act(action if stand_in is None else stand_in)
        is_over = self._let_bots_act()
        reward = table.rewards()[0] if is_over else 0.0
        return self._seen(), reward, is_over, False, {"replaced": stand_in is not None}

    def action_masks(self) -> Any:
        """The mask, under the name that maskable learners look for."""
        return mask_of(self._table.sizes()).view(bool)

    def render(self) -> Any:
        names = [f"player_{chair}" for chair in range(self._table.terms.seats)]
        return self._table.render(names, 0)

    def _seat_bots(self) -> None:
        self._bots = [make(Random(self._table.rng.getrandbits(64))) for make in self._makers]

    def _let_bots_act(self) -> bool:
        """True if the hand ends before seat 0 has another turn."""
        table, hand = self._table, self._table.encoder.hand
        while (seat := hand.to_act) is not None and (chair := table.chair_of(seat)):
            hand.act(self._bots[chair - 1].act(hand.view(seat)))
        return hand.is_over

    def _seen(self) -> Seen:
        if self.render_mode == "human":
            self.render()
        return self._table.seen_from(0)


def _maker(opponent: Any) -> Maker:
    if callable(getattr(opponent, "act", None)) and not isinstance(opponent, type):
        return partial(_itself, opponent)
    return maker_of(opponent)


def _itself(bot: Bot, rng: Random | None) -> Bot:
    return bot


register(ID, f"{__name__}:GymEnv")
