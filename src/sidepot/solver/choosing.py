"""Which passes solve a game."""

from sidepot.solver.game import Game, Terms
from sidepot.solver.heads_up import HeadsUp


def is_heads_up(terms: Terms) -> bool:
    return len(terms.weights) == 2 and len(terms.boards) == 1


def game_of(terms: Terms) -> Game:
    if is_heads_up(terms):
        return HeadsUp(terms)
    from sidepot.solver.multiway.game import MultiwayGame

    return MultiwayGame(terms)
