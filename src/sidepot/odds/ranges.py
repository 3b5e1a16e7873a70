"""`Range`: the hands that a player may hold."""

from collections.abc import Iterable, Iterator, Mapping

from sidepot.cards import Card, Cards, format_cards
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import COMBOS, combo_of
from sidepot.odds.known import two_cards
from sidepot.odds.notation import MIN_WEIGHT, RangeError, read_range


class Range(Mapping[tuple[Card, Card], float]):
    """Pairs of hole cards, each with its weight: `Range("TT+, AKs:0.5, !KK")`.

    A hand is looked up by its two cards in any form or order: `"AsKs" in hands`, `hands["KsAs"]`.
    """

    __slots__ = ("_text", "_weights")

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
        return f"Range({str(self)!r})"
