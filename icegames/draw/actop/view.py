"""ACTOP, for code that serves any game. A position's picture is its tower's."""

import re
from functools import lru_cache

from icegames.actop.endgame import Turn
from icegames.actop.polycube import Cells, Polycube, shape_of
from icegames.actop.sets import PROFESSIONAL
from icegames.actop.tower import Piece
from icegames.draw.actop.overhang import stack_svg
from icegames.locale import tr
from icegames.search.view import View


@lru_cache(maxsize=1024)
def _is_ours(name: str, cells: Cells) -> bool:
    return name in PROFESSIONAL.names and PROFESSIONAL[name].shape == shape_of(cells)


def word_for(piece: Piece | Polycube) -> str:
    """As in the tray: ScrewR4 is "Right screw". Anyone's own shape keeps the name that they gave it."""
    return tr(f"tower.piece_{piece.name}") if _is_ours(piece.name, piece.cells) else piece.name


class EndgameView(View):
    def move_words(self, move: Turn) -> str:
        pose = re.search(r"\(\d+\)(?= •)", move.label)  # It tells apart those that cover the same squares.
        piece = word_for(move.drop.piece) + (f" {pose[0]}" if pose else "")
        stone, *squares = (tr(f"tower.square_{x}_{y}") for x, y, _ in (move.stone.cell, *move.drop.cells))
        return tr("tower.turn_words", piece=piece, squares=" + ".join(dict.fromkeys(squares)), stone=stone)


class TowerView(View):
    def png(self) -> bytes:
        from icegames.draw.actop.tower import tower_png  # It loads matplotlib.

        return tower_png(self.position)


class StackView(View):
    def svg(self) -> str:
        return stack_svg(self.position)
