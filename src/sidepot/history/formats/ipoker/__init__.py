"""The XML of the iPoker network: a session, and in it a `game` for each hand."""
