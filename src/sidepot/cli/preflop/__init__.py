"""The parts of `sidepot preflop`, some of which `push-fold` and `solve` use too."""
