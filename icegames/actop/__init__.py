"""ACTOP, by Mitsuo Yamamoto: stack polycubes into a chimney, and do not be the one who topples it."""

from icegames._lazy import lazy_names
from icegames.actop.game import Game
from icegames.actop.polycube import Polycube, polycubes
from icegames.actop.position import Ending, Phase, Position
from icegames.actop.rules import Mode, Rules, player_counts
from icegames.actop.sets import PROFESSIONAL, STANDARD, PieceSet
from icegames.actop.stability import Stability, check_stability, tilt_margin
from icegames.actop.statics.geometry import centre_of_mass, resting_faces
from icegames.actop.steps import Draw, Drop, Pick, Stone, TakeBack
from icegames.actop.tower import Piece, Tower

__all__ = [
    "PROFESSIONAL",
    "STANDARD",
    "Draw",
    "Drop",
    "Ending",
    "Game",
    "Mode",
    "Phase",
    "Pick",
    "Piece",
    "PieceSet",
    "Polycube",
    "Position",
    "Rules",
    "Stability",
    "Stone",
    "TakeBack",
    "Tower",
    "centre_of_mass",
    "check_stability",
    "player_counts",
    "polycubes",
    "resting_faces",
    "tilt_margin",
]

__getattr__ = lazy_names(
    __name__,
    {
        "computer": "players",
        "safe_moves": "lookahead",
        "find_completion": "completion",
        "random_endgame": "completion",
        "Endgame": "endgame",
        "step_probabilities": "odds",
        "win_probability": "odds",
        "canonical_tower": "packing",
        "complete_tower": "packing",
        "count_perfect_towers": "packing",
        "drop_order": "packing",
        "estimate_perfect_towers": "packing",
        "perfect_towers": "packing",
        "random_perfect_tower": "packing",
    },
)
