"""Game theory and puzzles in Jupyter, through Synapse-Ice and ACTOP."""

from typing import TYPE_CHECKING

from icegames._lazy import lazy_names
from icegames.errors import IcegamesError, IllegalMove, NotationError, OutOfBudget, RecordError, SettingError
from icegames.locale import set_language

__version__ = "0.1.0"

__all__ = [
    "IcegamesError",
    "IllegalMove",
    "NotationError",
    "OutOfBudget",
    "RecordError",
    "SettingError",
    "set_language",
]

__getattr__ = lazy_names(
    __name__,
    {
        "actop": "actop",
        "course": "course",
        "search": "search",
        "synapse": "synapse",
        "plot_tree": "draw.tree",
        "AlgorithmStepper": "widgets.algorithm_stepper",
        "GameReview": "widgets.game_review",
        "OverhangBuilder": "widgets.overhang_builder",
        "PuzzleBoard": "widgets.puzzle_board",
        "SynapseBoard": "widgets.synapse_board",
        "TowerBuilder": "widgets.tower_builder",
        "TreeExplorer": "widgets.tree_explorer",
        "WorkedExample": "widgets.worked_example",
    },
)
