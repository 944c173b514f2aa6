"""Synapse-Ice, by Joseph Kisenwether: lay a pyramid on the square that the last one aims at."""

from icegames._lazy import lazy_names
from icegames.search.protocol import Player
from icegames.synapse.moves import Direction, Move, Square
from icegames.synapse.position import Position, SharedStashPosition

__all__ = ["Direction", "Move", "Player", "Position", "SharedStashPosition", "Square"]

__getattr__ = lazy_names(
    __name__,
    {
        "Game": "game",
        "example": "example",
        "Analysis": "analysis",
        "analyse": "analysis",
        "is_won": "analysis",
        "winning_moves": "analysis",
        "computer": "players",
        "board_results": "results",
        "pairings": "pairing",
        "count_pairings": "pairing",
        "Puzzle": "puzzles",
        "make_puzzle": "puzzles",
    },
)
