import io

import matplotlib
import numpy
import pytest
import sympy
from matplotlib import pyplot
from matplotlib.collections import PathCollection
from matplotlib.transforms import Bbox

from icegames import SettingError, draw, plot_tree, search, synapse
from icegames.draw.tree.marks import power_text
from tests.search.games import DIAGRAM_1, ENDING, RandomGame, Shuttle, Subtraction, TicTacToe

matplotlib.use("Agg")
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def texts(ax, gid=None):
    return [text.get_text() for text in ax.texts if gid in (None, text.get_gid())]


def boxes(ax, *gids):
    """Where things really land, in pixels: texts, and shapes or texts drawn as outlines."""
    found = [text.get_window_extent() for text in ax.texts if text.get_gid() in gids]
    paths = [path for each in ax.collections if each.get_gid() in gids for path in each.get_paths()]
    return found + [Bbox([points.min(0), points.max(0)]) for points in (pixels(ax, path) for path in paths)]


def pixels(ax, path):
    return ax.transData.transform(path.vertices[path.codes != path.CLOSEPOLY])


def overlaps(found):
    x0, y0, x1, y1 = numpy.array([box.extents for box in found]).T
    crossing = (x0[:, None] < x1) & (x0 < x1[:, None]) & (y0[:, None] < y1) & (y0 < y1[:, None])
    return int(crossing.sum()) - len(found)


class Wordy(Subtraction):
    def legal_moves(self):
        return ["$x^$ <b>" + "W" * 9 * take for take in range(min(2, self.left))]

    def play(self, move):
        return Wordy(self.left - 1, (), 3 - self.to_move)


CASES = {
    "example": (DIAGRAM_1, {"played": ENDING, "title": "$x^$"}),
    "sideways": (DIAGRAM_1, {"direction": "right", "language": "fr"}),
    "boards": (DIAGRAM_1, {"boards": True, "depth": 3}),
    "graph": (search.Nim(2, 3), {"merge": True, "boards": True}),
    "folded graph": (search.Nim(3, 3), {"merge": True, "max_nodes": 12, "direction": "right"}),
    "loop": (Shuttle(4), {"merge": True, "boards": True}),
    "text boards": (TicTacToe("X...O...."), {"boards": True}),
    "outlines": (TicTacToe("X...O...X", 2), {"max_nodes": 400, "annotate": lambda p: f"$x^$\n{p}"}),
    "long moves": (Wordy(3), {}),
    "double moves": (RandomGame(7), {"max_nodes": 50}),
    "finished": (DIAGRAM_1.after(ENDING), {}),
}


@pytest.mark.parametrize("case", CASES)
def test_no_label_overlaps_another_or_a_node_or_leaves_the_picture(case):
    position, options = CASES[case]
    ax = plot_tree(position, **options)
    ax.figure.draw_without_rendering()
    outside = boxes(ax, "move", "note", "fold", "key", "title")
    assert overlaps(outside + boxes(ax, "nodes")) == 0
    assert overlaps(outside + boxes(ax, "outcome")) == 0
    assert all(ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max) for box in outside)
    assert any(type(each) is PathCollection for each in ax.collections) == (case == "outlines")


def test_the_example_is_legible_at_notebook_width():
    ax = plot_tree(DIAGRAM_1)
    assert ax.figure.get_figwidth() <= 10.5 and min(text.get_fontsize() for text in ax.texts) >= 9
    assert len(texts(ax, "move")) == 63 and texts(ax, "outcome").count("✗0") == 27


def test_a_given_axes_is_used_and_stays_free_of_overlaps():
    _, (left, right) = pyplot.subplots(1, 2, figsize=(14, 5))
    assert plot_tree(DIAGRAM_1, ax=left) is left and not right.texts
    left.figure.draw_without_rendering()
    assert len(texts(left, "move")) == 63 and overlaps(boxes(left, "move", "nodes", "key")) == 0


def test_a_worksheet_gives_nothing_away():
    ax = plot_tree(DIAGRAM_1, worksheet=True)
    shapes = {each.get_gid(): each for each in ax.collections}
    assert not texts(ax, "outcome") and not shapes["best"].get_paths()
    assert len({tuple(colour) for colour in shapes["nodes"].get_facecolor()}) == 1


def test_the_key_says_what_is_hidden_unknown_or_a_variant():
    assert "under the folds: 61." in " ".join(texts(plot_tree(DIAGRAM_1, depth=1), "key"))
    huge = plot_tree(synapse.Position.start(), budget=0)
    assert set(texts(huge, "outcome")) == {"?"} and "estimated" in " ".join(texts(huge, "key"))
    assert texts(huge, "fold") == ["+224 moves"]
    variant = synapse.SharedStashPosition.start(2, 2)
    assert "Variante" in " ".join(texts(plot_tree(variant, language="fr")))
    assert "Variant: shared stash" in texts(draw.plot_board(variant))
    assert [power_text(n) for n in (7, 81_949, 9_960_000, 84 * 10**400)] == [
        "7",
        "82,000",
        "1.0×10⁷",
        "8.4×10⁴⁰¹",
    ]


def test_boards_and_pairings():
    assert {"Green to play on b3.", "×0", "f", "5"} <= set(texts(draw.plot_board(DIAGRAM_1)))
    ax = next(synapse.pairings(6, 5, mix=(5, 4, 6))).plot()
    assert "4 pairs of length 2" in texts(ax)


def test_charts_keep_names_as_text_and_plot_the_true_values():
    bots = {"$x^$": search.random_bot(), "_perfect": search.perfect_bot()}
    ax = search.tournament(search.Nim(3, 4), bots, 4).plot()
    ax.figure.savefig(io.BytesIO())
    assert [label.get_text() for label in ax.get_yticklabels()] == ["_perfect", "$x^$"]
    p = sympy.Symbol("p")
    ax = draw.plot_win_probability({"$x^$": DIAGRAM_1, "_half": p / 2, "sure": 1, "poly": sympy.Poly(p**2)})
    ax.figure.savefig(io.BytesIO())
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert labels == ["$x^$: 2p − p²", "_half: p/2", "sure: 1", "poly: p²"]
    assert ax.lines[0].get_ydata()[50] == 0.75


@pytest.mark.parametrize(
    "call",
    [
        lambda: plot_tree(DIAGRAM_1, 3),
        lambda: plot_tree(DIAGRAM_1, direction="up"),
        lambda: plot_tree(DIAGRAM_1, max_nodes=0),
        lambda: plot_tree(DIAGRAM_1, start=2),
        lambda: draw.plot_board(search.Nim(1)),
        lambda: draw.plot_pairing(None),
        lambda: draw.plot_win_probability("p**2"),
    ],
)
def test_bad_arguments_leave_no_empty_figure(call):
    with pytest.raises(SettingError):
        call()
    assert not pyplot.get_fignums()
