"""Play before the flop, over the 169 kinds of starting hand. docs/strong.md gives the method."""
