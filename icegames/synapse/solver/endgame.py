"""The last pyramids, in registers: no stack, no table, and no loop at all for the last three moves.

Here the player to move holds one pyramid more than the opponent, and wins by laying them all.
Each function returns whether that player wins, and how many positions it visited.
"""

from collections.abc import Callable

from icegames._jit import inlined, kernel, trailing_zeros
from icegames.synapse.solver.bitboards import beside, held, reach, size_between, slide, spend, traps
from icegames.synapse.solver.ordering import best_target, quick_target

Endgame = Callable[[int, int, int, int, int], tuple[bool, int]]


@inlined
def _safe_targets(free: int, reply: int, last: int) -> int:
    """The targets from which no move of size `reply` leaves the size `last` without a move.

    A reply traps on a square that has no free square `last` away. The target itself is taken by then, and it
    is one of those squares just when the two sizes are equal: then the square needs two to be safe.
    """
    north, east, south, west = slide(free, last)
    one = north | east | south | west
    two = (north & east) | (south & west) | ((north | east) & (south | west))
    return free & ~beside(free & ~(two | (one & -(reply != last))), reply)


@inlined
def _three_left(free: int, square: int, mine: int, theirs: int, weight: int) -> tuple[bool, int]:
    """The mover plays its two pyramids in one order or the other, around the opponent's only one."""
    small, reply = trailing_zeros(mine) >> 2, trailing_zeros(theirs) >> 2
    large = trailing_zeros(spend(mine, small)) >> 2
    small_first = reach(1 << small, square) & _safe_targets(free, reply, large)
    large_first = reach(1 << large, square) & _safe_targets(free, reply, small)
    return small_first | large_first != 0, 1


def _one_round_before(
    rest: Endgame, choose: Callable[..., int] = best_target, careful: bool = False
) -> Endgame:
    """A copy of the code for each round, since numba cannot cache recursion reliably.

    Far enough from the end, it pays to be `careful`: to drop a move that allows a trap at once, and to try
    the opponent's likeliest refutation first.
    """

    def round_before(free: int, square: int, mine: int, theirs: int, weight: int) -> tuple[bool, int]:
        targets, their_sizes, nodes = reach(held(mine), square) & free, held(theirs), 1
        while targets:
            target = choose(targets, free, square, mine, their_sizes, weight)
            targets ^= 1 << target
            free_after, left = free ^ 1 << target, spend(mine, size_between(square, target))
            replies, won = reach(their_sizes, target) & free, True
            if careful and replies & traps(free_after, held(left)):
                continue
            nodes += 1
            while replies and won:
                if careful:
                    reply = best_target(replies, free_after, target, theirs, held(left), weight)
                else:
                    reply = trailing_zeros(replies)
                replies ^= 1 << reply
                their_left = spend(theirs, size_between(target, reply))
                won, visited = rest(free_after ^ 1 << reply, reply, left, their_left, weight)
                nodes += visited
            if won:
                return True, nodes
        return False, nodes

    return kernel(round_before, cache=False, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


_five_left = _one_round_before(_three_left, quick_target)
_seven_left = _one_round_before(_five_left)
_nine_left = _one_round_before(_seven_left)
_eleven_left = _one_round_before(_nine_left, careful=True)
_thirteen_left = _one_round_before(_eleven_left, careful=True)
_fifteen_left = _one_round_before(_thirteen_left, careful=True)

LONGEST_ENDGAME = 15
"""Up to here, searching a state again is quicker than waiting for the table in memory."""


@inlined
def solve_endgame(free: int, square: int, mine: int, theirs: int, left: int, weight: int) -> tuple[bool, int]:
    """`left`, the pyramids of both players, is an odd number from 3 to 15."""
    if left == 15:
        return _fifteen_left(free, square, mine, theirs, weight)
    if left == 13:
        return _thirteen_left(free, square, mine, theirs, weight)
    if left == 11:
        return _eleven_left(free, square, mine, theirs, weight)
    if left == 9:
        return _nine_left(free, square, mine, theirs, weight)
    if left == 7:
        return _seven_left(free, square, mine, theirs, weight)
    if left == 5:
        return _five_left(free, square, mine, theirs, weight)
    return _three_left(free, square, mine, theirs, weight)
