"""Tools for any two-player game that follows the `Position` protocol."""

from icegames.search.alpha_beta import alpha_beta
from icegames.search.backward import attractors, backward_induction
from icegames.search.budget import Budget
from icegames.search.counting import count_sequences, count_tree, estimate_nodes
from icegames.search.mcts import mcts
from icegames.search.memoised import memoised
from icegames.search.minimax import minimax
from icegames.search.nim import Nim
from icegames.search.protocol import GameError, Player, Position
from icegames.search.solver import Outcome, Verdict, move_outcomes, solve
from icegames.search.trace import trace
from icegames.search.tree import GameTree

__all__ = [
    "Budget",
    "GameError",
    "GameTree",
    "Nim",
    "Outcome",
    "Player",
    "Position",
    "Verdict",
    "alpha_beta",
    "attractors",
    "backward_induction",
    "count_sequences",
    "count_tree",
    "estimate_nodes",
    "mcts",
    "memoised",
    "minimax",
    "move_outcomes",
    "solve",
    "trace",
]
