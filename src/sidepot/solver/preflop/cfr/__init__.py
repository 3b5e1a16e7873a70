"""The compiled passes over a tree before the flop."""
