"""What `check`, `replay`, `convert` and `stats` are made of."""
