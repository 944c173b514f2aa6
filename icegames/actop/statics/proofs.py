"""The two kinds of reason: forces that hold a tower, and a motion that nothing can resist."""

from fractions import Fraction
from typing import NamedTuple

from icegames.actop.statics.geometry import Point

ZERO: Point = (Fraction(0), Fraction(0), Fraction(0))


class Force(NamedTuple):
    """Piece `by` (None for the table) pushes piece `on` at a point. A cube weighs 1."""

    by: int | None
    on: int
    point: Point
    vector: Point


class Motion(NamedTuple):
    """How some pieces start to move as one: a point p has the velocity `slide + axis × (p - pivot)`.

    They turn about `axis` by the right-hand rule, and its length is their speed beside the other motions'.
    """

    pieces: tuple[int, ...]
    pivot: Point
    axis: Point
    slide: Point = ZERO

    def velocity(self, point: Point) -> Point:
        return plus(self.slide, cross(self.axis, plus(point, times(-1, self.pivot))))


def plus(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def times(factor: Fraction | int, a: Point) -> Point:
    return factor * a[0], factor * a[1], factor * a[2]


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def inner(a: Point, b: Point) -> Fraction:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def point(x: int, y: int, z: int, denominator: int = 1) -> Point:
    return Fraction(x, denominator), Fraction(y, denominator), Fraction(z, denominator)
