"""Drawing game trees, beside networkx on the same tree. Each time is the best of three, up to a PNG."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib
import networkx
from matplotlib import pyplot

from benchmarks.report import report, timed
from icegames import plot_tree, search, synapse
from icegames.synapse.pairing import count_pairings

NODES = 500


def best_time(work: Callable[[], Any]) -> float:
    return min(timed(work)[1] for _ in range(3))


def to_png(ax: Any) -> None:
    ax.figure.savefig(io.BytesIO(), format="png", dpi=100)
    pyplot.close(ax.figure)


def with_networkx(tree: search.GameTree, inches: tuple[float, float]) -> Any:
    """The same nodes, labels and figure size. It is handed the solved tree, and its layout is by level."""
    graph = networkx.DiGraph((edge.parent, edge.child) for edge in tree.edges)
    places = networkx.bfs_layout(graph, tree.root)
    ax = pyplot.figure(figsize=inches).add_axes((0, 0, 1, 1))
    labels = {node: str(node.outcome.moves_left) for node in tree.nodes}
    networkx.draw_networkx(graph, places, ax=ax, labels=labels, arrows=False)
    moves = {(edge.parent, edge.child): edge.label for edge in tree.edges}
    networkx.draw_networkx_edge_labels(graph, places, moves, ax=ax, rotate=False)
    return ax


def main() -> None:
    matplotlib.use("Agg")
    position = synapse.Position.start(3, 3)
    tree = search.GameTree(position, max_nodes=NODES)
    inches = tuple(plot_tree(tree).figure.figure.get_size_inches())
    ours = best_time(lambda: to_png(plot_tree(position, max_nodes=NODES)))
    work = f"plot_tree, {len(tree)} nodes of the 3x3 game: solve, count, lay out and draw"
    report(work, f"{ours:.2f} s")
    report("plot_tree, given the solved tree", f"{best_time(lambda: to_png(plot_tree(tree))):.2f} s")
    report(
        "networkx, given the solved tree", f"{best_time(lambda: to_png(with_networkx(tree, inches))):.2f} s"
    )
    huge = best_time(lambda: to_png(plot_tree(synapse.Position.start(), max_nodes=NODES)))
    report(f"plot_tree, up to {NODES} nodes of the 6x5 game, with its search budget spent", f"{huge:.2f} s")
    report("count_pairings(6, 5)", f"{best_time(lambda: count_pairings(6, 5)):.2f} s")


if __name__ == "__main__":
    main()
