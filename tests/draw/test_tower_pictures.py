import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread

from icegames import SettingError, actop
from icegames.draw.actop.colours import STONE, stains
from icegames.draw.actop.solid import Painter, shaded
from icegames.draw.actop.tower import plot_pieces, plot_tower, tower_png
from icegames.locale import speaking
from tests.actop.known import complete_game


@pytest.fixture
def ax():
    return FigureCanvasAgg(Figure(figsize=(4, 4))).figure.add_subplot()


def colour_at(ax, point):
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    x, y = ax.transData.transform(point)
    return pixels[len(pixels) - round(y), round(x), :3] / 255


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def texts(ax):
    return [text.get_text() for text in ax.texts]


def blocks(*lefts):
    return actop.Tower.from_cells(
        [[(x, 0, z) for x in range(left, left + 6)] for z, left in enumerate(lefts)]
    )


@pytest.mark.parametrize(("azimuth", "y", "nearer"), [(10, 0, 0), (190, 3, 1)])
def test_the_nearer_piece_hides_the_other(ax, azimuth, y, nearer):
    walls = [[(x, row, z) for x in range(3) for z in range(3)] for row in (0, 2)]
    plot_tower(actop.Tower.from_cells(walls), ax, azimuth=azimuth)
    expected = shaded(stains(["X9", "X9"])[nearer], 0.88)
    assert colour_at(ax, Painter(azimuth).flat((1.5, y, 2.5))) == pytest.approx(expected, abs=0.01)


def test_a_plan_has_every_storey_with_the_back_at_the_top(ax):
    tower = actop.Tower.from_cells([[(0, 1, 0), (0, 2, 0)]], stones=[(0, 2, 1)])
    with speaking("fr"):
        plot_tower(tower, ax, storeys=True)
    assert texts(ax) == ["Étage 1", "I2", "Étage 2"]
    assert colour_at(ax, (0.5, 1.5)) == pytest.approx(to_rgb(stains(["I2"])[0]), abs=0.01)
    assert colour_at(ax, (4.2, 2.5)) == pytest.approx(to_rgb(STONE), abs=0.01)
    assert colour_at(ax, (4.2, 1.5)).min() > max(to_rgb(STONE))


def test_overlays_mark_the_true_centre_and_the_forces(ax):
    plot_tower(blocks(0, 2), ax, centres=True, faces=True, forces=True)
    assert legend(ax) == ["Resting faces", "Forces", "Centres of mass", "Of the whole tower"]
    assert len(ax.patches) == 6 + 4
    assert ax.lines[-1].get_xydata()[0] == pytest.approx(Painter().flat((4, 0.5, 1)))


def test_a_falling_overhang_shows_its_hinge_instead(ax):
    assert legend(plot_tower(blocks(0, 4), ax, forces=True)) == ["What falls", "The edge it tips over"]
    assert ax.lines[-1].get_xydata().mean(axis=0) == pytest.approx(Painter().flat((6, 0.5, 1)))


def test_a_gallery_labels_pieces_or_poses(ax):
    assert texts(plot_pieces(actop.STANDARD, ax)) == list(actop.STANDARD.names)
    ax.clear()
    assert texts(plot_pieces(actop.STANDARD["I3"], ax)) == ["1", "2", "3"]


def test_names_stay_text(ax):
    tower = actop.Tower((actop.Piece("$x^$", ((0, 0, 0),)),))
    plot_tower(tower, ax, labels=True, title="$y^$")
    plot_tower(tower, ax, storeys=True)
    plot_pieces(tower.pieces, ax)
    ax.figure.canvas.draw()
    assert texts(ax).count("$x^$") == 3


def test_different_shapes_have_different_colours():
    names = list(dict.fromkeys(actop.PROFESSIONAL.names))
    assert len(set(stains([*names, "Mine", "Yours"]))) == len(names) + 2


def test_the_display_picture_is_small_and_always_the_same():
    for tower in (actop.Tower(), complete_game("professional").tower, blocks(*range(30))):
        png = tower_png(tower)
        assert png == tower_png(tower) and len(png) < 60_000
        assert imread(io.BytesIO(png))[..., 3].mean() > 0.1


def test_bad_arguments_are_refused(ax):
    for attempt in (
        lambda: plot_tower([[(0, 0, 0)]], ax),
        lambda: plot_tower(actop.Tower(), ax, storeys=True, forces=True),
        lambda: plot_pieces(actop.STANDARD, ax, labels=["one"]),
        lambda: plot_pieces(actop.STANDARD, ax, columns=0),
    ):
        with pytest.raises(SettingError):
            attempt()
