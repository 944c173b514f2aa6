"""ACTOP, for code that serves any game. A position's picture is its tower's."""

from icegames.draw.actop.overhang import stack_svg
from icegames.search.view import View


class TowerView(View):
    def png(self) -> bytes:
        from icegames.draw.actop.tower import tower_png  # It loads matplotlib.

        return tower_png(self.position)


class StackView(View):
    def svg(self) -> str:
        return stack_svg(self.position)
