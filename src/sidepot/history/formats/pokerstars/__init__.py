"""PokerStars text, and GGPoker's, which shares its grammar."""

from typing import Final

OWN_TERMS: Final = "Sidepot terms: "
"""Starts the line that Sidepot adds to a hand whose terms the text cannot tell."""
