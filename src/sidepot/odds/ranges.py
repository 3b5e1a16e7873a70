"""`Range`: the hands that a player may hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Final

from sidepot.cards import Card, Cards, format_cards
from sidepot.drawing.grid import CALL_COLOUR, Bar, Cell, draw_grid
from sidepot.errors import RangeError
from sidepot.game.hidden_hands import Choices, bits_of
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import CELL_COMBOS, CELL_NAMES, COMBOS, combo_of
from sidepot.odds.known import two_cards
from sidepot.odds.notation import MIN_WEIGHT, read_range, shortened, write_range

_LONGEST_REPR: Final = 70


class Range(Mapping[tuple[Card, Card], float]):
    """Pairs of hole cards, each with its weight: `Range("TT+, AKs:0.5, !KK")`.

    A hand is looked up by its two cards in any form or order: `"AsKs" in hands`, `hands["KsAs"]`.
    `a | b` gives each hand the larger of its weights, `a & b` the smaller, and `a - b` what is left
    of the first, down to 0. Either side may be text.
    """

    __slots__ = ("_choices", "_text", "_weights")

    _choices: Choices  # made when first needed
    _text: str
    _weights: dict[int, float]

    def __init__(self, hands: "Range | Cards") -> None:
        if isinstance(hands, Range):
            self._text, self._weights = hands._text, hands._weights
        else:
            self._text = hands if isinstance(hands, str) else format_cards(two_cards(hands))
            self._weights = read_range(self._text)

    @classmethod
    def from_weights(cls, weights: Iterable[float]) -> "Range":
        """From a weight for each of the 1,326 pairs of `odds.combos.COMBOS`, such as an array."""
        listed = [float(weight) for weight in weights]
        if len(listed) != len(COMBOS) or not all(0 <= weight <= 1 for weight in listed):
            raise RangeError(f"a range needs {len(COMBOS)} weights, each from 0 to 1")
        hands = cls.__new__(cls)
        hands._text = ""
        hands._weights = {
            combo: weight for combo, weight in enumerate(listed) if weight >= MIN_WEIGHT
        }
        if not hands._weights:
            raise RangeError(Phrase("the range holds no hand"))
        return hands

    def weights(self) -> list[float]:
        """As `from_weights` takes them."""
        weights = [0.0] * len(COMBOS)
        for combo, weight in self._weights.items():
            weights[combo] = weight
        return weights

    def choices(self) -> Choices:
        """The hands as `Hand.from_view` draws them."""
        if not hasattr(self, "_choices"):
            listed = sorted(self._weights.items())  # so that equal ranges draw alike
            self._choices = Choices({bits_of(COMBOS[combo]): weight for combo, weight in listed})
        return self._choices

    def __or__(self, other: "Range | str") -> "Range":
        return self._combined(other, max)

    def __and__(self, other: "Range | str") -> "Range":
        return self._combined(other, min)

    def __sub__(self, other: "Range | str") -> "Range":
        # Rounded, so that 0.3 less 0.1 is 0.2.
        return self._combined(other, lambda a, b: max(0, round(a - b, 12)) if b else a)

    __ror__ = __or__
    __rand__ = __and__

    def __rsub__(self, other: str) -> "Range":
        return _operand(other) - self

    def _combined(self, other: "Range | str", combine: Callable[[float, float], float]) -> "Range":
        hands = Range.from_weights(map(combine, self.weights(), _operand(other).weights()))
        hands._text = write_range(hands._weights)
        return hands

    def __getitem__(self, cards: Cards) -> float:
        try:
            return self._weights[combo_of(*two_cards(cards))]
        except KeyError:
            raise KeyError(cards) from None

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        return (COMBOS[combo] for combo in self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __str__(self) -> str:
        return self._text or ",".join(
            f"{COMBOS[combo][0]}{COMBOS[combo][1]}" + ("" if weight == 1 else f":{weight!r}")
            for combo, weight in self._weights.items()
        )

    def __repr__(self) -> str:
        text = self._text or write_range(self._weights)
        if len(text) <= _LONGEST_REPR:
            return f"Range({text!r})"
        return f"<Range of {len(self)} combos: {shortened(' '.join(text.split()), 50)}>"

    def _repr_svg_(self) -> str:
        weights = self.weights()
        cells = {
            name: Cell(sum(weights[combo] for combo in combos) / len(combos))
            for name, combos in zip(CELL_NAMES, CELL_COMBOS, strict=True)
        }
        title = f"{sum(weights) / len(COMBOS):.1%} of all hands"
        return draw_grid(title, cells, [Bar(CALL_COLOUR, f"combos: {sum(weights):.4g}")])


def _operand(hands: Range | str) -> Range:
    if not isinstance(hands, Range | str):
        raise TypeError(f"a range combines with a Range or its text, not {type(hands).__name__}")
    return Range(hands)
