"""Values and best responses the slow way: a real `Hand` is played for every pair of holdings.

Of the solver it uses only the actions and frequencies that a user can read.
"""

from collections import defaultdict

from sidepot import Hand, Phase
from sidepot.cards import DECK
from sidepot.odds import icm_values


def brute_force(solution):
    """Each player's value, and each one's value with a best response."""
    spot = solution.spot
    seats = spot.hand().live
    deals = {}
    for first, first_weight in spot.ranges[0].items():
        for second, second_weight in spot.ranges[1].items():
            if len({*first, *second, *spot.board}) == 4 + len(spot.board):
                deals[first, second] = (
                    _dealt(spot, seats, first, second),
                    first_weight * second_weight,
                )
    start = spot.hand().stacks
    total = sum(weight for _, weight in deals.values())

    def payoff(hand, player):
        if spot.prizes:
            return icm_values([*hand.stacks, *spot.other_stacks], spot.prizes).equities[
                seats[player]
            ]
        return hand.stacks[seats[player]] - start[seats[player]]

    def walk(point, deals):
        """For each player and holding, the value as played and the best. A deal has each player's
        weight on it: the chance of the cards, and of the rival's actions."""
        found = [defaultdict(lambda: [0.0, 0.0]) for _ in range(2)]
        if not deals:
            return found
        some = next(iter(deals.values()))[0]
        if some.is_over:
            assert point is None or point.is_over
            for holes, (hand, weights) in deals.items():
                for player in range(2):
                    value = found[player][holes[player]]
                    value[0] = value[1] = value[0] + weights[player] * payoff(hand, player)
        elif some.phase is Phase.BOARD:
            chance = 1 / (48 - len(some.board))
            for card in set(DECK) - set(some.board):
                dealt = {
                    holes: (_after(hand, "deal_board", [card]), [w * chance for w in weights])
                    for holes, (hand, weights) in deals.items()
                    if card not in (*holes[0], *holes[1])
                }
                onward = point.after(card) if dealt and not some.is_betting_over else None
                for player, values in enumerate(walk(onward, dealt)):
                    _add(found[player], values)
        else:
            actor = seats.index(some.to_act)
            assert actor == point.player
            chances = dict(zip(point.hands(), point.frequencies.tolist(), strict=True))
            best = defaultdict(lambda: float("-inf"))
            for place, action in enumerate(point.actions):
                played = {}
                for holes, (hand, weights) in deals.items():
                    onward = list(weights)
                    onward[1 - actor] *= chances[holes[actor]][place]
                    played[holes] = _after(hand, "act", action), onward
                values = walk(point.after(action), played)
                _add(found[1 - actor], values[1 - actor])
                for hole, (as_played, at_best) in values[actor].items():
                    found[actor][hole][0] += chances[hole][place] * as_played
                    best[hole] = found[actor][hole][1] = max(best[hole], at_best)
        return found

    weighted = {holes: (hand, [weight / total] * 2) for holes, (hand, weight) in deals.items()}
    found = walk(solution.at(), weighted)
    return [[sum(value[kind] for value in each.values()) for each in found] for kind in range(2)]


def _dealt(spot, seats, *holes):
    hand = Hand(
        spot.structure,
        spot.stacks,
        rules=spot.rules,
        board=spot.board,
        pot=spot.pot,
        manual_deal=True,
    )
    held = dict(zip(seats, holes, strict=True))
    hand.deal_holes([held.get(seat, "????") for seat in range(len(spot.stacks))])
    for action in spot.after:
        hand.act(action)
    return hand


def _after(hand, move, argument):
    hand = hand.copy()
    getattr(hand, move)(argument)
    return hand


def _add(total, values):
    for hole, (as_played, at_best) in values.items():
        total[hole][0] += as_played
        total[hole][1] += at_best
