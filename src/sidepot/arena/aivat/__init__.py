"""AIVAT (Burch and others, arXiv 1612.06915): taking luck out of results without biasing them.

Wherever the chances of what happens next are known, which is at each deal and at each choice of a
bot that gives its probabilities, luck is the worth of what happened less the mean worth of what
could have. That averages zero however worth is guessed. A better guess only removes more variance.
"""

from sidepot.arena.aivat.luck import Luck

__all__ = ["Luck"]
