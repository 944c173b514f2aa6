"""ACTOP, by Mitsuo Yamamoto: stack polycubes into a chimney, and do not be the one who topples it."""

from icegames._lazy import lazy_names
from icegames.actop.polycube import Polycube, polycubes
from icegames.actop.sets import PROFESSIONAL, STANDARD, PieceSet
from icegames.actop.tower import Piece, Tower

__all__ = ["PROFESSIONAL", "STANDARD", "Piece", "PieceSet", "Polycube", "Tower", "polycubes"]

__getattr__ = lazy_names(
    __name__,
    {
        "canonical_tower": "packing",
        "complete_tower": "packing",
        "count_perfect_towers": "packing",
        "drop_order": "packing",
        "estimate_perfect_towers": "packing",
        "perfect_towers": "packing",
        "random_perfect_tower": "packing",
    },
)
