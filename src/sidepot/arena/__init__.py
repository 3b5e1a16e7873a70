"""Matches between bots, with intervals that can be trusted."""

from sidepot.arena.batch import BotError
from sidepot.arena.match import play_match
from sidepot.arena.scores import Difference, Fault, Match, Standing
from sidepot.spread import WorkerError

__all__ = ["BotError", "Difference", "Fault", "Match", "Standing", "WorkerError", "play_match"]
