"""What every layer uses: checking the values that a caller gives, and loading names lazily."""
