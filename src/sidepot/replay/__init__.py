"""Going through a hand step by step: what was seen, what was said, and the chances."""

from sidepot.replay.moments import Moment, replay

__all__ = ["Moment", "replay"]
