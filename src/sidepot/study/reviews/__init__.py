"""Reviewing decisions: the facts of each, and a judgement from what the player knew."""
