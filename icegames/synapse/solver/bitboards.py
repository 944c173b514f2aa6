"""Sets of squares and stashes as machine words.

A set of squares is an int64 with eight bits a row. A stash has four bits a size, and sizes count from 0.
"""

from typing import Any

import numpy as np

from icegames._jit import inlined
from icegames.synapse.position import Stash
from icegames.synapse.solver.state import AIMS


def signed(squares: int) -> int:
    """A Python bitboard as an int64, whose sign is the square h8."""
    return squares - (squares >> 63 << 64)


def packed(stash: Stash) -> int:
    return stash[0] | stash[1] << 4 | stash[2] << 8


def _reach(sizes: int, square: int) -> int:
    return signed(sum(1 << target for size, target in AIMS[square] if sizes >> size - 1 & 1))


_REACH = np.array([[_reach(sizes, square) for square in range(64)] for sizes in range(8)], np.int64)
_HELD = np.sum([(np.arange(1 << 12) >> 4 * size & 15 > 0) << size for size in range(3)], 0).astype(np.uint8)
_NOT_NEAR_EAST = np.array([0x0101010101010101 * (0xFF >> size + 1) for size in range(3)], np.int64)
_SIZE_OF_STEP = np.zeros(64, np.uint8)
for _size, _target in AIMS[27]:
    _SIZE_OF_STEP[(_target - 27) % 64] = _size - 1


@inlined
def held(stash: int) -> int:
    """The sizes that a stash still has, one bit each."""
    return _HELD[np.uint64(stash)]


@inlined
def reach(sizes: int, square: int) -> int:
    """The squares that these sizes aim at from `square`."""
    return _REACH[np.uint64(sizes), np.uint64(square)]


@inlined
def size_between(square: int, target: int) -> int:
    return _SIZE_OF_STEP[(target - square) & 63]


@inlined
def count(stash: int, size: int) -> int:
    return stash >> 4 * size & 15


@inlined
def spend(stash: int, size: int) -> int:
    return stash - (1 << 4 * size)


@inlined
def slide(squares: int, size: int) -> tuple[Any, Any, Any, Any]:
    """The squares moved north, east, south and west by one size."""
    step, staying = np.uint64(size + 1), _NOT_NEAR_EAST[np.uint64(size)]
    south = np.uint64(squares) >> 8 * step
    return squares << 8 * step, (squares & staying) << step, np.int64(south), squares >> step & staying


@inlined
def beside(squares: int, size: int) -> int:
    """The squares from which this size can aim at one of `squares`."""
    north, east, south, west = slide(squares, size)
    return north | east | south | west


@inlined
def traps(free: int, sizes: int) -> int:
    """The free squares from which none of these sizes can aim at a free square."""
    exits = 0
    for size in range(3):
        exits |= beside(free, size) & -(sizes >> size & 1)
    return free & ~exits
