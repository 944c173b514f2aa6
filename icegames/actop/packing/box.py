"""The 3x3 box as a bitboard: the cell (x, y, z) is bit x + 3y + 9z of a mask."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from icegames.actop.polycube import Cell, Cells

SQUARES = 9
STOREY = (1 << SQUARES) - 1

Rotation = tuple[int, ...]
"""For each bit, the bit that it goes to."""


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def bit_of(cell: Cell) -> int:
    x, y, z = cell
    return x + 3 * y + SQUARES * z


def cell_at(bit: int) -> Cell:
    return bit % 3, bit // 3 % 3, bit // SQUARES


def mask_of(cells: Iterable[Cell]) -> int:
    return sum(1 << bit_of(cell) for cell in cells)


def cells_of(mask: int) -> Cells:
    return tuple(sorted(map(cell_at, bits(mask))))


def whole_box(height: int) -> int:
    return (1 << SQUARES * height) - 1


def on_every_storey(pattern: int, height: int) -> int:
    return whole_box(height) // STOREY * pattern


def turned(mask: int, rotation: Rotation) -> int:
    return sum(1 << rotation[bit] for bit in bits(mask))


@cache
def box_rotations(height: int) -> tuple[Rotation, ...]:
    """The turns that leave the box in place, the identity first: 24 for the cube, and 8 for the others."""
    cells = [cell_at(bit) for bit in range(SQUARES * height)]
    quarter_turn = [bit_of((2 - y, x, z)) for x, y, z in cells]
    upside_down = [bit_of((x, 2 - y, height - 1 - z)) for x, y, z in cells]
    moves = [quarter_turn, upside_down]
    if height == 3:
        moves.append([bit_of((y, z, x)) for x, y, z in cells])
    group = [tuple(range(len(cells)))]
    for rotation in group:
        for move in moves:
            if (composed := tuple(move[bit] for bit in rotation)) not in group:
                group.append(composed)
    return tuple(group)


def grounded(poses: Iterable[Cells], height: int) -> list[int]:
    """Every way to stand these poses on the floor of the box."""
    masks = []
    for pose in poses:
        width, depth, tall = (max(axis) + 1 for axis in zip(*pose, strict=True))
        if tall <= height:
            masks += [mask_of(pose) << x + 3 * y for x, y in product(range(4 - width), range(4 - depth))]
    return sorted(masks)
