"""A second opinion in sympy's rationals. It reads only the tower and the reason, cube by cube."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from sympy import ImmutableMatrix, Rational

from icegames.actop.statics.equilibrium import FRICTION, FRICTION_RAYS
from icegames.actop.statics.geometry import STONE_EDGE, STONE_WEIGHT, UNIT
from icegames.actop.statics.proofs import Force, Motion
from icegames.actop.tower import Tower

HALF = Rational(1, 2)


def _vector(parts: Iterable[Any]) -> Any:
    return ImmutableMatrix([Rational(part) for part in parts])


class Checker:
    """The laws of one model, for one tower, on a table whose tilt pulls each cube sideways by `slope`."""

    def __init__(self, tower: Tower, inset: int, friction: bool, sides: bool, slope: Sequence[Any]) -> None:
        self.tower = tower
        self.friction = friction
        self.axes = (0, 1, 2) if sides else (2,)
        self.inset = Rational(inset, UNIT)
        self.gravity = _vector([*slope, -1])

    def _weights(self) -> Iterator[tuple[int, Any, Any]]:
        """Each cube and stone: the piece that bears it, its centre, and its weight as a force."""
        for cell, piece in self.tower.owners.items():
            yield piece, _vector(part + HALF for part in cell), self.gravity
        for x, y, z in self.tower.stones:
            centre = _vector([x + HALF, y + HALF, z + STONE_EDGE / 2])
            yield self.tower.owners[x, y, z - 1], centre, self.gravity * Rational(STONE_WEIGHT)

    def _corners(self) -> Iterator[tuple[int | None, int, tuple[Any, ...], int]]:
        """Each corner of each unit face: who can push whom there, and along which axis."""
        for (cell, on), axis in product(self.tower.owners.items(), self.axes):
            x, y, z = (part - (index == axis) for index, part in enumerate(cell))
            by = self.tower.owners.get((x, y, z))
            if by != on and (by is not None or z < 0):
                spans = [(part + self.inset, part + 1 - self.inset) for part in cell]
                for corner in product(*spans[:axis], [Rational(cell[axis])], *spans[axis + 1 :]):
                    yield by, on, corner, axis

    def _allowed(self, push: Any, axis: int) -> bool:
        grip = Rational(FRICTION) if self.friction and axis == 2 else 0
        along_face = push.dot(push) - push[axis] ** 2
        return bool(push[axis] >= 0 and along_face <= (grip * push[axis]) ** 2)

    def holds(self, forces: Sequence[Force]) -> bool:
        """Whether these are pushes that the faces can give, and leave no force or moment on any piece."""
        axes: dict[tuple[Any, ...], list[int]] = {}
        for by, on, corner, axis in self._corners():
            axes.setdefault((by, on, corner), []).append(axis)
        acting: list[tuple[int | None, Any, Any]] = list(self._weights())
        for force in forces:
            at, push = _vector(force.point), _vector(force.vector)
            if not any(self._allowed(push, axis) for axis in axes.get((force.by, force.on, tuple(at)), ())):
                return False
            acting += [(force.on, at, push), (force.by, at, -push)]
        totals = dict.fromkeys(range(len(self.tower.pieces)), _vector([0] * 6))
        for piece, at, push in acting:
            if piece is not None:
                totals[piece] += push.col_join(at.cross(push))
        return not any(part != 0 for total in totals.values() for part in total)

    def gives_way(self, motions: Sequence[Motion]) -> bool:
        """Whether gravity gains by this motion while no push can work against it: then no forces exist."""
        moving: dict[int | None, list[Any]] = {
            piece: [_vector(part) for part in (motion.slide, motion.axis, motion.pivot)]
            for motion in motions
            for piece in motion.pieces
        }
        moving.pop(None, None)

        def velocity(piece: int | None, at: Any) -> Any:
            if piece not in moving:
                return _vector([0, 0, 0])
            slide, spin, pivot = moving[piece]
            return slide + spin.cross(at - pivot)

        rays = [_vector(ray) for ray in FRICTION_RAYS]
        for by, on, corner, axis in self._corners():
            if moving.get(by) != moving.get(on):
                parting = velocity(on, _vector(corner)) - velocity(by, _vector(corner))
                rough = self.friction and axis == 2
                if min(parting.dot(ray) for ray in rays) < 0 if rough else parting[axis] < 0:
                    return False
        return bool(sum(velocity(piece, at).dot(weight) for piece, at, weight in self._weights()) > 0)
