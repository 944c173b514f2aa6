"""Where pieces touch, and where their weight is."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from icegames.actop.polycube import Cell
from icegames.actop.tower import Tower, checked_tower
from icegames.errors import SettingError, listed, whole_number

Point = tuple[Fraction, Fraction, Fraction]
Flat = tuple[int, int]

UNIT = 1000
"""Lengths are counted in thousandths of an edge, so that a face moved in by one is still whole numbers."""
STONE_EDGE = Fraction(4, 7)
STONE_WEIGHT = STONE_EDGE**3
CUBE, STONE = STONE_WEIGHT.denominator, STONE_WEIGHT.numerator
FINE = 14
"""Centres of cubes and of stones lie on fourteenths of an edge."""


class Face(NamedTuple):
    """The unit square under `cell`, where piece `upper` rests on piece `lower` (None for the table)."""

    lower: int | None
    upper: int
    cell: Cell


class Patch(NamedTuple):
    """All that two pieces share in one plane. `by` can push `on` along the axis, at any of the corners."""

    by: int | None
    on: int
    axis: int
    corners: tuple[Cell, ...]


class Mass(NamedTuple):
    """A weight in 1/CUBE of a cube, and that weight times each coordinate of its centre, in 1/FINE."""

    weight: int
    x: int
    y: int
    z: int

    @property
    def centre(self) -> Point:
        whole = self.weight * FINE
        return Fraction(self.x, whole), Fraction(self.y, whole), Fraction(self.z, whole)


def total_mass(masses: Iterable[Mass]) -> Mass:
    return Mass(*map(sum, zip(*masses, strict=True)))


def masses_of(tower: Tower) -> list[Mass]:
    """Each piece with the stones on it. A stone cannot tip or slide before its whole tower does."""
    masses = []
    for piece in tower.pieces:
        x, y, z = (CUBE * (FINE * sum(along) + 7 * len(along)) for along in zip(*piece.cells, strict=True))
        masses.append(Mass(CUBE * piece.size, x, y, z))
    for x, y, z in tower.stones:
        under = tower.bearer((x, y, z))
        stone = Mass(STONE, STONE * (FINE * x + 7), STONE * (FINE * y + 7), STONE * (FINE * z + 4))
        masses[under] = total_mass([masses[under], stone])
    return masses


def centre_of_mass(tower: Tower, pieces: Iterable[int] | None = None) -> Point:
    """The exact centre of mass of some pieces, by index, with the stones on them; by default of all."""
    masses = masses_of(checked_tower(tower))
    if pieces is not None:
        indices = (whole_number("pieces", index, 0, len(masses) - 1) for index in listed(pieces, "pieces"))
        masses = [masses[index] for index in indices]
    if not masses:
        raise SettingError("stability.no_mass")
    return total_mass(masses).centre


def resting_faces(tower: Tower) -> list[Face]:
    """Every unit square on which a piece rests."""
    owners = checked_tower(tower).owners
    return [
        Face(lower, upper, (x, y, z))
        for (x, y, z), upper in owners.items()
        if (lower := owners.get((x, y, z - 1))) != upper and (lower is not None or z == 0)
    ]


def patches_of(tower: Tower, inset: int, sides: bool) -> list[Patch]:
    """The resting faces, and on request the side faces, with their edges moved in by `inset` thousandths."""
    squares: dict[tuple[int | None, int, int, int], list[Flat]] = {}
    for lower, upper, (x, y, z) in resting_faces(tower):
        squares.setdefault((lower, upper, 2, z), []).append((x, y))
    if sides:
        for (x, y, z), on in tower.owners.items():
            if (by := tower.owners.get((x - 1, y, z), on)) != on:
                squares.setdefault((by, on, 0, x), []).append((y, z))
            if (by := tower.owners.get((x, y - 1, z), on)) != on:
                squares.setdefault((by, on, 1, y), []).append((x, z))
    return [
        Patch(by, on, axis, _corners(tuple(flat), axis, level, inset))
        for (by, on, axis, level), flat in squares.items()
    ]


@lru_cache(maxsize=4096)
def _corners(squares: tuple[Flat, ...], axis: int, level: int, inset: int) -> tuple[Cell, ...]:
    """The corners of the squares' convex hull: a push at any other corner is a mixture of these."""
    edges, w = (inset, UNIT - inset), level * UNIT
    outline = convex_hull((u * UNIT + du, v * UNIT + dv) for u, v in squares for du in edges for dv in edges)
    return tuple(((w, u, v), (u, w, v), (u, v, w))[axis] for u, v in outline)


def convex_hull(points: Iterable[Flat]) -> list[Flat]:
    """Andrew's monotone chain: the corners, anticlockwise."""
    ordered = sorted(set(points))
    outline: list[Flat] = []
    for half in (ordered, ordered[::-1]):
        chain: list[Flat] = []
        for point in half:
            while len(chain) > 1 and leftness(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        outline += chain[:-1]
    return outline


def leftness(start: Flat, end: Flat, point: Flat) -> int:
    """Positive if the point is left of the line from start to end, and zero if it is on it."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
