"""Making the networks of the bot `strong`. docs/opponents.md gives the method."""
