"""A tower's equations: for each piece, the pushes on it must cancel its weight and its moments."""

import math
from collections.abc import Container, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from icegames.actop.polycube import Cell
from icegames.actop.statics.exact import Mixture, Separator, Vector
from icegames.actop.statics.geometry import CUBE, FINE, UNIT, masses_of, patches_of
from icegames.actop.statics.proofs import ZERO, Force, Motion, Point, cross, inner, plus, point, times
from icegames.actop.statics.tipping import free_fall, tipping_group, unsupported
from icegames.actop.tower import Tower

if TYPE_CHECKING:
    from icegames.actop.statics.cone import Cone

FRICTION = Fraction(1, 2)
FRICTION_RAYS = tuple(
    (x, y, 20) for x, y in ((10, 0), (7, 7), (0, 10), (-7, 7), (-10, 0), (-7, -7), (0, -10), (7, -7))
)
"""The edges of a pyramid just inside the cone of friction."""
_STRAIGHT = (((1, 0, 0),), ((0, 1, 0),), ((0, 0, 1),))
_SIDEWAYS = (((20, 0, 0),), ((0, 20, 0),), FRICTION_RAYS)
_UPRIGHT = ((), (), ((0, 0, 20),))

SLOPE_PARTS = 10**6
Slope = tuple[int, int]
"""The sideways pull of a tilted table on a weight of 1, along x and y, in 1/SLOPE_PARTS."""
LEVEL = (0, 0)

Proof = Mixture | Separator | Motion


def slopes(tangent: float, directions: int) -> list[Slope]:
    """Evenly spread pulls. Rounding treats them all alike, so turning the table changes nothing."""
    size = tangent * SLOPE_PARTS
    angles = [math.tau * step / directions for step in range(directions // 4)]
    quarter = [(round(size * math.cos(a)), round(size * math.cos(math.tau / 4 - a))) for a in angles]
    return [slope for x, y in quarter for slope in ((x, y), (-y, x), (-x, -y), (y, -x))]


@lru_cache(maxsize=4096)
def _exact_point(corner: Cell) -> Point:
    return point(*corner, UNIT)


class Equilibrium:
    """One column for each way to push, and rows for each piece: its force, then its moment.

    Without friction every push is vertical, and only three of a piece's six rows are left.
    Moments are taken about a corner of the piece, which keeps the numbers small.
    `leaning` keeps friction and side pushes to the faces of those pieces.
    """

    def __init__(
        self,
        tower: Tower,
        inset: int,
        friction: bool = False,
        sides: bool = False,
        leaning: Container[int | None] | None = None,
    ) -> None:
        self._leaning = leaning
        self.patches = patches_of(tower, inset, sides)
        self.masses = masses_of(tower)
        self._friction = friction
        self._kept = range(6) if friction else range(2, 5)
        self._origins = [piece.cells[0] for piece in tower.pieces]
        self._strength = FRICTION_RAYS[0][2] if friction else 1

    def settle(self, slope: Slope = LEVEL) -> Proof:
        """An exact proof, in its cheapest form. Only a Mixture means that the tower is held."""
        count = len(self.masses)
        if not count:
            return Mixture({}, 1)
        if loose := unsupported(self.patches, count):
            return free_fall(loose)
        if not self._friction and (last := tipping_group(self.patches, self.masses, [count - 1])):
            return last
        gravity, scale = self._gravity(slope)
        return self._cone.decide(self._load(gravity), scale)

    def likely_hold(self) -> Mixture | None:
        """Exact forces on a level table, if floating point finds some. None proves nothing."""
        gravity, scale = self._gravity(LEVEL)
        return self._cone.likely_mixture(self._load(gravity), scale)

    def steepest_slope(self, directions: int) -> float:
        """The tangent of the largest tilt that the tower survives in every direction."""
        if not self.masses:
            return float(FRICTION)
        steps = [self._load((x, y, 0)) for x, y in slopes(1, directions)]
        scale = SLOPE_PARTS * CUBE * FINE
        return self._cone.reach(self._load((0, 0, -SLOPE_PARTS)), steps, scale, float(FRICTION))

    @cached_property
    def _pushes(self) -> list[tuple[int | None, int, Cell, Cell]]:
        rays, leaning = _SIDEWAYS if self._friction else _STRAIGHT, self._leaning
        return [
            (by, on, at, ray)
            for by, on, axis, corners in self.patches
            for at in corners
            for ray in (rays if leaning is None or by in leaning or on in leaning else _UPRIGHT)[axis]
        ]

    @cached_property
    def _cone(self) -> "Cone":
        from icegames.actop.statics.cone import Cone

        columns = []
        for by, on, at, (dx, dy, dz) in self._pushes:
            column = self._wrench(on, at, dx, dy, dz)
            if by is not None:
                column.update(self._wrench(by, at, -dx, -dy, -dz))
            columns.append(column)
        units = [self._strength * (1 if row < 3 else UNIT) for row in self._kept]
        return Cone(columns, units * len(self.masses))

    def _wrench(self, piece: int, at: Cell, dx: int, dy: int, dz: int) -> Vector:
        left, front, bottom = self._origins[piece]
        x, y, z = at[0] - left * UNIT, at[1] - front * UNIT, at[2] - bottom * UNIT
        if self._friction:
            six = (dx, dy, dz, y * dz - z * dy, z * dx - x * dz, x * dy - y * dx)
            wrench = dict(enumerate(six, 6 * piece))
        else:
            wrench = {3 * piece: dz, 3 * piece + 1: y * dz, 3 * piece + 2: -x * dz}
        return {row: value for row, value in wrench.items() if value} if 0 in wrench.values() else wrench

    @staticmethod
    def _gravity(slope: Slope) -> tuple[Cell, int]:
        """Gravity in whole numbers, and what the load of a cube then comes to."""
        down = 1 if slope == LEVEL else SLOPE_PARTS
        return (*slope, -down), down * CUBE * FINE

    def _load(self, gravity: Cell) -> Vector:
        """What the pushes must add up to."""
        dx, dy, dz = (-pull for pull in gravity)
        values: list[int] = []
        for (weight, *moments), origin in zip(self.masses, self._origins, strict=True):
            weight *= FINE
            x, y, z = (
                UNIT * (moment - weight * start) for moment, start in zip(moments, origin, strict=True)
            )
            six = (weight * dx, weight * dy, weight * dz, y * dz - z * dy, z * dx - x * dz, x * dy - y * dx)
            values += six[self._kept.start : self._kept.stop]
        return {row: value for row, value in enumerate(values) if value}

    def forces(self, mixture: Mixture, slope: Slope = LEVEL) -> tuple[Force, ...]:
        """One force for each corner that carries something."""
        sums: dict[tuple[int | None, int, Cell, Cell | None], list[int]] = {}
        for index, amount in sorted(mixture.numerators.items()):
            by, on, at, ray = self._pushes[index]
            # A side and a resting face may share a corner, and their forces obey different laws.
            total = sums.setdefault((by, on, at, None if ray[2] else ray), [0, 0, 0])
            for axis in range(3):
                total[axis] += amount * ray[axis]
        whole = mixture.denominator * self._gravity(slope)[1]
        return tuple(
            Force(by, on, _exact_point(at), (_part(x, whole), _part(y, whole), _part(z, whole)))
            for (by, on, at, _), (x, y, z) in sums.items()
        )

    def motions(self, proof: Separator | Motion) -> tuple[Motion, ...]:
        """The proof as rigid motions, and as a single one where there is such a way to fall."""
        if isinstance(proof, Motion):
            return (proof,)
        bases = reversed(range(len(self.masses)))
        if not self._friction and (simple := tipping_group(self.patches, self.masses, bases)):
            return (simple,)
        groups: dict[tuple[Point, Point], list[int]] = {}
        for piece, twist in self._twists(proof):
            groups.setdefault(twist, []).append(piece)
        fastest = max(abs(part) for _, spin in groups for part in spin)
        pace = 1 / (fastest or max(abs(part) for velocity, _ in groups for part in velocity))
        motions = [
            self._screw(tuple(pieces), times(pace, v), times(pace, w)) for (v, w), pieces in groups.items()
        ]
        return tuple(sorted(motions, key=self._rise))

    def _twists(self, proof: Separator) -> Iterator[tuple[int, tuple[Point, Point]]]:
        """Each moving piece, with the velocity that its motion gives to (0, 0, 0), and its spin."""
        for piece, origin in enumerate(self._origins):
            six = [0] * 6
            for row, kept in enumerate(self._kept, piece * len(self._kept)):
                six[kept] = proof.numerators.get(row, 0)
            if any(six):
                spin = times(UNIT, point(*six[3:]))
                x, y, z = plus(point(*six[:3]), cross(point(*origin), spin))
                yield piece, ((x, y, z) if self._friction else (ZERO[0], ZERO[1], z), spin)

    def _screw(self, pieces: tuple[int, ...], velocity: Point, spin: Point) -> Motion:
        """The same motion, told from the point of its axis that is nearest to where the pieces rest."""
        if spin == ZERO:
            return Motion(pieces, ZERO, ZERO, velocity)
        speed = inner(spin, spin)
        anchor = times(1 / speed, cross(spin, velocity))

        def on_axis(foot: Point) -> Point:
            x, y, z = plus(anchor, times(inner(foot, spin) / speed, spin))
            # Vertical pushes see only vertical velocities, so the hinge's height is ours to choose.
            return x, y, z if self._friction else foot[2]

        def distance(foot: Point) -> Fraction:
            gap = plus(foot, times(-1, on_axis(foot)))
            return inner(gap, gap)

        group = set(pieces)
        under = (patch for patch in self.patches if patch.on in group and patch.by not in group)
        foot = min((_exact_point(corner) for patch in under for corner in patch.corners), key=distance)
        return Motion(pieces, on_axis(foot), spin, times(inner(velocity, spin) / speed, spin))

    def _rise(self, motion: Motion) -> Fraction:
        masses = [self.masses[piece] for piece in motion.pieces]
        return sum((mass.weight * motion.velocity(mass.centre)[2] for mass in masses), ZERO[0])


def _part(numerator: int, denominator: int) -> Fraction:
    return Fraction(numerator, denominator) if numerator else ZERO[0]
