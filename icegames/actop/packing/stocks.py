"""Every stock that can be left of a larger one, sorted by volume: the columns of a census."""

import numpy as np

from icegames.actop.packing.front import Array
from icegames.actop.packing.puzzle import Puzzle, Stock


class Stocks:
    """A stock's code has a digit for each kind. Its column is its rank among the stocks of its volume."""

    def __init__(self, puzzle: Puzzle, whole: Stock) -> None:
        self._whole = whole
        self._units = np.cumprod([1, *(count + 1 for count in whole)]).tolist()
        codes = np.arange(self._units[-1])
        volumes = sum(self._left(codes, kind) * size for kind, size in enumerate(puzzle.sizes))
        self.volume = int(np.max(volumes))
        self._codes = [codes[volumes == volume] for volume in range(self.volume + 1)]
        self._columns = np.zeros_like(codes)
        for alike in self._codes:
            self._columns[alike] = np.arange(len(alike))

        images = {kind: image for kind, image in enumerate(puzzle.mirror_kinds) if image is not None}
        self.is_own_mirror_image = all(
            kind in images and whole[images[kind]] == count for kind, count in enumerate(whole) if count
        )
        self._mirrored = sum(self._left(codes, kind) * self._units[image] for kind, image in images.items())

    def _left(self, codes: Array, kind: int) -> Array:
        return codes // self._units[kind] % (self._whole[kind] + 1)

    def width(self, volume: int) -> int:
        return len(self._codes[volume])

    def kinds(self, volume: int) -> Array:
        """For each kind, whether some stock of this volume has it."""
        return np.array([self._left(self._codes[volume], kind).any() for kind in range(len(self._whole))])

    def after_taking(self, volume: int, kind: int, mirrored: bool) -> Array:
        """For each stock of this volume, its column once one such piece is gone, or -1 if it has none."""
        codes = self._codes[volume]
        having = self._left(codes, kind) > 0
        rest = (codes - self._units[kind]) * having
        return np.where(having, self._columns[np.take(self._mirrored, rest) if mirrored else rest], -1)
