import pytest

from icegames import actop
from icegames.actop.chimney import poses_on_ring
from icegames.actop.polycube import rotations_of, shape_of
from tests.course.support import exercises, module, rebuke

lesson09 = module(9)
ANSWERS = {"tumble": "3", "square": "3", "impossible": "9", "growth": "170", "box": "8"}


@pytest.mark.parametrize(("name", "answer"), ANSWERS.items())
def test_the_known_answers(name, answer):
    assert exercises(9)[name].model_answer() == answer


def test_sympy_s_group_gives_the_library_s_poses_and_obeys_the_law():
    assert len(lesson09.rotations) == 24
    for piece in actop.STANDARD:
        poses = {lesson09.turned(piece.cells, rotation) for rotation in lesson09.rotations}
        assert poses == set(piece.rotations)
        assert len(poses) * lesson09.symmetries(piece.cells) == 24
    assert len(actop.STANDARD["Tripod4"].rotations) == 8


def test_each_believable_count_of_poses_has_its_piece():
    block = [(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)]
    cross = [(1, 1, 0), (0, 1, 0), (2, 1, 0), (1, 0, 0), (1, 2, 0), (1, 1, 1)]
    assert [len(rotations_of(tuple(cells))) for cells in (block, block[1:-1], cross)] == [1, 4, 6]


def test_the_counts_of_shapes_and_the_challenge():
    assert [lesson09.shape_count(size) for size in range(1, 7)] == [1, 1, 2, 8, 29, 166]
    fives = actop.polycubes(5)
    assert len({min(piece.shape, piece.mirrored().shape) for piece in fives}) == 23
    assert sum(lesson09.is_chiral(piece.cells) for piece in fives) == 12
    assert all(poses_on_ring(piece.cells) for size in range(1, 6) for piece in actop.polycubes(size))
    assert sum(not poses_on_ring(piece.cells) for piece in actop.polycubes(6)) == 32


def test_any_mirror_will_do():
    for mirror in (lambda x, y, z: (y, x, z), lambda x, y, z: (-x, -y, -z)):

        def is_chiral(cells, mirror=mirror):
            return shape_of(mirror(*cell) for cell in cells) != shape_of(cells)

        assert exercises(9)["chiral"].check(is_chiral).right


def test_typical_wrong_answers():
    def unslid(cells):
        return sum(lesson09.turned(cells, turn) == tuple(sorted(cells)) for turn in lesson09.rotations)

    assert "(2, 1, 0)" in rebuke(9, "symmetries", unslid)
    assert "pancake" in rebuke(9, "square", "6")
    assert "s = 2" in rebuke(9, "law", "24s")
    assert "two signs" in rebuke(9, "chiral", lambda cells: False)
