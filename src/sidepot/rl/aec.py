"""The PettingZoo environment."""

from collections.abc import Iterable
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from sidepot.game.fixed_stacks import DEFAULT_STRUCTURE
from sidepot.game.hand import Hand
from sidepot.rl.menu import DEFAULT_FRACTIONS, ActionError
from sidepot.rl.observation import OBSERVATION_VERSION
from sidepot.rl.single import RENDER_MODES, Seen, SingleTable
from sidepot.rl.terms import make_terms
from sidepot.rules.house import Rules
from sidepot.rules.structures import Structure


class AecEnv(AECEnv):  # type: ignore[misc]
    """One table, with an agent in each seat. An episode is a hand, and `reset` moves the button.

    The arguments are those of `VectorEnv`. `step` takes an action's number or an `Action`.
    """

    metadata = {  # noqa: RUF012
        "name": f"sidepot_v{OBSERVATION_VERSION}",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        structure: Structure = DEFAULT_STRUCTURE,
        *,
        seats: int | None = None,
        stacks: int | Iterable[int] | None = None,
        stack_range: tuple[int, int] | None = None,
        fractions: Iterable[float] = DEFAULT_FRACTIONS,
        rules: Rules | str = "tda",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        terms = make_terms(structure, seats, stacks, stack_range, fractions, rules)
        self._table = table = SingleTable(terms, render_mode)
        self.render_mode = render_mode
        self.action_names = table.action_names
        self.possible_agents = agents = [f"player_{chair}" for chair in range(terms.seats)]
        self._chairs = {agent: chair for chair, agent in enumerate(agents)}
        self.observation_spaces = {agent: table.observation_space() for agent in agents}
        self.action_spaces = {agent: spaces.Discrete(len(table.action_names)) for agent in agents}

    @property
    def hand(self) -> Hand:
        """A copy of the hand, hidden cards included."""
        return self._table.encoder.hand.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._table.seed(seed)
        while self._table.deal().is_over:
            pass
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._skip_agent_selection = None
        self._pass_turn()

    def observe(self, agent: str) -> Seen:
        return self._table.seen_from(self._chairs[agent])

    def step(self, action: Any) -> None:
        if not self._table.encoder.hand.is_over:
            self._table.act(action)
            self._pass_turn()
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise ActionError("the hand is over: call reset() for the next")

    def render(self) -> Any:
        return self._table.render(self.possible_agents, None)

    def close(self) -> None:
        pass

    def _pass_turn(self) -> None:
        table, agents = self._table, self.possible_agents
        seat = table.encoder.hand.to_act
        self.agent_selection = agents[0 if seat is None else table.chair_of(seat)]
        if seat is None:
            self.rewards = dict(zip(agents, table.rewards(), strict=True))
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(agents, True)
        if self.render_mode == "human":
            self.render()
