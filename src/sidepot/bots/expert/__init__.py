"""The bot `expert`, and the solving on which the review of hands stands too."""
