from . import example
from .analysis import Analysis, analyse, is_won, winning_moves
from .game import Game
from .moves import Direction, Move, Square
from .pairing import Pairing, count_pairings, pairing_bot, pairings
from .players import computer
from .position import Player, Position, SharedStashPosition
from .puzzles import Puzzle, make_puzzle
from .results import board_results

__all__ = [
    "Analysis",
    "Direction",
    "Game",
    "Move",
    "Pairing",
    "Player",
    "Position",
    "Puzzle",
    "SharedStashPosition",
    "Square",
    "analyse",
    "board_results",
    "computer",
    "count_pairings",
    "example",
    "is_won",
    "make_puzzle",
    "pairing_bot",
    "pairings",
    "winning_moves",
]
