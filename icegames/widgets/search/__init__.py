"""Trees, algorithms and reviews, for any game."""
