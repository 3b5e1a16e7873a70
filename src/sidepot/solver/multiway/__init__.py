"""Solving after the flop with three or more players, or with two boards."""

from sidepot.solver.multiway.game import MultiwayGame

make_game = MultiwayGame
