"""The page of `icegames play`: the games, the puzzles and the lessons that need no code."""
