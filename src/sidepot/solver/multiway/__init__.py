"""Solving after the flop with three or more players, or with two boards."""
