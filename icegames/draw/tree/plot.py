"""A game tree drawn with matplotlib."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from icegames.draw.plot_sheet import GREY, Label, Sheet, blank_axes, box, room_in, text_size, wrapped
from icegames.draw.shapes import Point, Polygon
from icegames.draw.tree import marks
from icegames.draw.tree.geometry import Fold, Geometry, Planner
from icegames.draw.tree.key import Key
from icegames.draw.tree.pictures import Pictures
from icegames.errors import excerpt, one_of, require_flags
from icegames.locale import format_number, speaking, tr
from icegames.search.budget import BudgetLike
from icegames.search.tree import DEFAULT_BUDGET, GameTree, Hidden, TreeNode

MARGIN = 10
SIDEWAYS, TIGHT, AIRY = 3, 5, 16
"""The gaps between neighbours."""
NARROWEST, NOTEBOOK_WIDTH, LARGEST_SIDE = 450, 780, 12_000
"""In points. A picture wider than a notebook is shrunk there, whereas a tall one scrolls."""
LARGEST_AREA = 15_000_000
SMALL_AXES = 380, 250
"""Below this size the title and the key shrink too."""
TITLE, TITLE_ROW = 12, 17
DIRECTIONS = ("auto", "down", "right")


def plot_tree(
    position: Any,
    ax: Axes | None = None,
    *,
    depth: int | None = None,
    max_nodes: int | None = None,
    merge: bool = False,
    strategy: bool = False,
    played: Iterable[Any] | str | None = None,
    start: int = 0,
    boards: bool = False,
    annotate: Callable[[Any], object] | None = None,
    worksheet: bool = False,
    moves_left: bool = True,
    best_line: bool = True,
    direction: str = "auto",
    key: bool = True,
    title: str = "",
    budget: BudgetLike = DEFAULT_BUDGET,
    language: str | None = None,
) -> Axes:
    """Draw the tree under a position, and return the Axes. Without `ax`, the figure is sized to fit.

    position    or a game, drawn from move `start` on with the line played; or a GameTree, drawn as it is
    depth       the most moves to look ahead
    max_nodes   the rest is folded, and a note says how much. By default, about what a page holds
    merge       one node for each position, however it is reached
    strategy    only the winner's strategy
    played      a line to highlight, as a list of moves or as text
    boards      a small board at each node; in other games, `str(position)`
    annotate    a function of a position, whose answer is written at each node
    worksheet   empty nodes, to fill in on paper
    direction   "down", "right", or "auto", which turns a tree that is too wide
    budget      for the outcomes, which past it are shown as unknown
    """
    direction = one_of("direction", direction, DIRECTIONS)
    require_flags(merge=merge, strategy=strategy, boards=boards, worksheet=worksheet)
    require_flags(moves_left=moves_left, best_line=best_line, key=key)
    room = None if ax is None else room_in(ax)
    with speaking(language):
        tree = position
        if not isinstance(tree, GameTree):
            shape: dict[str, Any] = {
                "depth": depth,
                "max_nodes": max_nodes,
                "merge": merge,
                "strategy": strategy,
            }
            tree = GameTree(position, played=played, start=start, budget=budget, **shape)
        hidden, best_line = tree.hidden, best_line and not worksheet
        pictures, folds = Pictures(tree, bool(boards), annotate), _fold_texts(tree, hidden)
        plan = _plan(partial(Planner, tree, pictures.sizes, folds), direction, room)
        legend = Key(tree, hidden, worksheet, moves_left, best_line) if key else None
        sheet = _frame(ax, room, plan, legend, "" if title is None else excerpt(title, 200))
    _draw_lines(sheet, tree, plan, best_line)
    _draw_nodes(sheet, plan, worksheet, moves_left)
    pictures.draw(sheet, plan.pictures)
    sheet.polygons([marks.fold_polygon(tip, plan.down) for tip in plan.folds.values()], 0.8)
    sheet.labels([Label(at, folds[node], marks.FOLD_TEXT) for node, at in plan.fold_labels.items()], "fold")
    return sheet.ax


def _fold_texts(tree: GameTree, hidden: Hidden | None) -> dict[TreeNode, str]:
    """Each fold's number of nodes, where they were counted: an estimate for each would be mostly noise."""

    def text(node: TreeNode) -> str:
        under = tree.hidden_under(node) if hidden and hidden.exact else None
        if under is None:
            return tr("plots.more_moves", count=node.hidden_moves) if node.edges else ""
        return format_number(under.nodes) if under.nodes < 10**6 else marks.power_text(under.nodes)

    return {node: text(node) for node in tree.nodes if node.folded}


def _plan(planner: Callable[[bool, float], Planner], direction: str, room: Point | None) -> Geometry:
    """Downwards unless sideways is clearly more legible, and airy if there is room to spare."""
    width, height = room or (NOTEBOOK_WIDTH, math.inf)

    def fit(plan: Geometry) -> float:
        return min(1, width / plan.size[0], height / plan.size[1])

    plan = planner(*((False, SIDEWAYS) if direction == "right" else (True, TIGHT))).geometry()
    if direction == "auto" and fit(plan) < 0.85:
        turned = planner(False, SIDEWAYS).geometry()
        plan = turned if 0.85 * fit(turned) > fit(plan) else plan
    if plan.down and plan.size[0] < 0.55 * width:
        return planner(True, AIRY).geometry()
    return plan


def _frame(ax: Axes | None, room: Point | None, plan: Geometry, key: Key | None, title: str) -> Sheet:
    """Draws the title and the key, and gives the sheet on which the tree fits between them."""
    width = (
        room[0]
        if room
        else min(LARGEST_SIDE, max(plan.size[0] + 2 * MARGIN, NARROWEST if key or title else 0))
    )
    width = width if room else _rounded_up(width)
    words = min(1, room[0] / SMALL_AXES[0], room[1] / SMALL_AXES[1]) if room else 1
    margin, inner = MARGIN * words, width / words - 2 * MARGIN
    titles = wrapped(title, TITLE, inner, bold=True) if title else []
    above = margin + (len(titles) * TITLE_ROW + 6 * bool(titles)) * words
    below = margin + (key.height(inner) + 12) * words if key else margin
    tallest = max(1, room[1] - above - below) if room else min(LARGEST_SIDE, LARGEST_AREA / width)
    scale = min(1.4 if room else 1, (width - 2 * margin) / plan.size[0], tallest / plan.size[1])
    height = above + plan.size[1] * scale + below
    height = height if room else _rounded_up(height)
    ax = blank_axes(ax, width, height)
    for row, line in enumerate(titles):
        Sheet(ax, words, (width / 2, margin)).text(
            (0, (row + 0.5) * TITLE_ROW), line, TITLE, bold=True, gid="title"
        )
    if key:
        key.draw(Sheet(ax, words, (margin, height - below + 12 * words)), inner)
    return Sheet(ax, scale, ((width - plan.size[0] * scale) / 2, above))


def _rounded_up(points: float) -> float:
    """To a quarter of an inch: a notebook saves the figure's size as text, and font engines differ."""
    return 18 * math.ceil(points / 18)


def _draw_lines(sheet: Sheet, tree: GameTree, plan: Geometry, best_line: bool) -> None:
    edges = tree.edges
    played, best = (
        [edge for edge in edges if edge.played],
        [edge for edge in edges if edge.best and best_line],
    )
    sheet.lines([line for edge in played for line in plan.lines[edge]], *marks.PLAYED, gid="played")
    sizes = {edge: text_size(edge.label, marks.TEXT) for edge in played}
    patches = [box(*plan.labels[edge], width + 4, height + 3, 4) for edge, (width, height) in sizes.items()]
    sheet.polygons([Polygon(patch, marks.PLAYED.colour) for patch in patches])
    sheet.lines([line for edge in edges for line in plan.lines[edge]], *marks.EDGE, gid="edges")
    sheet.lines([plan.lines[Fold(node)][0] for node in plan.folds], *marks.EDGE, linestyles=":")
    sheet.lines([line for edge in best for line in plan.lines[edge]], *marks.BEST, gid="best")
    sheet.polygons([_arrowhead(*plan.lines[edge][-1][-2:]) for edge in plan.backward])
    sheet.labels([Label(at, edge.label, marks.TEXT, "#1b2733") for edge, at in plan.labels.items()], "move")


def _arrowhead(start: Point, tip: Point) -> Polygon:
    angle = math.atan2(start[1] - tip[1], start[0] - tip[0])
    barbs = [
        (tip[0] + 8 * math.cos(angle + turn), tip[1] + 8 * math.sin(angle + turn)) for turn in (-0.4, 0.4)
    ]
    return Polygon((tip, *barbs), GREY)


def _draw_nodes(sheet: Sheet, plan: Geometry, worksheet: bool, moves_left: bool) -> None:
    looks = {node: marks.BLANK if worksheet else marks.LOOKS[node.outcome.verdict] for node in plan.nodes}
    shapes = [marks.node_polygon(at, node.position.to_move, looks[node]) for node, at in plan.nodes.items()]
    sheet.polygons(shapes, gid="nodes")
    if not worksheet:
        texts = {node: marks.node_text(node.outcome, moves_left) for node in plan.nodes}
        sheet.labels([Label(at, *texts[node], looks[node].ink) for node, at in plan.nodes.items()], "outcome")
