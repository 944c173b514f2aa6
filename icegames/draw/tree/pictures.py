"""What a tree shows beside a node: a small board, or the position's own text, and the caller's note."""

from collections.abc import Callable, Mapping
from typing import Any

from icegames.draw.plot_sheet import MONO, Label, Sheet, text_size
from icegames.draw.shapes import Point, Polygon
from icegames.draw.synapse.board_plot import board_polygons, placed
from icegames.draw.synapse.pyramid import SQUARE
from icegames.errors import excerpt
from icegames.search.protocol import require_function
from icegames.search.tree import GameTree, TreeNode
from icegames.synapse.position import Position

TEXT = 8.5
MOST_LINES, MOST_COLUMNS = 12, 40


class Pictures:
    def __init__(self, tree: GameTree, boards: bool, annotate: Callable[[Any], object] | None) -> None:
        if annotate is not None:
            require_function("annotate", annotate)
        root = tree.root.position
        self.board: tuple[float, float] = (0, 0)
        if boards and isinstance(root, Position):
            self.square = 12 if max(root.width, root.height) <= 4 else 10
            self.board = root.width * self.square, root.height * self.square
        makers = [_own_text] * (boards and not isinstance(root, Position)) + [annotate] * (
            annotate is not None
        )
        self.alignment = "left" if _own_text in makers else "center"
        self.texts = {node: _clipped([make(node.position) for make in makers if make]) for node in tree.nodes}
        self.sizes = {node: self._size(text) for node, text in self.texts.items() if text or self.board[0]}

    def _size(self, text: str) -> tuple[float, float]:
        width, height = text_size(text, TEXT, MONO) if text else (-3, -2)
        return max(width + 3, self.board[0]), height + 2 + self.board[1]

    def draw(self, sheet: Sheet, centres: Mapping[TreeNode, Point]) -> None:
        polygons: list[Polygon] = []
        for node, (x, y) in centres.items():
            top = y - self.sizes[node][1] / 2
            if isinstance(node.position, Position) and self.board[0]:
                corner = x - self.board[0] / 2, top
                polygons += placed(board_polygons(node.position, small=True), corner, self.square / SQUARE)
        notes = [
            Label((x, y + self.board[1] / 2), self.texts[node], TEXT) for node, (x, y) in centres.items()
        ]
        sheet.labels(notes, "note", MONO, self.alignment)
        sheet.polygons(polygons, 0.4)


def _own_text(position: Any) -> object:
    """A class with no text of its own would show an address; its key says more."""
    return position if type(position).__str__ is not object.__str__ else position.key


def _clipped(values: list[object]) -> str:
    lines = [line for value in values if value is not None for line in str(value).splitlines()]
    return "\n".join(excerpt(line, MOST_COLUMNS) for line in lines[:MOST_LINES])
