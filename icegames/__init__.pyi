from . import actop, course, draw, search, synapse
from .draw.tree import plot_tree
from .errors import IcegamesError, IllegalMove, NotationError, OutOfBudget, RecordError, SettingError
from .locale import set_language
from .widgets.algorithm_stepper import AlgorithmStepper
from .widgets.game_review import GameReview
from .widgets.overhang_builder import OverhangBuilder
from .widgets.puzzle_board import PuzzleBoard
from .widgets.synapse_board import SynapseBoard
from .widgets.tower_builder import TowerBuilder
from .widgets.tree_explorer import TreeExplorer
from .widgets.worked_example import WorkedExample

__version__: str

__all__ = [
    "AlgorithmStepper",
    "GameReview",
    "IcegamesError",
    "IllegalMove",
    "NotationError",
    "OutOfBudget",
    "OverhangBuilder",
    "PuzzleBoard",
    "RecordError",
    "SettingError",
    "SynapseBoard",
    "TowerBuilder",
    "TreeExplorer",
    "WorkedExample",
    "actop",
    "course",
    "draw",
    "plot_tree",
    "search",
    "set_language",
    "synapse",
]
