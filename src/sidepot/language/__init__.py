"""Phrases, and how facts and numbers are put into them, in any language."""
