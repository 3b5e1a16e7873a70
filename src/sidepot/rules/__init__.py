"""The rulebook. Rule numbers refer to docs/rules.md, whose last section is a guide to this code.

`opening`, `blinds`, `betting`, `sizes`, `streets`, `pots`, `rake` and `showdown` are plain
functions over one flat `State`. CPython runs them for a `Hand`, and Numba compiles the very same
functions, so they keep to numbers, loops and one another. They trust their caller to take only an
action that is on offer.
"""
