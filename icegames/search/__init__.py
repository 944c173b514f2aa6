"""Tools for any two-player game that follows the `Position` protocol."""

from icegames.search.budget import Budget
from icegames.search.protocol import Player, Position
from icegames.search.solver import Outcome, Verdict, move_outcomes, solve

__all__ = ["Budget", "Outcome", "Player", "Position", "Verdict", "move_outcomes", "solve"]
