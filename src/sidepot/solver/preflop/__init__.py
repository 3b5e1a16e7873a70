"""Play before the flop, over the 169 kinds of starting hand. docs/preflop.md gives the method."""
