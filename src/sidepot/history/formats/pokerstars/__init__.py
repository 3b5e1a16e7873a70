"""PokerStars text, and GGPoker's, which shares its grammar."""

from typing import Final

# The starts of the lines that Sidepot adds after a summary, where other programs pass over them.
OWN_TERMS: Final = "Sidepot terms: "
OWN_NAMES: Final = "Sidepot names: "
OWN_CARDS: Final = "Sidepot cards: "
OWN_EVENT: Final = "Sidepot event: "
OWN_NUMBER: Final = "Sidepot number: "
OWN_LINES: Final = OWN_TERMS, OWN_NAMES, OWN_CARDS, OWN_EVENT, OWN_NUMBER
