"""Where a piece or a stone may go: seen from above, a chimney is eight heights and some stones."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from icegames.actop.polycube import Cell, Cells, rotations_of
from icegames.actop.rules import SIDE
from icegames.actop.tower import Tower
from icegames.locale import Message

Square = tuple[int, int]

CENTRE = (1, 1)
RING = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
_COLUMN = {square: index for index, square in enumerate(RING)}


class Pose(NamedTuple):
    """A turned piece over its squares, with its lowest cube at height 0."""

    cells: Cells
    bottoms: tuple[tuple[int, int], ...]
    """For each column of the ring that it covers, that column and the height of its lowest cube there."""

    def lifted(self, lift: int) -> Cells:
        return tuple([(x, y, z + lift) for x, y, z in self.cells])


@lru_cache(maxsize=256)
def poses_on_board(shape: Cells) -> tuple[Cells, ...]:
    """Every turn of a shape at every place over the nine squares, at height 0."""
    return tuple(
        tuple((x + dx, y + dy, z) for x, y, z in cells)
        for cells in rotations_of(shape)
        for dx in range(SIDE - max(x for x, _, _ in cells))
        for dy in range(SIDE - max(y for _, y, _ in cells))
    )


@lru_cache(maxsize=256)
def poses_on_ring(shape: Cells) -> tuple[Pose, ...]:
    clear = (cells for cells in poses_on_board(shape) if all(cell[:2] != CENTRE for cell in cells))
    return tuple(Pose(cells, _bottoms(cells)) for cells in clear)


def _bottoms(cells: Cells) -> tuple[tuple[int, int], ...]:
    return tuple({_COLUMN[x, y]: z for x, y, z in sorted(cells, reverse=True)}.items())


def on_board(cell: Cell) -> bool:
    return 0 <= cell[0] < SIDE and 0 <= cell[1] < SIDE and cell[2] >= 0


class Skyline(NamedTuple):
    """For each column of the ring: the height of its top face, and whether a stone sits on that face."""

    heights: tuple[int, ...]
    stoned: tuple[bool, ...]

    @classmethod
    def of(cls, tower: Tower) -> "Skyline":
        heights = [0] * len(RING)
        for x, y, z in tower.owners:
            heights[_COLUMN[x, y]] = max(heights[_COLUMN[x, y]], z + 1)
        tops = [(x, y, height) for (x, y), height in zip(RING, heights, strict=True)]
        return cls(tuple(heights), tuple(top in tower.stones for top in tops))

    def landings(self, shape: Cells) -> Iterator[tuple[Pose, int]]:
        """Each pose that comes to rest clear of the stones, and how high it then is."""
        heights, stoned = self
        for pose in poses_on_ring(shape):
            lift, blocked = -1, False
            for column, bottom in pose.bottoms:
                needed = heights[column] - bottom
                if needed > lift:
                    lift, blocked = needed, stoned[column]
                elif needed == lift and stoned[column]:
                    blocked = True
            if not blocked:
                yield pose, lift

    def stone_cells(self) -> list[Cell]:
        tops = zip(RING, self.heights, self.stoned, strict=True)
        return [(x, y, height) for (x, y), height, stoned in tops if height and not stoned]

    def refuse_piece(self, tower: Tower, cells: Cells) -> Message | None:
        """The rule that a piece in these cells would break."""
        if not all(map(on_board, cells)):
            return Message("actop.outside")
        if any(cell[:2] == CENTRE for cell in cells):
            return Message("actop.over_centre")
        if any(cell in tower.owners for cell in cells):
            return Message("actop.overlap")
        gaps = [(bottom - self.heights[column], column) for column, bottom in _bottoms(cells)]
        if min(gaps)[0] < 0:
            return Message("actop.under_a_cube")
        if any(gap == 0 and self.stoned[column] for gap, column in gaps):
            return Message("actop.on_a_stone")
        return Message("actop.floating") if min(gaps)[0] > 0 else None

    def refuse_stone(self, tower: Tower, cell: Cell) -> Message | None:
        x, y, z = cell
        if cell in tower.stones or (x, y, z - 1) in tower.stones:
            return Message("actop.stone_on_stone")
        if cell in tower.owners or (x, y, z - 1) not in tower.owners:
            return Message("actop.stone_needs_face")
        return Message("actop.stone_covered") if z < self.heights[_COLUMN[x, y]] else None


def lowered(tower: Tower, cells: Cells) -> Cells:
    """Where cubes that come straight down stop, on the board or off it. Stones do not stop them."""
    heights: dict[Square, int] = {}
    for x, y, z in tower.owners:
        heights[x, y] = max(heights.get((x, y), 0), z + 1)
    lift = max((heights.get((x, y), 0) - z for x, y, z in cells), default=0)
    return tuple(sorted((x, y, z + lift) for x, y, z in cells))


def fits_in_box(tower: Tower, shape: Cells, storeys: int) -> Iterator[Cells]:
    """Every free place for a shape in a perfect tower, from the bottom up."""
    for lift, pose in product(range(storeys), poses_on_board(shape)):
        cells = tuple((x, y, z + lift) for x, y, z in pose)
        if refuse_in_box(tower, cells, storeys) is None:
            yield cells


def refuse_in_box(tower: Tower, cells: Cells, storeys: int) -> Message | None:
    if not all(map(on_board, cells)):
        return Message("actop.outside")
    if any(z >= storeys for _, _, z in cells):
        return Message("actop.too_high", count=storeys)
    return Message("actop.overlap") if any(cell in tower.owners for cell in cells) else None
