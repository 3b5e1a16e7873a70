"""What endings are worth to each of a player's hands, eight at a time with one in each lane.

A table has a vector for each hand. Both sweeps go through the hands from the weakest up, and keep
running sums of the rivals' reach by card, from which a hand takes out what its own cards block.
"""

from typing import Final

from sidepot.compiled.jit import jitable
from sidepot.compiled.vectors import LANES, Pointer, Vector, if_above, load, moved, spread, store

LAST: Final = 2**31 - 1
"""The rank that ends a player's list of hands."""
BY_CARD: Final = 52 * LANES
"""The size of a table with a vector for each card."""
PAIR_SPACE: Final = 2 * 52 * BY_CARD + 3 * BY_CARD
"""The working space of `sweep_pairs`."""


@jitable
def clear(floats: Pointer, size: int) -> None:
    for at in range(size):
        floats[at] = 0


@jitable
def _add(floats: Pointer, at: int, vector: Vector) -> None:
    store(floats, at, load(floats, at) + vector)


@jitable
def _add_to_cards(sums: Pointer, cards: Pointer, hand: int, vector: Vector) -> None:
    _add(sums, cards[2 * hand], vector)
    _add(sums, cards[2 * hand + 1], vector)


@jitable
def _without_cards(total: Vector, sums: Pointer, cards: Pointer, hand: int) -> Vector:
    """The rival's hand with both cards is taken out twice, so the caller adds it back."""
    return total - load(sums, cards[2 * hand]) - load(sums, cards[2 * hand + 1])


@jitable
def sweep_rival(
    own: tuple[Pointer, Pointer, Pointer],
    rival: tuple[Pointer, Pointer, Pointer],
    same: Pointer,
    reach: Pointer,
    contests: Vector,
    is_contested: bool,
    products: Pointer,
    size: int,
    points: Pointer,
    count: int,
    space: Pointer,
) -> None:
    """Multiply `products` by one rival's factors, as if the rivals did not block each other.

    A player is a list of hands in order, their ranks, and each hand's two cards. `same` is the
    place in `reach` of each of the own hands. The first product takes the reach that a hand can
    meet. Each of the next `count` takes the reach that it beats, and a part of what it ties with:
    a share of a pot is the integral of that product over the parts from 0 to 1.
    """
    hands, ranks, cards = own
    rival_hands, rival_ranks, rival_cards = rival
    sums, beaten, tied = space, moved(space, BY_CARD), moved(space, BY_CARD + size)
    clear(sums, BY_CARD)
    total = spread(0.0)
    at = added = 0
    while True:
        rank = ranks[at] if is_contested else LAST
        while rival_ranks[added] < rank:
            weight = load(reach, rival_hands[added] * LANES)
            _add_to_cards(sums, rival_cards, rival_hands[added], weight)
            total += weight
            added += 1
        if rank == LAST:
            break
        first = at
        while ranks[at] == rank:
            store(beaten, at * LANES, _without_cards(total, sums, cards, hands[at]))
            at += 1
        while rival_ranks[added] == rank:
            weight = load(reach, rival_hands[added] * LANES)
            _add_to_cards(sums, rival_cards, rival_hands[added], weight)
            total += weight
            added += 1
        for each in range(first, at):
            hand = hands[each]
            upto = _without_cards(total, sums, cards, hand) + load(reach, same[hand])
            store(tied, each * LANES, upto - load(beaten, each * LANES))

    at = 0
    while ranks[at] != LAST:
        hand, place = hands[at], at * LANES
        met = _without_cards(total, sums, cards, hand) + load(reach, same[hand])
        store(products, place, load(products, place) * met)
        whole = if_above(contests, 0.0, load(beaten, place), met)
        part = if_above(contests, 0.0, load(tied, place), 0.0)
        for point in range(count):
            place += size
            store(products, place, load(products, place) * (whole + points[point] * part))
        at += 1


@jitable
def _weigh_partners(
    partner: tuple[Pointer, Pointer, Pointer],
    reach: Pointer,
    at: int,
    highest: int,
    times: Vector,
    matrix: Pointer,
    sums: Pointer,
    used: int,
) -> tuple[int, Vector]:
    """Add to the partners' weights, up to a rank. Returns where it stopped, and the sum added."""
    hands, ranks, cards = partner
    total = spread(0.0)
    while ranks[at] <= highest:
        hand = hands[at]
        weight = load(reach, hand * LANES) * times
        first, second = cards[2 * hand], cards[2 * hand + 1]
        _add(matrix, first * used + second, weight)
        _add(matrix, second * used + first, weight)
        _add_to_cards(sums, cards, hand, weight)
        total += weight
        at += 1
    return at, total


@jitable
def sweep_pairs(
    own: tuple[Pointer, Pointer, Pointer],
    swept: tuple[Pointer, Pointer, Pointer],
    partner: tuple[Pointer, Pointer, Pointer],
    same: tuple[Pointer, Pointer],
    reaches: tuple[Pointer, Pointer],
    factors: Pointer,
    used: int,
    values: Pointer,
    space: Pointer,
) -> None:
    """Add to `values` a sum over the pairs of two rivals' hands that can be dealt with each hand.

    A pair counts by its two reaches, times one of the first three `factors` as the partner's hand
    is below, level with or above the swept rival's, times each of the last three that applies: the
    swept hand is below the own, is not above it, or is any. `used` is the number of cards.

    As a swept hand passes, its pairs are added up in all, by each card that they hold, and by each
    two cards. A hand's sum is then the first, less the second for its cards, plus the third.
    """
    hands, ranks, cards = own
    swept_hands, swept_ranks, swept_cards = swept
    row = used * LANES
    partner_sums, swept_sums, pair_sums = space, moved(space, row), moved(space, 2 * row)
    partners, pairs = moved(space, 3 * row), moved(space, (3 + used) * row)
    clear(space, (3 + 2 * used) * row)
    low, level, high = load(factors, 0), load(factors, LANES), load(factors, 2 * LANES)
    below, upto, always = load(factors, 24), load(factors, 32), load(factors, 40)
    swept_total = pair_total = spread(0.0)
    _, partner_total = _weigh_partners(
        partner, reaches[1], 0, LAST - 1, high, partners, partner_sums, used
    )

    # Each rank has two stages, before and after its swept hands pass. A last one has all hands.
    at = passed = level_at = low_at = 0
    rank, stage = min(ranks[0], swept_ranks[0], partner[1][0]), 0
    while True:
        # A partner with both own cards is taken out twice, for every swept hand that it can meet.
        if rank == LAST:
            at, highest, times, twice = 0, LAST - 1, always, always * low
        elif stage == 0:
            highest, times = rank, below
            twice = below * high + (upto + always) * (high - level)
        else:
            highest, times, twice = rank, upto, upto * level + always * (level - low)
        end = at
        while ranks[end] <= highest:
            hand = hands[end]
            first, second = cards[2 * hand], cards[2 * hand + 1]
            both = load(pairs, first * used + second) + load(pairs, second * used + first)
            value = times * (_without_cards(pair_total, pair_sums, cards, hand) + both)
            met = _without_cards(swept_total, swept_sums, cards, hand)
            if stage or rank == LAST:
                met += load(reaches[0], same[0][hand])
            _add(values, end * LANES, value + twice * met * load(reaches[1], same[1][hand]))
            end += 1
        if rank == LAST:
            break

        stop, change = _weigh_partners(
            partner,
            reaches[1],
            low_at if stage else level_at,
            rank,
            low - level if stage else level - high,
            partners,
            partner_sums,
            used,
        )
        partner_total += change
        if stage:
            at, low_at, stage = end, stop, 0
            rank = min(ranks[at], swept_ranks[passed], partner[1][stop])
            continue
        level_at, stage = stop, 1

        while swept_ranks[passed] == rank:
            hand = swept_hands[passed]
            weight = load(reaches[0], hand * LANES)
            first, second = swept_cards[2 * hand], swept_cards[2 * hand + 1]
            with_first, with_second = moved(partners, first * used), moved(partners, second * used)
            by_first, by_second = moved(pairs, first * used), moved(pairs, second * used)
            for card in range(0, row, LANES):
                free = load(partner_sums, card) - load(with_first, card) - load(with_second, card)
                held = weight * free
                _add(pair_sums, card, held)
                _add(by_first, card, held)
                _add(by_second, card, held)
            # The loop is wrong for the hand's own two cards, which every one of its pairs holds.
            same_hand = load(with_first, second)
            first_held = weight * (load(partner_sums, first) - same_hand)
            second_held = weight * (load(partner_sums, second) - same_hand)
            whole = weight * (partner_total - same_hand) - first_held - second_held
            _add(pair_sums, first, whole - first_held)
            _add(pair_sums, second, whole - second_held)
            _add(by_first, second, whole - first_held - second_held)
            _add_to_cards(swept_sums, swept_cards, hand, weight)
            pair_total += whole
            swept_total += weight
            passed += 1
