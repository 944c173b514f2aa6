"""Which move to try first. The winner needs only one good move, so this decides how large a proof is.

The weights change no verdict. They are rounded from a fit to solved positions, where the winner mostly
spends from the fullest size, gets rid of long pyramids while they still have room, and leaves few replies.
"""

import numpy as np

from icegames._jit import inlined, popcount, trailing_zeros
from icegames.synapse.solver.bitboards import count, reach, size_between

_PER_PYRAMID = 20
_FOR_SIZE = np.array([1000, 1014, 1026], np.int64)


def reply_weight(spare_squares: int) -> int:
    """What each reply left to the opponent costs a move.

    Where squares are to spare, nearly every move survives, and the best is the one with the smallest proof.
    """
    return 12 + min(max(spare_squares, 0), 24)


@inlined
def ranked(target: int, size: int, mine: int, replies: int, weight: int) -> int:
    """A positive number that is greater for a better move. Its low six bits are the target."""
    return (_PER_PYRAMID * count(mine, size) + _FOR_SIZE[size] - weight * popcount(replies)) << 6 | target


@inlined
def best_target(targets: int, free: int, square: int, mine: int, their_sizes: int, weight: int) -> int:
    best = 0
    while targets:
        target = trailing_zeros(targets)
        targets &= targets - 1
        replies = reach(their_sizes, target) & free
        best = max(best, ranked(target, size_between(square, target), mine, replies, weight))
    return best & 63


@inlined
def quick_target(targets: int, free: int, square: int, mine: int, their_sizes: int, weight: int) -> int:
    """Of the first four targets, the one with the fewest replies.

    For the last moves, where a loop whose end the processor cannot predict costs more than a poor choice.
    """
    first, best = trailing_zeros(targets), 64 << 6
    for _ in range(4):
        target = trailing_zeros(targets) if targets else first
        targets &= targets - 1
        best = min(best, popcount(reach(their_sizes, target) & free) << 6 | target)
    return best & 63
