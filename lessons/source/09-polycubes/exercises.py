"""Lesson 9: polycubes, their poses and their symmetries. The helpers bear the notebook's names."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from sympy.combinatorics import Permutation, PermutationGroup

from icegames.actop import STANDARD, Polycube, polycubes
from icegames.course import Choice, Formula, Function, Number, Prediction

Cell = tuple[int, int, int]
Cells = tuple[Cell, ...]

DIRECTIONS = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (-1, 0, 0), (0, -1, 0), (0, 0, -1)]
SPIN, ROLL = Permutation(0, 1, 3, 4, size=6), Permutation(1, 2, 4, 5, size=6)
rotations = list(PermutationGroup(SPIN, ROLL).generate())

_SQUARE = STANDARD["O4"]
_GUESSES = (40, 170, 1000, 5000)
_CLAIMS = (1, 4, 6, 9)


def pose(cells: Iterable[Cell]) -> Cells:
    return Polycube("", cells).cells


def shape(cells: Iterable[Cell]) -> Cells:
    return Polycube("", cells).shape


def turned(cells: Sequence[Cell], rotation: Permutation) -> Cells:
    images = (DIRECTIONS[rotation(axis)] for axis in range(3))
    rows = list(zip(*images, strict=True))
    moved = ([x * a + y * b + z * c for a, b, c in rows] for x, y, z in cells)
    return pose((x, y, z) for x, y, z in moved)


def symmetries(cells: list | tuple) -> int:
    return sum(turned(cells, rotation) == pose(cells) for rotation in rotations)


def is_chiral(cells: list | tuple) -> bool:
    mirrored = [(-x, y, z) for x, y, z in cells]
    return shape(mirrored) != shape(cells)


def pieces() -> list[list[Cell]]:
    """The standard set, then the same away from the corner and out of order."""
    cornered = [list(piece.cells) for piece in STANDARD]
    return cornered + [[(x + 2, y + 1, z) for x, y, z in reversed(cells)] for cells in cornered]


@cache
def shape_count(size: int) -> int:
    return len(polycubes(size))


def poses_with(symmetry_count: int) -> int:
    return next(len(piece.rotations) for piece in STANDARD if symmetries(piece.cells) == symmetry_count)


def fours_in_the_box() -> int:
    sizes = (2, 3, 4, 5)
    (fours,) = (
        counts[sizes.index(4)]
        for counts in product(*(range(shape_count(size) + 1) for size in sizes))
        if sum(counts) == len(STANDARD)
        and sum(count * size for count, size in zip(counts, sizes, strict=True)) == STANDARD.cubes
    )
    return fours


EXERCISES = [
    Prediction("tumble", (2, 3, 4, 8), lambda: (SPIN * ROLL).order()),
    Number(
        "square",
        lambda: len(_SQUARE.rotations),
        {
            "every_rotation": lambda: len(rotations),
            "both_sides": lambda: len(DIRECTIONS),
            "flat": lambda: 1,
            "one_wall": lambda: 2,
        },
    ),
    Function(
        "symmetries",
        symmetries,
        pieces,
        {
            "not_slid": lambda cells: sum(turned(cells, rotation) == cells for rotation in rotations),
            "counts_poses": lambda cells: len(Polycube("", cells).rotations),
            "no_identity": lambda cells: symmetries(cells) - 1,
        },
        values={
            "tripod": lambda: symmetries(STANDARD["Tripod4"].cells),
            "square": lambda: symmetries(_SQUARE.cells),
        },
    ),
    Formula("law", ["s"], poses_with, [(1,), (2,), (3,), (8,)], "24/s", {"subtracts": "25 - s"}),
    Choice("impossible", _CLAIMS, lambda: next(count for count in _CLAIMS if len(rotations) % count)),
    Prediction(
        "growth",
        _GUESSES,
        lambda: min(_GUESSES, key=lambda guess: abs(guess - shape_count(6))),
        values={"five": lambda: shape_count(5), "six": lambda: shape_count(6)},
    ),
    Function(
        "chiral",
        is_chiral,
        pieces,
        {
            "not_turned": lambda cells: pose((-x, y, z) for x, y, z in cells) != pose(cells),
            "half_turn": lambda cells: shape((-x, -y, z) for x, y, z in cells) != shape(cells),
            "backwards": lambda cells: not is_chiral(cells),
        },
        values={"chiral": lambda: sum(piece.is_chiral for piece in polycubes(4))},
    ),
    Number("box", fours_in_the_box, {"nine": lambda: 9, "no_mirror": lambda: shape_count(4) - 1}),
]
