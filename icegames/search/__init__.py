"""Tools for any two-player game that follows the `Position` protocol."""

from icegames._lazy import lazy_names

# A function that shares its module's name cannot be lazy: importing the module would hide it.
from icegames.search.alpha_beta import alpha_beta
from icegames.search.budget import Budget
from icegames.search.mcts import mcts
from icegames.search.memoised import memoised
from icegames.search.minimax import minimax
from icegames.search.protocol import GameError, Player, Position
from icegames.search.solver import Outcome, Verdict, move_outcomes, solve
from icegames.search.trace import trace

_HOMES = {
    "attractors": "backward",
    "backward_induction": "backward",
    "win_probability": "blunders",
    "alpha_beta_bot": "bots",
    "greedy_bot": "bots",
    "mcts_bot": "bots",
    "mobility": "bots",
    "perfect_bot": "bots",
    "random_bot": "bots",
    "check_game": "checking",
    "count_sequences": "counting",
    "count_tree": "counting",
    "estimate_nodes": "counting",
    "GameSum": "impartial",
    "grundy": "impartial",
    "mex": "impartial",
    "Nim": "nim",
    "play_game": "referee",
    "accuracy": "scoring",
    "tournament": "tournaments",
    "GameTree": "tree",
}

__all__ = [
    "Budget",
    "GameError",
    "Outcome",
    "Player",
    "Position",
    "Verdict",
    "alpha_beta",
    "mcts",
    "memoised",
    "minimax",
    "move_outcomes",
    "solve",
    "trace",
]
__all__ += list(_HOMES)

__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return sorted(__all__)
