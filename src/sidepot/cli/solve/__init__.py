"""The parts of `sidepot solve`."""
