"""A game tree as a matplotlib figure, for any game."""
