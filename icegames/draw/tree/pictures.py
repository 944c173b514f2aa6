"""What a tree shows beside a node: a small board, or the position's own text, and the caller's note."""

from collections.abc import Callable, Mapping
from typing import Any

from icegames.draw.plot_sheet import MONO, Label, Sheet, text_size
from icegames.draw.shapes import Point, Polygon, Thumbnail, placed
from icegames.errors import excerpt
from icegames.search.protocol import require_function
from icegames.search.tree import GameTree, TreeNode
from icegames.search.view import view_of

TEXT = 8.5
MOST_LINES, MOST_COLUMNS = 12, 40


class Pictures:
    def __init__(self, tree: GameTree, boards: bool, annotate: Callable[[Any], object] | None) -> None:
        if annotate is not None:
            require_function("annotate", annotate)
        self.thumbnails = {
            node: view_of(node.position).thumbnail() if boards else None for node in tree.nodes
        }
        as_text = boards and self.thumbnails[tree.root] is None
        makers = [make for make in (_own_text if as_text else None, annotate) if make is not None]
        self.alignment = "left" if as_text else "center"
        self.texts = {node: _clipped([make(node.position) for make in makers]) for node in tree.nodes}
        self.sizes = {
            node: self._size(node) for node in tree.nodes if self.texts[node] or self.thumbnails[node]
        }

    def _size(self, node: TreeNode) -> tuple[float, float]:
        width, height = text_size(self.texts[node], TEXT, MONO) if self.texts[node] else (-3, -2)
        board = self.thumbnails[node] or Thumbnail(0, 0, (), 1)
        return max(width + 3, board.width), height + 2 + board.height

    def draw(self, sheet: Sheet, centres: Mapping[TreeNode, Point]) -> None:
        polygons: list[Polygon] = []
        notes = []
        for node, (x, y) in centres.items():
            if board := self.thumbnails[node]:
                corner = x - board.width / 2, y - self.sizes[node][1] / 2
                polygons += placed(board.polygons, corner, board.scale)
                y += board.height / 2
            notes.append(Label((x, y), self.texts[node], TEXT))
        sheet.labels(notes, "note", MONO, self.alignment)
        sheet.polygons(polygons, 0.4)


def _own_text(position: Any) -> object:
    """A class with no text of its own would show an address; its key says more."""
    return position if type(position).__str__ is not object.__str__ else position.key


def _clipped(values: list[object]) -> str:
    lines = [line for value in values if value is not None for line in str(value).splitlines()]
    return "\n".join(excerpt(line, MOST_COLUMNS) for line in lines[:MOST_LINES])
