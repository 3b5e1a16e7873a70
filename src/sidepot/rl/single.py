"""One table on `Hand`, which the PettingZoo and Gymnasium environments share."""

from random import Random
from typing import Any, Final, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sidepot.base.checks import is_whole, quoted
from sidepot.errors import SetupError
from sidepot.game.hand import Hand, rulebook_state
from sidepot.rl.hand_encoder import HandEncoder, mask_of
from sidepot.rl.menu import BARRED, ActionError, action_for, action_names, sizes_at
from sidepot.rl.observation import OBSERVATION_SIZE
from sidepot.rl.terms import EnvTerms
from sidepot.words import Narrator

Seen: TypeAlias = dict[str, NDArray[Any]]
RENDER_MODES: Final = ["ansi", "human", "rgb_array"]
_LINES_IN_A_FRAME: Final = 24


class SingleTable:
    """A chair stays put, while a hand's seats count from the button's left."""

    def __init__(self, terms: EnvTerms, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            modes = ", ".join(RENDER_MODES)
            raise SetupError(f"render_mode must be {modes} or None, not {quoted(render_mode)}")
        self.terms = terms
        self.action_names = action_names(terms.fractions)
        self._render_mode = render_mode
        self._encoder: HandEncoder | None = None
        self._sizes: list[int] = []
        self._printed = 0
        self.seed(None)

    def seed(self, seed: int | None) -> None:
        if seed is not None and not is_whole(seed):
            raise SetupError(f"a seed is a whole number, not {quoted(seed)}")
        self.rng = Random(None if seed is None else int(seed))
        self._button = self.rng.randrange(self.terms.seats)

    def deal(self) -> Hand:
        self._button = (self._button + 1) % self.terms.seats
        self._encoder = HandEncoder(self.terms.deal(self._button, self.rng))
        self._sizes, self._printed = [], 0
        return self._encoder.hand

    @property
    def encoder(self) -> HandEncoder:
        if self._encoder is None:
            raise ActionError("no hand has been dealt: call reset() first")
        return self._encoder

    def chair_of(self, seat: int) -> int:
        return (self._button + 1 + seat) % self.terms.seats

    def seat_of(self, chair: int) -> int:
        return (chair - self._button - 1) % self.terms.seats

    def sizes(self) -> list[int]:
        if not self._sizes:
            self._sizes = sizes_at(rulebook_state(self.encoder.hand), self.terms.fractions)
        return self._sizes

    def act(self, choice: Any) -> None:
        self.encoder.hand.act(action_for(choice, self.sizes(), self.terms.fractions))
        self._sizes = []

    def seen_from(self, chair: int) -> Seen:
        encoder, seat = self.encoder, self.seat_of(chair)
        sizes = self.sizes() if seat == encoder.hand.to_act else [BARRED] * len(self.action_names)
        return {"observation": encoder.observation(seat), "action_mask": mask_of(sizes)}

    def rewards(self) -> list[float]:
        """By chair, once the hand is over."""
        hand = self.encoder.hand
        blind, ends = hand.setup.structure.big_blind, hand.stacks
        won = [(end - start) / blind for start, end in zip(hand.setup.stacks, ends, strict=True)]
        first = self.seat_of(0)
        return won[first:] + won[:first]

    def observation_space(self) -> spaces.Dict:
        setup = self.terms.setup
        chips = sum(setup.stacks) + self.terms.seats * self.terms.spread
        most = max(52, chips // setup.structure.big_blind + 1)
        return spaces.Dict(
            observation=spaces.Box(0, most, (OBSERVATION_SIZE,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def render(self, names: list[str], chair: int | None) -> Any:
        """The hand in words, as `chair` or a spectator knows it. `human` prints what is new."""
        if self._render_mode is None:
            return None
        view = self.encoder.hand.view(None if chair is None else self.seat_of(chair))
        narrator = Narrator([names[self.chair_of(seat)] for seat in range(len(names))])
        lines = list(filter(None, map(narrator.tell, view.events)))
        if self._render_mode == "ansi":
            return "\n".join(lines)
        if self._render_mode == "rgb_array":
            return _frame(lines[-_LINES_IN_A_FRAME:])
        for line in lines[self._printed :]:
            print(line)
        self._printed = len(lines)
        return None


def _frame(lines: list[str]) -> NDArray[np.uint8]:
    """The lines as a picture of 640 by 480, for video recorders."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure((6.4, 4.8), 100)
    figure.text(0.03, 0.97, "\n".join(lines), va="top", fontsize=10)
    pixels, _ = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return np.frombuffer(pixels, np.uint8).reshape(480, 640, 4)[..., :3].copy()
