"""The regular's play from the flop on: hand strength, draws and pot odds."""

from random import Random

from sidepot.bots.situation import Situation
from sidepot.bots.strength import is_unbeatable, made_strength, outs
from sidepot.game.action import Action, check_or_fold


def postflop_action(now: Situation, rng: Random) -> Action:
    strength = made_strength(now.hole, now.board)
    draw = outs(now.hole, now.board) / (50 - len(now.board))
    if len(now.board) == 5 and is_unbeatable(now.hole, now.board):
        strength = max(strength, 0.999)
    if now.view.legal.call:
        return _facing_a_bet(now, strength, draw, rng)
    return _first_to_bet(now, strength, draw, rng)


def _first_to_bet(now: Situation, strength: float, draw: float, rng: Random) -> Action:
    ahead = strength**now.rivals
    cards_to_come = 5 - len(now.board)
    if ahead >= 0.72 + 0.05 * (now.bets_faced + now.has_callers) - 0.02 * cards_to_come:
        is_trap = ahead > 0.96 and cards_to_come == 2 and now.behind and rng.random() < 0.2
        size = rng.choice((0.66, 0.75, 1) if ahead > 0.9 else (0.5, 0.66))
        return Action.check_or_call() if is_trap else _bet(now, size)

    # Bluffs come from draws and from hands that cannot win a showdown, and not against a crowd.
    bluffing = 0.0
    if draw > 0.15:
        bluffing = 0.6
    elif now.led_before and cards_to_come == 2:
        bluffing = 0.55
    elif now.is_heads_up and strength < 0.45:
        bluffing = 0.5 if now.led_before or not now.behind else 0.25
    elif strength < 0.4 or draw:
        bluffing = 0.15 if now.behind else 0.3
    bluffing *= (0.3 if now.has_callers else 1) / now.rivals**2
    if not now.view.all_in_seats and rng.random() < bluffing:
        return _bet(now, rng.choice((0.4, 0.5, 0.66)))
    return Action.check_or_call()


def _facing_a_bet(now: Situation, strength: float, draw: float, rng: Random) -> Action:
    # Each bet, and a large one above all, narrows the bettor to the top of all holdings.
    size = now.pot_odds / max(0.01, 1 - 2 * now.pot_odds)  # in pots
    theirs = 0.42 * 0.62 ** (now.bets_faced - 1) * min(1.3, max(0.45, (0.6 / size) ** 0.4))
    bluffs = 0.22 / len(now.raises or [0])
    against_value = max(0, 1 - (1 - strength) / theirs)
    ahead = (1 - bluffs) * against_value + bluffs * min(1, strength / 0.5)
    ahead **= 1 + 0.4 * (now.rivals - 1)

    is_all_in = now.price >= now.depth
    cards_seen = 5 - len(now.board) if is_all_in else min(1.3, 5 - len(now.board))
    equity = ahead + (1 - ahead) * (draw + 0.04) * cards_seen
    is_semi_bluff = draw > 0.16 and now.bets_faced == 1 and size < 1 and rng.random() < 0.2
    if ahead > (0.72 if now.is_limit else 0.8) or is_semi_bluff:
        return _bet(now, 0.75)
    # Two players hold wide ranges, and one who waits for a good hand is robbed of every pot.
    is_defence = now.is_heads_up and len(now.raises) == 1 and strength > 0.5 + 0.17 * size
    # In fixed-limit a pot outgrows the bets, and folding a fair hand costs more than calling.
    is_priced_in = now.is_limit and now.pot_odds < 0.12 and strength > 0.65 + now.pot_odds
    calls = equity >= now.pot_odds or is_defence or is_priced_in
    return Action.check_or_call() if calls else check_or_fold(now.view)


def _bet(now: Situation, pots: float) -> Action:
    return now.raise_to(now.view.part_of_pot(pots))
