"""Fixing what some hands do at a decision, to see how the rest of the play answers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from sidepot.base.checks import quoted
from sidepot.cards import DECK, Card
from sidepot.game.action import Action
from sidepot.language.phrase import Phrase, translations
from sidepot.odds.combos import COMBOS
from sidepot.odds.draws import DRAW_NAMES, MADE_NAMES, Draw, Made, draws_of, made_hand
from sidepot.odds.ranges import Range
from sidepot.solver.errors import SpotError
from sidepot.solver.lines import Line, parts_of
from sidepot.solver.nodes import Choice

_Move = TypeVar("_Move")


@cache
def _kinds_by_name() -> dict[str, Made | Draw]:
    """In every language."""
    nothing = {Made.NOTHING: Phrase("nothing", context="kind of hand, as typed")}
    return {
        said: kind
        for names in (MADE_NAMES, DRAW_NAMES, nothing)
        for kind, name in names.items()
        for said in translations(name).values()
    }


@dataclass(frozen=True, init=False)
class Lock:
    """At the decision after the line `at`, these `hands` must `play` so. Other hands stay free.

    A card that the line leaves out stands for any card. `play` is a move, or moves with their
    frequencies. `hands` is a range, or kinds of hand ("no made hand, gutshot"), or None for all.
    """

    at: str
    play: tuple[tuple[str, float], ...]
    hands: str | None

    def __init__(
        self,
        at: Line,
        play: Action | str | Mapping[Any, float],
        hands: Range | str | Iterable[Made | Draw] | None = None,
    ) -> None:
        mixed = play if isinstance(play, Mapping) else {_text(play): 1.0}
        parts = list(mixed.values())
        is_sound = all(isinstance(part, Real) and 0 <= part <= 1 for part in parts)
        if not is_sound or abs(sum(parts) - 1) > 0.011:
            total = Phrase("a lock's frequencies must be from 0 to 1 and add up to 1, not {given}")
            raise SpotError(total(given=quoted(parts)[:60]))
        moves = tuple((_text(move), float(part) / sum(parts)) for move, part in mixed.items())
        named = None if hands is None else _hands_text(hands)
        vars(self).update(at=_text(at), play=moves, hands=named)
        self.choice()  # refuses hands that cannot be read

    def choice(self) -> "Range | Kinds":
        """The hands, read."""
        if self.hands is None:
            return Range("random")
        words = [" ".join(word.split()) for word in re.split("[,;]", self.hands.casefold())]
        if all(word in _kinds_by_name() for word in words):
            return Kinds([_kinds_by_name()[word] for word in words])
        return Range(self.hands)


class Kinds:
    """The hands of any of some kinds. A flush draw may be the nut one."""

    def __init__(self, kinds: Sequence[Made | Draw]) -> None:
        self._made = {kind for kind in kinds if isinstance(kind, Made)}
        self._draws = {kind for kind in kinds if isinstance(kind, Draw)}
        if Draw.FLUSH in self._draws:
            self._draws.add(Draw.NUT_FLUSH)

    def has(self, hole: Sequence[Card], board: Sequence[Card]) -> bool:
        return made_hand(hole, board) in self._made or bool(
            self._draws and self._draws & draws_of(hole, board).keys()
        )


class PlacedLock(NamedTuple):
    """A lock, found in the tree."""

    node: Choice
    board: tuple[Card | None, ...]
    """None stands for any card."""
    hands: Range | Kinds
    frequencies: list[float]

    def combos(self, board: Sequence[int]) -> list[bool] | None:
        """Whether it fixes each combo on this board, or None if it is for other cards."""
        if len(board) != len(self.board) or any(
            named not in (None, card) for named, card in zip(self.board, board, strict=True)
        ):
            return None
        if isinstance(self.hands, Range):
            return [weight > 0 for weight in self.hands.weights()]
        cards, dealt = [DECK[card] for card in board], set(board)
        return [dealt.isdisjoint(hole) and self.hands.has(hole, cards) for hole in COMBOS]


def one_move(moves: Sequence[_Move]) -> _Move:
    """What one part of a lock's play was read as."""
    if len(moves) != 1:
        raise SpotError(Phrase("a lock plays one move, or several with a frequency for each"))
    return moves[0]


def _text(line: Line) -> str:
    words = {"fold": "fold", "check_or_call": "call"}
    return ", ".join(
        words.get(part.kind, f"raise to {part.amount} chips")
        if isinstance(part, Action)
        else str(part)
        for part in parts_of(line)
    )


def _hands_text(hands: Range | str | Iterable[Made | Draw]) -> str:
    if isinstance(hands, Range | str) or not isinstance(hands, Iterable):
        hands = [hands]  # type: ignore[list-item]
    return ", ".join(
        str(
            MADE_NAMES[kind]
            if isinstance(kind, Made)
            else DRAW_NAMES[kind]
            if isinstance(kind, Draw)
            else kind
        )
        for kind in hands
    )
