"""The depth-first search. Its stack is an array, so that it can stop after any node and go on later."""

from typing import Any

import numpy as np

from icegames._jit import inlined, kernel, trailing_zeros
from icegames.synapse.solver.bitboards import held, reach, size_between, spend, traps
from icegames.synapse.solver.endgame import solve_endgame
from icegames.synapse.solver.intrinsics import prefetch
from icegames.synapse.solver.ordering import ranked
from icegames.synapse.solver.table import LOST, UNKNOWN, bucket_of, label_of, look_up, store

FRAME = np.dtype(
    [
        *[(name, np.int64) for name in ("free", "square", "mine", "theirs", "horizon")],
        ("images", np.int64, 8),  # `free` under each symmetry
        ("symmetry", np.int64),  # the one whose image is least, under which the table knows the children
        ("untried", np.int64, 12),  # ranked moves
        ("waiting", np.int64),  # how many of those
        ("target", np.int64),  # of the move being tried, and in the end of the move that wins
        ("started", np.int64),  # the node count when that move was made
        ("won", np.int64),
    ]
)
UNOPENED = -1

_LEAST_STORED_HORIZON = 5  # Closer to the horizon, a search is quicker than a read from memory.


@inlined
def _child_stashes(frame: Any, target: int, shared: bool) -> tuple[int, int]:
    left = spend(frame.mine, size_between(frame.square, target))
    return left if shared else frame.theirs, left


@inlined
def _child_key(frame: Any, target: int, ways: np.ndarray, shared: bool) -> tuple[int, int]:
    """The child's square counts among its free ones here, so that one image serves all the children."""
    mine, theirs = _child_stashes(frame, target, shared)
    return frame.images[frame.symmetry], label_of(ways[target, frame.symmetry], mine, theirs, shared)


@inlined
def _list_moves(frame: Any, shared: bool, weight: int) -> None:
    """Rank the moves worth searching, or find one that leaves no reply."""
    frame.waiting, frame.won = 0, False
    targets = reach(held(frame.mine), frame.square) & frame.free if frame.horizon else 0
    while targets:
        target = trailing_zeros(targets)
        targets &= targets - 1
        theirs, left = _child_stashes(frame, target, shared)
        replies = reach(held(theirs), target) & frame.free
        if not replies or frame.horizon == 1:
            frame.target, frame.won = target, True
            return
        # A move loses if some reply aims at a square where the sizes left have no move. A shared stash
        # will have shrunk again by then, which cannot free the mover.
        frame.untried[frame.waiting] = ranked(
            target, size_between(frame.square, target), frame.mine, replies, weight
        )
        frame.waiting += frame.horizon > 2 and not replies & traps(frame.free ^ 1 << target, held(left))


@inlined
def _recall_children(frame: Any, table: np.ndarray, ways: np.ndarray, shared: bool) -> None:
    """Look every child up before searching any: one that is known to be lost ends the search here."""
    symmetry = 0
    for way in range(1, 8):
        symmetry = way if frame.images[way] < frame.images[symmetry] else symmetry
    frame.symmetry = symmetry
    for index in range(frame.waiting):
        squares, label = _child_key(frame, frame.untried[index] & 63, ways, shared)
        prefetch(table, bucket_of(table, squares, label))
    kept = 0
    for index in range(frame.waiting):
        move = frame.untried[index]
        squares, label = _child_key(frame, move & 63, ways, shared)
        verdict = look_up(table, squares, label, frame.horizon - 1)
        if verdict == LOST:
            frame.target, frame.won = move & 63, True
            return
        frame.untried[kept] = move
        kept += verdict == UNKNOWN
    frame.waiting = kept


@inlined
def _take_best(frame: Any) -> int:
    best = frame.untried[frame.waiting - 1]
    frame.waiting -= 1
    for index in range(frame.waiting):
        best, frame.untried[index] = max(best, frame.untried[index]), min(best, frame.untried[index])
    return best & 63


@inlined
def _learn(
    frame: Any, child_won: bool, nodes: int, table: np.ndarray, ways: np.ndarray, shared: bool
) -> None:
    frame.won = not child_won
    if frame.horizon > _LEAST_STORED_HORIZON:
        squares, label = _child_key(frame, frame.target, ways, shared)
        store(table, squares, label, frame.horizon - 1, child_won, nodes - frame.started)


@kernel(_nrt=False)
def advance(
    frames: np.ndarray,
    depth: int,
    nodes: int,
    pause_at: int,
    table: np.ndarray,
    ways: np.ndarray,
    shared: bool,
    endgame: int,
    weight: int,
) -> tuple[int, int]:
    """Search until `nodes` reaches `pause_at`. Returns the new depth, or -1 once solved, and the node count.

    `ways[square]` holds the square's eight images. `endgame` is the horizon at which endgame.py takes over.
    """
    while nodes < pause_at:
        frame = frames[depth]
        if frame.waiting == UNOPENED:
            nodes += 1
            _list_moves(frame, shared, weight)
            if not frame.won and frame.horizon > _LEAST_STORED_HORIZON:
                _recall_children(frame, table, ways, shared)
        if frame.won or not frame.waiting:
            if depth == 0:
                return -1, nodes
            depth -= 1
            _learn(frames[depth], frame.won != 0, nodes, table, ways, shared)
            continue
        target = _take_best(frame)
        frame.target, frame.started = target, nodes
        free, horizon = frame.free ^ 1 << target, frame.horizon - 1
        mine, theirs = _child_stashes(frame, target, shared)
        if 3 <= horizon <= endgame and horizon & 1:
            won, visited = solve_endgame(free, target, mine, theirs, horizon, weight)
            nodes += visited
            _learn(frame, won, nodes, table, ways, shared)
            continue
        depth += 1
        child = frames[depth]
        child.free, child.square, child.mine, child.theirs = free, target, mine, theirs
        child.horizon, child.waiting = horizon, UNOPENED
        for way in range(8):
            child.images[way] = frame.images[way] ^ 1 << ways[target, way]
    return depth, nodes
