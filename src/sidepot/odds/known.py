"""Chances between known hands, in plain Python: nothing is imported or compiled first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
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

_FLUSH: Final = 5
_RANK_KEYS: Final = tuple(8**rank for rank in range(SIDE))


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
    held = [card_set((*hole, *board)) for hole in holes]
    seen = card_set(chain(*holes, board, dead))
    left = [4 - (seen >> rank & EACH_SUIT).bit_count() for rank in range(SIDE)]
    tally: dict[int, int] = defaultdict(int)
    plain = {}
    for key, (ways, values) in _plain_boards(holes, board, left).items():
        winners = _winners(values)
        plain[key] = values, winners
        tally[winners] += ways

    for suit in range(0, 64, 16):
        suited = [cards >> suit & ALL_RANKS for cards in held]
        free = [rank for rank in range(SIDE) if not seen >> suit + rank & 1]
        others = [count - (rank in free) for rank, count in enumerate(left)]
        for count in range(max(0, _FLUSH - max(map(int.bit_count, suited))), to_come + 1):
            rests = _draws(others, to_come - count)
            for ranks in combinations(free, count):
                drawn = sum([1 << rank for rank in ranks])
                key = sum([_RANK_KEYS[rank] for rank in ranks])
                flushes = [
                    value_of(cards | drawn) if cards.bit_count() + count >= _FLUSH else 0
                    for cards in suited
                ]
                best, with_best = max(flushes), _winners(flushes)
                for rest, ways, _ in rests:
                    values, winners = plain[key + rest]
                    if values[winners.bit_length() - 1] < best:
                        tally[winners] -= ways
                        tally[with_best] += ways
    return {winners: deals for winners, deals in tally.items() if deals}


def _plain_boards(
    holes: Sequence[tuple[Card, ...]], board: Sequence[Card], left: Sequence[int]
) -> dict[int, tuple[int, list[int]]]:
    """For each draw of ranks: the ways to deal it, and each hand's value if suits do not count."""
    known = [[card >> 2 for card in (*hole, *board)] for hole in holes]
    return {
        key: (ways, [plain_value(ranks + drawn) for ranks in known])
        for key, ways, drawn in _draws(left, BOARD - len(board))
    }


def plain_value(ranks: Iterable[int]) -> int:
    # Dealt round the suits in order, seven cards neither repeat nor make a flush.
    a, b, c, d, e, f, g = sorted(ranks)
    return value_of(
        1 << a | 1 << e | (1 << b | 1 << f) << 16 | (1 << c | 1 << g) << 32 | 1 << d + 48
    )


def _draws(left: Sequence[int], count: int) -> list[tuple[int, int, list[int]]]:
    """Each way to draw `count` ranks: its key, how many sets of cards make it, and the ranks."""
    by_size: list[list[tuple[int, int, list[int]]]] = [[] for _ in range(count + 1)]
    by_size[0].append((0, 1, []))
    for rank, cards in enumerate(left):
        for size in range(count, 0, -1):
            for taken in range(1, min(size, cards) + 1):
                step, choices, more = taken * _RANK_KEYS[rank], comb(cards, taken), [rank] * taken
                by_size[size] += [
                    (key + step, ways * choices, ranks + more)
                    for key, ways, ranks in by_size[size - taken]
                ]
    return by_size[count]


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
