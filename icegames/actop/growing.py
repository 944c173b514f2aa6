"""Every shape of a size, found by adding a cube to each smaller one, thousands at a time in numpy."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from icegames.actop.polycube import ROTATIONS, Cells, neighbours
from icegames.search.budget import Meter

_BASE = 16
"""A cell is one number, whose digits in this base are x, y and z. A shape is a sorted row of cells."""
_PLACES = np.array([_BASE**2, _BASE, 1], np.int16)
_STEPS = np.array(neighbours((0, 0, 0)), np.int16) @ _PLACES
_BATCH = 500


def all_shapes(size: int, meter: Meter) -> Iterator[Cells]:
    """Each in the pose that `shape_of` gives, in sorted order."""
    shapes = np.zeros((1, 1), np.int16)
    for cubes in range(2, size + 1):
        found = []
        for start in range(0, len(shapes), _BATCH):
            meter.spend(len(batch := shapes[start : start + _BATCH]))
            found.append(np.unique(_least_poses(_grown(batch))))
        shapes = np.unique(np.concatenate(found)).view(">i2").reshape(-1, cubes).astype(np.int16)
    cells: list[Any] = list(product(range(_BASE), repeat=3))
    return (tuple([cells[code] for code in shape.tolist()]) for shape in shapes)


def _grown(shapes: Any) -> Any:
    """Each shape with one more cube, in every way."""
    shapes = shapes + np.int16(_PLACES.sum())  # Leaves room for a cube on the low sides.
    beside = np.sort((shapes[:, :, None] + _STEPS).reshape(len(shapes), -1))
    free = (np.diff(beside, prepend=-1) != 0) & (beside[:, :, None] != shapes[:, None, :]).all(axis=2)
    return np.column_stack([shapes[free.nonzero()[0]], beside[free]])


def _least_poses(shapes: Any) -> Any:
    """For each shape, the first of its poses, as bytes that compare as its cells do."""
    along = {}
    for axis, sign in product(range(3), (1, -1)):
        parts = sign * (shapes // _PLACES[axis] % _BASE)
        along[axis, sign] = parts - parts.min(axis=1, keepdims=True)
    least = None
    for (i, j, k), (p, q, r) in ROTATIONS:
        cells = np.sort((along[i, p] * _BASE + along[j, q]) * _BASE + along[k, r])
        pose = cells.astype(">i2").view(f"S{2 * shapes.shape[1]}").ravel()
        least = pose if least is None else np.where(pose < least, pose, least)
    return least
