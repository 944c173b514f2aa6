"""Where the nodes of a tree or a graph go. Plain numbers, for matplotlib and for the browser alike."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

from icegames.search.tree import GameTree, TreeEdge, TreeNode

N = TypeVar("N", bound=Hashable)
Point = tuple[float, float]
Contour = list[tuple[float, float]]
"""A subtree's left and right ends on each of its levels, from its root's centre."""

BEND_WIDTH = 0.4
SWEEPS = 8


@dataclass
class Layout:
    """`x` runs from 0 to `width`, in the unit of the nodes' widths. `level` is 0 at the root."""

    x: dict[TreeNode, float]
    level: dict[TreeNode, int]
    width: float
    levels: int
    bends: dict[TreeEdge, list[Point]] = field(default_factory=dict)
    """In a graph, the (x, level) points of an edge on the levels that it skips."""

    def route(self, edge: TreeEdge) -> list[Point]:
        start, end = ((self.x[node], self.level[node]) for node in (edge.parent, edge.child))
        return [start, *self.bends.get(edge, ()), end]


def tidy_layout(tree: GameTree, width: Callable[[TreeNode], float] = lambda node: 1.0) -> Layout:
    """No two nodes of a level overlap, each being `width(node)` wide."""
    if len(tree.edges) >= len(tree.nodes):
        return _graph_layout(tree, width)
    x = tidy_positions(tree.root, lambda node: node.children, width)
    level = {tree.root: 0}
    for edge in tree.edges:
        level[edge.child] = level[edge.parent] + 1
    return Layout(x, level, max(x[node] + width(node) / 2 for node in x), max(level.values()) + 1)


def tidy_positions(
    root: N, children: Callable[[N], Sequence[N]], width: Callable[[N], float] = lambda node: 1.0
) -> dict[N, float]:
    """The x of each node of any tree: subtrees as close as their outlines allow, and parents centred."""
    order = [root]
    for node in order:
        order += children(node)
    contours: dict[N, Contour] = {}
    offset = {root: 0.0}
    for node in reversed(order):
        below = [contours.pop(child) for child in children(node)]
        # Packing from each side and averaging spreads small subtrees evenly between large ones.
        from_right = _packed([[(-right, -left) for left, right in each] for each in reversed(below)])
        shifts = [(a - b) / 2 for a, b in zip(_packed(below), reversed(from_right), strict=True)]
        outline: Contour = []
        for child, contour, shift in zip(children(node), below, shifts, strict=True):
            offset[child] = shift - (shifts[0] + shifts[-1]) / 2
            _add(outline, contour, offset[child])
        contours[node] = [(-width(node) / 2, width(node) / 2), *outline]
    x = {root: -min(left for left, _ in contours[root])}
    for node in order:
        x.update({child: x[node] + offset[child] for child in children(node)})
    return x


def _packed(contours: list[Contour]) -> list[float]:
    outline: Contour = []
    shifts = []
    for contour in contours:
        shifts.append(max((a[1] - b[0] for a, b in zip(outline, contour, strict=False)), default=0.0))
        _add(outline, contour, shifts[-1])
    return shifts


def _add(outline: Contour, contour: Contour, shift: float) -> None:
    """Extend an outline with a subtree on its right."""
    for level, (left, right) in enumerate(contour):
        if level < len(outline):
            outline[level] = outline[level][0], right + shift
        else:
            outline.append((left + shift, right + shift))


def _levels(tree: GameTree) -> dict[TreeNode, int]:
    """Each node below all its parents, except by an edge that closes a loop."""
    finished, seen, stack = [], {tree.root}, [(tree.root, iter(tree.root.children))]
    while stack:
        if (child := next((each for each in stack[-1][1] if each not in seen), None)) is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(child)
            stack.append((child, iter(child.children)))
    place = {node: index for index, node in enumerate(reversed(finished))}
    level = dict.fromkeys(tree.nodes, 0)
    for node in place:
        for child in node.children:
            if place[child] > place[node]:
                level[child] = max(level[child], level[node] + 1)
    return level


def _graph_layout(tree: GameTree, width: Callable[[TreeNode], float]) -> Layout:
    """Layers, each ordered and placed by the mean of its neighbours. A long edge has a point on each."""
    level = _levels(tree)
    rows: list[list[Any]] = [[] for _ in range(max(level.values()) + 1)]
    widths: dict[Any, float] = {node: width(node) for node in tree.nodes}
    for node in tree.nodes:
        rows[level[node]].append(node)
    bends = {}
    links: list[tuple[Any, Any]] = []
    for edge in tree.edges:
        top, bottom = level[edge.parent], level[edge.child]
        bends[edge] = [(edge, row) for row in range(top, bottom, 1 if top < bottom else -1)[1:]]
        for bend in bends[edge]:
            rows[bend[1]].append(bend)
            widths[bend] = BEND_WIDTH * min(widths[edge.parent], widths[edge.child])
        chain = [edge.parent, *bends[edge], edge.child][:: 1 if top < bottom else -1]
        links += pairwise(chain) if top != bottom else []
    above: dict[Any, list[Any]] = {item: [] for item in widths}
    below: dict[Any, list[Any]] = {item: [] for item in widths}
    for upper, lower in links:
        above[lower].append(upper)
        below[upper].append(lower)
    x: dict[Any, float] = {}
    for row in rows:
        x.update(_spread(row, dict.fromkeys(row, 0.0), widths))
    both = {item: above[item] + below[item] for item in widths}
    for sweep, near in enumerate([above, below] * SWEEPS + [above, both, both]):
        for row in rows[:: -1 if sweep % 2 else 1]:
            wish = {
                item: sum(x[n] for n in near[item]) / len(near[item]) if near[item] else x[item]
                for item in row
            }
            row.sort(key=wish.__getitem__)
            x.update(_spread(row, wish, widths))
    left = min(x[item] - widths[item] / 2 for item in x)
    return Layout(
        {node: x[node] - left for node in tree.nodes},
        level,
        max(x[item] + widths[item] / 2 for item in x) - left,
        len(rows),
        {edge: [(x[bend] - left, bend[1]) for bend in points] for edge, points in bends.items() if points},
    )


def _spread(row: list[Any], wish: dict[Any, float], widths: dict[Any, float]) -> dict[Any, float]:
    """The nearest places to the wishes that keep order and widths: neighbours that clash move as one."""
    packed, end = [], 0.0
    for item in row:
        packed.append(end + widths[item] / 2)
        end += widths[item]
    blocks: list[tuple[float, int]] = []
    for item, place in zip(row, packed, strict=True):
        total, count = wish[item] - place, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            more, size = blocks.pop()
            total, count = total + more, count + size
        blocks.append((total, count))
    shifts = [total / count for total, count in blocks for _ in range(count)]
    return {item: place + shift for item, place, shift in zip(row, packed, shifts, strict=True)}
