"""The index of a player's hands: an SQLite file, and the figures that are worked out from it."""
