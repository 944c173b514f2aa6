import pytest

from icegames import OutOfBudget, SettingError, actop
from icegames.actop.chimney import poses_on_ring
from icegames.actop.polycube import neighbours, shape_of
from tests.actop.known import DATA, SETS, set_of


def test_shapes_are_counted_with_mirror_images_apart():
    assert [len(actop.polycubes(size)) for size in range(1, 9)] == [1, 1, 2, 8, 29, 166, 1023, 6922]


@pytest.mark.parametrize("size", range(2, 7))
def test_shapes_are_those_that_plain_growth_gives_in_the_same_order(size):
    smaller = [piece.cells for piece in actop.polycubes(size - 1)]
    grown = {
        shape_of({*cells, near})
        for cells in smaller
        for cell in cells
        for near in neighbours(cell)
        if near not in cells
    }
    assert actop.polycubes(size) == [
        actop.Polycube(f"C{size}-{n}", c) for n, c in enumerate(sorted(grown), 1)
    ]


def test_only_32_hexacubes_miss_the_chimney():
    misfits = [sum(not poses_on_ring(p.cells) for p in actop.polycubes(size)) for size in range(2, 7)]
    assert misfits == [0, 0, 0, 0, 32]


def test_enumeration_keeps_to_its_budget():
    with pytest.raises(OutOfBudget):
        actop.polycubes(10, budget=20)


@pytest.mark.parametrize(("name", "cubes"), [("standard", 45), ("professional", 99)])
def test_sets_match_the_known_ones(name, cubes):
    assert list(SETS[name]) == [actop.Polycube(piece, DATA["shapes"][piece]) for piece in DATA[name]]
    assert SETS[name].cubes == cubes


def test_the_standard_set_holds_every_small_shape():
    small = {piece.shape for size in (2, 3, 4) for piece in actop.polycubes(size)}
    assert {piece.shape for piece in actop.STANDARD if piece.size < 5} == small


def test_poses():
    assert [len(piece.rotations) for piece in actop.STANDARD] == [3, 3, 12, 3, 3, 24, 12, 12, 8, 12, 12, 24]
    assert [piece.name for piece in actop.STANDARD if piece.is_chiral] == ["ScrewR4", "ScrewL4"]


def test_player_counts():
    assert actop.player_counts(actop.STANDARD) == (1, 2, 3, 4)
    assert actop.player_counts(actop.PROFESSIONAL) == (1, 2, 3, 4, 6, 8)
    assert actop.player_counts(set_of("I2 I3 V3")) == (1, 3)


def test_sets_and_towers_are_values():
    assert {set_of("I2 V3"), set_of("i2 v3")} == {actop.PieceSet(set_of("I2 V3"), "mine")}
    one, other = (
        actop.Tower.from_cells([cells]) for cells in ([[0, 0, 1], [0, 0, 0]], [(0, 0, 0), (0, 0, 1)])
    )
    assert {one} == {other}
    assert repr(one) == "<Tower: 1 piece, 0 stones, height 2>"
    assert one.pieces[0].name == "I2"


@pytest.mark.parametrize(
    ("pieces", "stones", "cause"),
    [
        ([[]], [], "at least one cube"),
        ([[(0, 0)]], [], "three whole numbers"),
        ([[(0, 0, 0.5)]], [], "three whole numbers"),
        ([[(0, 0, 0), (0, 0, 0)]], [], "same cube twice"),
        ([[(0, 0, 0), (1, 1, 0)]], [], "face to face"),
        ([[(0, 0, -1)]], [], "under the table"),
        ([[(0, 0, 0)], [(0, 0, 0)]], [], "same place"),
        ([[(0, 0, 0)]], [(0, 0, 0)], "same place"),
        ([[(0, 0, 0)]], [(0, 0, 2)], "no cube under it"),
        (None, [], "pieces must be a list"),
    ],
)
def test_impossible_towers_are_refused(pieces, stones, cause):
    with pytest.raises(SettingError, match=cause):
        actop.Tower.from_cells(pieces, stones)


@pytest.mark.parametrize("name", ["", "two words", "<b>", "$x^$", "=1+1", "4", "Pierre", "Nom", "x" * 21])
def test_a_name_that_a_record_could_not_give_back_is_refused(name):
    with pytest.raises(SettingError):
        actop.PieceSet([actop.Polycube(name, [(0, 0, 0)])])


def test_different_shapes_cannot_share_a_name():
    with pytest.raises(SettingError, match="Two different pieces"):
        actop.PieceSet([actop.STANDARD["I2"], actop.Polycube("i2", [(0, 0, 0)])])
