"""Events, results and refusals as sentences, and moves as they are typed."""

from sidepot.words.moves import MoveError, parse_move
from sidepot.words.narrator import Narrator

__all__ = ["MoveError", "Narrator", "parse_move"]
