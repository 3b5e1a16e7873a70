"""Values and best responses the slow way: a real `Hand` is played for every deal of the holdings.

Of the solver it uses only the actions and frequencies that a user can read.
"""

from collections import defaultdict
from itertools import product
from math import prod

from sidepot import Hand, Phase
from sidepot.cards import DECK
from sidepot.odds import icm_values


def brute_force(solution):
    """Each player's value, and each one's value with a best response."""
    spot = solution.spot
    players, deals = range(len(spot.ranges)), {}
    seats = [seat for seat in range(len(spot.stacks)) if spot.state().live >> seat & 1]
    for held in product(*(hands.items() for hands in spot.ranges)):
        holes, weights = zip(*held, strict=True)
        if len(set(spot.cards).union(*holes)) == len(spot.cards) + 2 * len(holes):
            deals[holes] = real_hand(spot, dict(zip(seats, holes, strict=True))), prod(weights)
    start = next(iter(deals.values()))[0].stacks
    total = sum(weight for _, weight in deals.values())

    def payoff(hand, player):
        if spot.prizes:
            return icm_values([*hand.stacks, *spot.other_stacks], spot.prizes).equities[
                seats[player]
            ]
        return hand.stacks[seats[player]] - start[seats[player]]

    def walk(point, deals):
        """For each player and holding, the value as played and the best. A deal has each player's
        weight on it: the chance of the cards, and of the rivals' actions."""
        found = [defaultdict(lambda: [0.0, 0.0]) for _ in players]
        if not deals:
            return found
        some = next(iter(deals.values()))[0]
        if some.is_over:
            assert point is None or point.is_over
            for holes, (hand, weights) in deals.items():
                for player in players:
                    value = found[player][holes[player]]
                    value[0] = value[1] = value[0] + weights[player] * payoff(hand, player)
        elif some.phase is Phase.BOARD:
            chance = 1 / (52 - 2 * len(players) - len(some.board))
            for card in set(DECK) - set(some.board):
                dealt = {
                    holes: (_after(hand, "deal_board", [card]), [w * chance for w in weights])
                    for holes, (hand, weights) in deals.items()
                    if all(card not in hole for hole in holes)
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
                    onward = [weight * chances[holes[actor]][place] for weight in weights]
                    onward[actor] = weights[actor]
                    played[holes] = _after(hand, "act", action), onward
                values = walk(point.after(action), played)
                for rival in set(players) - {actor}:
                    _add(found[rival], values[rival])
                for hole, (as_played, at_best) in values[actor].items():
                    found[actor][hole][0] += chances[hole][place] * as_played
                    best[hole] = found[actor][hole][1] = max(best[hole], at_best)
        return found

    weighted = {
        holes: (hand, [weight / total] * len(players)) for holes, (hand, weight) in deals.items()
    }
    found = walk(solution.at(), weighted)
    return [[sum(value[kind] for value in each.values()) for each in found] for kind in range(2)]


def real_hand(spot, holes):
    """A `Hand` at the spot's first decision, with these hole cards by seat."""
    terms = {"rules": spot.rules, "manual_deal": True}
    is_plain = not spot.second_board and not spot.main_pots
    if is_plain:
        hand = Hand(spot.structure, spot.stacks, board=spot.board, pot=spot.pot, **terms)
    else:  # a bomb pot that is checked to the spot, in which at most one player is all-in
        short = sum(spot.main_pots) // len(spot.stacks)
        each = (spot.pot - short) // (len(spot.stacks) - len(spot.main_pots))
        stacks = [stack + each if stack else short for stack in spot.stacks]
        hand = Hand(spot.structure, stacks, bomb_pot=each, boards=len(spot.boards), **terms)
    hand.deal_holes([holes.get(seat, "????") for seat in range(len(spot.stacks))])
    for end in () if is_plain else range(3, len(spot.board) + 1):
        while hand.phase is not Phase.BOARD:
            hand.check_or_call()
        for board in spot.boards:
            hand.deal_board(board[0 if end == 3 else end - 1 : end])
    assert hand.pot == spot.pot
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
