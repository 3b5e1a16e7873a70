"""Chances between known hands, in plain Python: nothing is imported or compiled first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations
from math import comb
from typing import Final, NamedTuple, TypeAlias

from sidepot.cards import DECK, Card, Cards, format_cards, parse_cards
from sidepot.cards.card import refuse_repeats
from sidepot.cards.ranking import ALL_RANKS, CARD_BITS, card_set, value_of
from sidepot.errors import CardError, SetupError
from sidepot.game.layout import BOARD
from sidepot.game.result import listed
from sidepot.language.phrase import Phrase
from sidepot.odds.combos import EACH_SUIT, SIDE
from sidepot.rules.state import MAX_SEATS

Tally: TypeAlias = Mapping[int, float]
"""For each set of winners, with a bit for each player, how many deals end that way."""

FLUSH_CARDS: Final = 5
RANK_KEYS: Final = tuple(8**rank for rank in range(SIDE))
_LOW_RANKS: Final = RANK_KEYS[SIDE // 2] - 1


class Chance(NamedTuple):
    """One player's prospects, each from 0 to 1."""

    win: float
    """The chance of winning alone."""
    tie: float
    """The chance of sharing the best hand."""
    share: float
    """The expected part of the pot: the equity."""


@dataclass(frozen=True, slots=True)
class NextCard:
    """How things stand if one card comes next. Players count from 0."""

    card: Card
    shares: tuple[float, ...]
    leaders: tuple[int, ...]
    """Who then holds the best hand."""
    out_for: tuple[int, ...]
    """The leaders who were behind, or who had more players level with them."""


def chances_of(hands: Iterable[Cards], board: Cards = "", dead: Cards = "") -> tuple[Chance, ...]:
    """The exact chances of 2 to 10 known hands."""
    holes, shown, gone = _read(hands, board, dead)
    return chances_in(tally_known(holes, shown, gone), len(holes))


def next_cards(hands: Iterable[Cards], board: Cards, dead: Cards = "") -> tuple[NextCard, ...]:
    """For known hands on a flop or a turn: every card that can come next, and what it does."""
    holes, shown, gone = _read(hands, board, dead)
    if len(shown) not in (3, 4):
        text = format_cards(shown, " ")
        raise CardError(f"outs need a board of 3 or 4 cards, not {len(shown)}", "count", text)
    held = [card_set(hole + shown) for hole in holes]
    before = _winners(map(value_of, held))
    seen = {*chain(*holes), *shown, *gone}
    turns = []
    for card in DECK:
        if card not in seen:
            after = _winners(value_of(cards | CARD_BITS[card]) for cards in held)
            helped = after if after.bit_count() < before.bit_count() else after & ~before
            then = chances_in(tally_known(holes, (*shown, card), gone), len(holes))
            shares = tuple(chance.share for chance in then)
            turns.append(NextCard(card, shares, listed(after), listed(helped)))
    return tuple(turns)


def two_cards(cards: Cards) -> tuple[Card, ...]:
    held = parse_cards(cards)
    if len(held) != 2:
        text = format_cards(held, " ")
        raise CardError(f"a hand is two cards, not {len(held)}: {text}", "count", text)
    return held


def read_table(
    players: int, board: Cards, dead: Cards
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The board and the dead cards, if they leave enough for a deal."""
    if not 2 <= players <= MAX_SEATS:
        seats = Phrase("equity is for 2 to {most} players, not {count}")
        raise SetupError(seats(most=MAX_SEATS, count=players))
    shown, gone = parse_cards(board), parse_cards(dead)
    refuse_repeats(shown + gone)
    if len(shown) > BOARD:
        text = format_cards(shown, " ")
        raise CardError(f"a board has up to 5 cards, not {len(shown)}: {text}", "count", text)
    if len(gone) + BOARD + 2 * players > len(DECK):
        too_few = Phrase("{count} dead cards leave too few to deal to {players} players")
        raise SetupError(too_few(count=len(gone), players=players))
    return shown, gone


def chances_in(tally: Tally, players: int) -> tuple[Chance, ...]:
    total = sum(tally.values())
    wins, ties, shares = ([0.0] * players for _ in range(3))
    for winners, deals in tally.items():
        parts = winners.bit_count()
        for player in listed(winners):
            (wins if parts == 1 else ties)[player] += deals
            shares[player] += deals / parts
    return tuple(
        Chance(win / total, tie / total, share / total)
        for win, tie, share in zip(wins, ties, shares, strict=True)
    )


def tally_known(
    holes: Sequence[tuple[Card, ...]], board: Sequence[Card], dead: Sequence[Card]
) -> Tally:
    """Count the boards by their ranks as if there were no flushes, then put the flushes right."""
    to_come = BOARD - len(board)
    known = [(*hole, *board) for hole in holes]
    seen = card_set(chain(*holes, board, dead))
    left = [4 - (seen >> rank & EACH_SUIT).bit_count() for rank in range(SIDE)]
    draws = _draws(left, to_come)[to_come]
    owns = [sum([RANK_KEYS[card >> 2] for card in cards]) for cards in known]
    values = [[PLAIN_VALUES[own + key] for key in draws] for own in owns]
    plain = dict(zip(draws, _showdowns(values), strict=True))
    tally: dict[int, int] = defaultdict(int)
    for key, ways in draws.items():
        tally[plain[key][1]] += ways

    for suit in range(0, 64, 16):
        suited = [card_set(cards) >> suit & ALL_RANKS for cards in known]
        free = [rank for rank in range(SIDE) if not seen >> suit + rank & 1]
        least = max(0, FLUSH_CARDS - max(map(int.bit_count, suited)))
        rests = _draws([n - (rank in free) for rank, n in enumerate(left)], to_come - least)
        for count in range(least, to_come + 1):
            keys = map(sum, combinations([RANK_KEYS[rank] for rank in free], count))
            drawn = list(map(sum, combinations([1 << rank for rank in free], count)))
            values = [[flush_value(cards | more) for more in drawn] for cards in suited]
            others = rests[to_come - count].items()
            for key, (best_flush, with_best) in zip(keys, _showdowns(values), strict=True):
                for rest, ways in others:
                    best, winners = plain[key + rest]
                    if winners != with_best and best < best_flush:
                        tally[winners] -= ways
                        tally[with_best] += ways
    return {winners: deals for winners, deals in tally.items() if deals}


class _PlainValues(dict[int, int]):
    """`plain_value` by the sum of the ranks' keys. Each of the 49,205 is worked out once."""

    def __missing__(self, key: int) -> int:
        value = self[key] = plain_value(_ranks_in(key & _LOW_RANKS) + _ranks_in(key & ~_LOW_RANKS))
        return value


PLAIN_VALUES: Final = _PlainValues()


@cache
def _ranks_in(key: int) -> list[int]:
    return [rank for rank, one in enumerate(RANK_KEYS) for _ in range(key // one % 8)]


@cache
def flush_value(ranks: int) -> int:
    """Of the ranks that a player has in one suit. 0 if they are too few."""
    return value_of(ranks) if ranks.bit_count() >= FLUSH_CARDS else 0


def plain_value(ranks: Iterable[int]) -> int:
    # Dealt round the suits in order, seven cards neither repeat nor make a flush.
    a, b, c, d, e, f, g = sorted(ranks)
    return value_of(
        1 << a | 1 << e | (1 << b | 1 << f) << 16 | (1 << c | 1 << g) << 32 | 1 << d + 48
    )


def _draws(left: Sequence[int], most: int) -> list[dict[int, int]]:
    """For each number of cards up to `most`: by the key of their ranks, the ways to draw them."""
    by_size = [{0: 1}, *({} for _ in range(most))]
    for rank, cards in enumerate(left):
        for size in range(most, 0, -1):
            for taken in range(1, min(size, cards) + 1):
                step, choices = taken * RANK_KEYS[rank], comb(cards, taken)
                fewer = by_size[size - taken].items()
                by_size[size] |= {key + step: ways * choices for key, ways in fewer}
    return by_size


def _showdowns(values: Sequence[list[int]]) -> list[tuple[int, int]]:
    """From each player's value on each board: the best value on each, and the set of winners."""
    results = [(value, 1) for value in values[0]]
    for player in range(1, len(values)):
        bit = 1 << player
        results = [
            (value, bit) if value > old[0] else old if value < old[0] else (value, old[1] | bit)
            for value, old in zip(values[player], results, strict=True)
        ]
    return results


def _winners(values: Iterable[int]) -> int:
    best, winners, bit = -1, 0, 1
    for value in values:
        if value > best:
            best, winners = value, bit
        elif value == best:
            winners |= bit
        bit <<= 1
    return winners


def _read(
    hands: Iterable[Cards], board: Cards, dead: Cards
) -> tuple[list[tuple[Card, ...]], tuple[Card, ...], tuple[Card, ...]]:
    holes = [two_cards(hand) for hand in hands]
    shown, gone = read_table(len(holes), board, dead)
    refuse_repeats(chain(*holes, shown, gone))
    return holes, shown, gone
