"""What two cards make on a board, and what they draw to, in a player's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

from sidepot.base.checks import check_language
from sidepot.cards import DECK, Card, Cards, Category, format_cards, parse_cards
from sidepot.cards.card import refuse_repeats
from sidepot.cards.ranking import ALL_RANKS, CARD_BITS, MADE_SHIFT, card_set, category_of, value_of
from sidepot.errors import CardError
from sidepot.language.phrase import Fact, Language, Phrase, Series
from sidepot.odds.known import two_cards


class Made(IntEnum):
    """What the hole cards add to the board, weakest first. The board's own hand does not count."""

    NOTHING = 0
    ACE_HIGH = 1
    WEAK_PAIR = 2
    """Any pair below the board's second rank."""
    SECOND_PAIR = 3
    UNDERPAIR = 4
    """A pocket pair between the board's two highest ranks."""
    TOP_PAIR = 5
    OVERPAIR = 6
    TWO_PAIR = 7
    TRIPS = 8
    SET = 9
    STRAIGHT = 10
    FLUSH = 11
    FULL_HOUSE = 12
    FOUR_OF_A_KIND = 13
    STRAIGHT_FLUSH = 14


class Draw(IntEnum):
    """What the hole cards may still become, weakest first."""

    BACKDOOR_FLUSH = 0
    OVERCARDS = 1
    GUTSHOT = 2
    DOUBLE_GUTSHOT = 3
    OPEN_ENDED = 4
    FLUSH = 5
    NUT_FLUSH = 6


MADE_NAMES: Final = {
    Made.NOTHING: Phrase("no made hand"),
    Made.ACE_HIGH: Phrase("ace high"),
    Made.WEAK_PAIR: Phrase("weak pair"),
    Made.SECOND_PAIR: Phrase("second pair"),
    Made.UNDERPAIR: Phrase("pocket pair below top pair"),
    Made.TOP_PAIR: Phrase("top pair"),
    Made.OVERPAIR: Phrase("overpair"),
    Made.TWO_PAIR: Phrase("two pair"),
    Made.TRIPS: Phrase("trips"),
    Made.SET: Phrase("set"),
    Made.STRAIGHT: Phrase("straight"),
    Made.FLUSH: Phrase("flush"),
    Made.FULL_HOUSE: Phrase("full house"),
    Made.FOUR_OF_A_KIND: Phrase("four of a kind"),
    Made.STRAIGHT_FLUSH: Phrase("straight flush"),
}
DRAW_NAMES: Final = {
    Draw.BACKDOOR_FLUSH: Phrase("backdoor flush draw"),
    Draw.OVERCARDS: Phrase("two overcards"),
    Draw.GUTSHOT: Phrase("gutshot"),
    Draw.DOUBLE_GUTSHOT: Phrase("double gutshot"),
    Draw.OPEN_ENDED: Phrase("open-ended straight draw"),
    Draw.FLUSH: Phrase("flush draw"),
    Draw.NUT_FLUSH: Phrase("nut flush draw"),
}
_ACE: Final = 1 << 12
_FIVE_CARDS: Final = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)


@dataclass(frozen=True, slots=True)
class Holding:
    """Two hole cards on a board. These are facts: they assume nothing about other hands."""

    made: Made
    draws: Mapping[Draw, tuple[Card, ...]]
    """The best draw first, each with the cards that complete it. A backdoor draw has none."""

    @property
    def outs(self) -> tuple[Card, ...]:
        """The cards that bring a straight or a flush, each counted once. They may still lose."""
        strong = (cards for draw, cards in self.draws.items() if draw >= Draw.GUTSHOT)
        return tuple(sorted(set().union(*strong), reverse=True))

    @property
    def words(self) -> Fact:
        """For example, "top pair and flush draw (9 outs)"."""
        names = [DRAW_NAMES[draw] for draw in self.draws]
        if self.made is not Made.NOTHING or not names:
            names.insert(0, MADE_NAMES[self.made])
        if not self.outs:
            return Series(names)
        return Phrase("{hand} ({n} {n:out|outs})")(hand=Series(names), n=len(self.outs))

    def describe(self, lang: Language = "en") -> str:
        return self.words.say(check_language(lang))


def holding(hole: Cards, board: Cards) -> Holding:
    """The kind of hand that two cards hold on a flop, turn or river."""
    own, common = two_cards(hole), parse_cards(board)
    if not 3 <= len(common) <= 5:
        message = f"the board must have 3, 4 or 5 cards, not {len(common)}"
        raise CardError(message, "count", format_cards(common, " "))
    refuse_repeats((*own, *common))
    return Holding(made_hand(own, common), draws_of(own, common))


def made_hand(hole: Sequence[Card], board: Sequence[Card]) -> Made:
    """`holding(...).made`, for cards that are known to be good."""
    common = card_set(board)
    value = value_of(common | card_set(hole))
    category = category_of(value)
    own, ranks = _ranks(hole), _ranks(board)
    # The ranks of the groups. A full house keeps its pair where the others keep their kickers.
    grouped = (value >> MADE_SHIFT | (value if category is Category.FULL_HOUSE else 0)) & ALL_RANKS
    if len(board) == 5 and value == value_of(common):
        return Made.NOTHING
    if category in _FIVE_CARDS:
        return Made[category.name]
    if not own & grouped:
        return Made.ACE_HIGH if own & _ACE else Made.NOTHING
    if category > Category.THREE_OF_A_KIND:
        return Made[category.name]
    is_pocket = own.bit_count() == 1
    if category is Category.THREE_OF_A_KIND:
        return Made.SET if is_pocket else Made.TRIPS
    pair = own & grouped
    if pair.bit_count() == 2:
        return Made.TWO_PAIR
    above = (ranks >> pair.bit_length()).bit_count()
    best = (Made.OVERPAIR, Made.UNDERPAIR) if is_pocket else (Made.TOP_PAIR, Made.SECOND_PAIR)
    return best[above] if above < 2 else Made.WEAK_PAIR


def draws_of(hole: Sequence[Card], board: Sequence[Card]) -> dict[Draw, tuple[Card, ...]]:
    """`holding(...).draws`, for cards that are known to be good."""
    held = card_set((*hole, *board))
    category = category_of(value_of(held))
    draws: dict[Draw, tuple[Card, ...]] = {}
    if len(board) == 5 or category >= Category.FLUSH:
        return draws
    own, ranks = _ranks(hole), _ranks(board)
    for suit in {card.suit for card in hole}:
        suited = held >> 16 * suit & ALL_RANKS
        if suited.bit_count() == 4:
            best = max(card.rank for card in hole if card.suit == suit)
            outs = _unseen(held, DECK[suit::4])
            draws[Draw.NUT_FLUSH if best > outs[0].rank else Draw.FLUSH] = outs
        elif suited.bit_count() == 3 and len(board) == 3:
            draws[Draw.BACKDOOR_FLUSH] = ()
    if category < Category.STRAIGHT:
        # A card counts only if it gives a better straight than the board then gives everyone.
        needed = [
            rank
            for rank in range(13)
            if _straights(own | ranks | 1 << rank).bit_length()
            > _straights(ranks | 1 << rank).bit_length()
        ]
        if needed:
            draws[_straight_draw(own | ranks, needed)] = _unseen(held, _of_ranks(needed))
    if own.bit_count() == 2 and own & -own > ranks and category < Category.STRAIGHT:
        draws[Draw.OVERCARDS] = _unseen(held, _of_ranks([card >> 2 for card in hole]))
    return dict(sorted(draws.items(), reverse=True))


def _straight_draw(ranks: int, needed: Sequence[int]) -> Draw:
    if len(needed) == 1:
        return Draw.GUTSHOT
    for low in needed:
        low = -1 if low == 12 else low
        if low + 5 in needed and ranks >> low + 1 & 15 == 15:
            return Draw.OPEN_ENDED
    return Draw.DOUBLE_GUTSHOT


def _straights(ranks: int) -> int:
    """A bit for each straight among these ranks, the wheel's lowest."""
    run = ranks << 1 | ranks >> 12
    run &= run >> 1
    run &= run >> 2
    return run & run >> 1


def _ranks(cards: Sequence[Card]) -> int:
    ranks = 0
    for card in cards:
        ranks |= 1 << (card >> 2)
    return ranks


def _of_ranks(ranks: Sequence[int]) -> list[Card]:
    return [card for rank in sorted(ranks) for card in DECK[4 * rank : 4 * rank + 4]]


def _unseen(held: int, cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple([card for card in reversed(cards) if not held & CARD_BITS[card]])
