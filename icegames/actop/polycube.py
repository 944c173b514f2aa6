"""Shapes made of cubes, and their rotations. A shape may be turned, never mirrored."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product
from typing import Any

from icegames.errors import SettingError, excerpt, listed, whole_number
from icegames.search.budget import BudgetLike, Meter

Cell = tuple[int, int, int]
"""(x, y, z), from 0, with z up."""
Cells = tuple[Cell, ...]

MAX_ENUMERATED_SIZE = 10

# A signed permutation of the axes is a rotation when its determinant is 1; the others are reflections.
ROTATIONS = [
    (axes, signs)
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
    if signs[0] * signs[1] * signs[2] == (1 if (axes[1] - axes[0]) % 3 == 1 else -1)
]


def read_cell(value: Any) -> Cell:
    try:
        x, y, z = value
        return operator.index(x), operator.index(y), operator.index(z)
    except (TypeError, ValueError):
        raise SettingError("actop.bad_cell", value=excerpt(repr(value))) from None


def read_cells(cells: Any, name: str = "cells") -> Cells:
    return tuple(map(read_cell, listed(cells, name)))


def checked_piece_name(name: object) -> str:
    if not isinstance(name, str):
        raise SettingError("actop.bad_piece_name", value=excerpt(repr(name)))
    return name


def neighbours(cell: Cell) -> Cells:
    x, y, z = cell
    return (x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z), (x, y, z + 1), (x, y, z - 1)


def check_joined(cells: Cells) -> None:
    """Raise unless the cells are different, and joined face to face into one piece."""
    if not cells:
        raise SettingError("actop.no_cubes")
    unseen = set(cells)
    if len(unseen) < len(cells):
        raise SettingError("actop.cube_twice", cells=excerpt(list(cells)))
    frontier = [unseen.pop()]
    while frontier:
        touching = unseen.intersection(neighbours(frontier.pop()))
        unseen -= touching
        frontier += touching
    if unseen:
        raise SettingError("actop.not_joined", cells=excerpt(list(cells)))


def normalised(cells: Iterable[Cell]) -> Cells:
    """The cells in order, slid against the three planes through the origin."""
    ordered = sorted(cells)
    left, front, bottom = map(min, zip(*ordered, strict=True))
    return tuple((x - left, y - front, z - bottom) for x, y, z in ordered)


@lru_cache(maxsize=4096)
def rotations_of(cells: Cells) -> tuple[Cells, ...]:
    """The distinct poses of a shape, each normalised, in a fixed order."""
    poses = {
        normalised((p * cell[i], q * cell[j], r * cell[k]) for cell in cells)
        for (i, j, k), (p, q, r) in ROTATIONS
    }
    return tuple(sorted(poses))


def shape_of(cells: Iterable[Cell]) -> Cells:
    """One pose that stands for the shape: equal for two pieces if one can be turned into the other."""
    return rotations_of(normalised(cells))[0]


@dataclass(frozen=True, init=False, repr=False)
class Polycube:
    """A named shape, apart from any place in a tower.

    >>> corner = actop.Polycube("Corner", [(0, 0, 0), (1, 0, 0), (0, 1, 0)])
    >>> corner.size, len(corner.rotations), corner.is_chiral
    (3, 12, False)
    """

    name: str
    cells: Cells

    def __init__(self, name: str, cells: Iterable[Iterable[int]]) -> None:
        name, read = checked_piece_name(name), read_cells(cells)
        check_joined(read)
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "cells", normalised(read))

    def __repr__(self) -> str:
        return f"Polycube({self.name!r}, {list(self.cells)})"

    @property
    def size(self) -> int:
        return len(self.cells)

    @property
    def rotations(self) -> tuple[Cells, ...]:
        """Its distinct poses: 24, divided by the number of turns that leave it looking the same."""
        return rotations_of(self.cells)

    @property
    def shape(self) -> Cells:
        """Equal for twins, whatever their names and poses."""
        return self.rotations[0]

    def mirrored(self) -> "Polycube":
        return Polycube(self.name + "'", [(-x, y, z) for x, y, z in self.cells])

    @property
    def is_chiral(self) -> bool:
        """Whether no turn makes it into its mirror image."""
        return self.mirrored().shape != self.shape

    def _repr_png_(self) -> bytes:
        from icegames.actop.tower import Piece, Tower

        return Tower((Piece(self.name, self.cells),))._repr_png_()


def polycubes(size: int, budget: BudgetLike = None) -> list[Polycube]:
    """Every shape of `size` cubes, mirror images apart, named "C4-1", "C4-2" and so on.

    `size` is at most 10, whose 346,543 shapes take some seconds. Each cube more makes seven times as many.

    >>> [len(actop.polycubes(size)) for size in range(1, 6)]
    [1, 1, 2, 8, 29]
    """
    from icegames.actop.growing import all_shapes  # Late, since it loads numpy.

    size = whole_number("size", size, 1, MAX_ENUMERATED_SIZE)
    shapes = all_shapes(size, Meter.of(budget))
    return [_trusted(f"C{size}-{number}", shape) for number, shape in enumerate(shapes, 1)]


def _trusted(name: str, cells: Cells) -> Polycube:
    """For cells that are already joined and normalised."""
    piece = object.__new__(Polycube)
    vars(piece).update(name=name, cells=cells)
    return piece
