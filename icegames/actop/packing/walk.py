"""A depth-first search in progress: the kernel's arrays, and the slices that keep it within a budget."""

from functools import lru_cache

import numpy as np

from icegames._jit import HAVE_NUMBA
from icegames.actop.packing import kernel
from icegames.actop.packing.box import SQUARES, STOREY, bits, first_bit
from icegames.actop.packing.front import FIRST_EMPTY, Array, Fronts
from icegames.actop.packing.puzzle import Puzzle, Start
from icegames.errors import OutOfBudget
from icegames.search.budget import Meter

SLOT_BYTES = 24
# Nodes between two looks at the clock and the keyboard: a few hundredths of a second.
COMPILED_SLICE, PLAIN_SLICE = 500_000, 1_000


class Walk:
    """The completions of one start, to list or to count (but not both), with a table of `memory` bytes."""

    def __init__(self, puzzle: Puzzle, start: Start, memory: int) -> None:
        fronts, self._candidates, self._kinds = _lookups(puzzle)
        compiled = HAVE_NUMBA and fronts.word == np.int64
        self._explore = kernel.explore if compiled else getattr(kernel.explore, "py_func", kernel.explore)
        self._slice = COMPILED_SLICE if compiled else PLAIN_SLICE
        self._walls = fronts.walls(start.filled)
        self._left = np.array(start.stock, np.int64)
        self._labels = np.zeros(SQUARES * puzzle.height, np.uint8)
        self._table = np.zeros((max(1, memory // SLOT_BYTES), 3), fronts.word)
        self._stack = np.zeros((sum(start.stock), 7), fronts.word)
        self._stack[0, kernel.BASE] = np.argmax((self._walls & STOREY) != STOREY)
        self._stack[0, kernel.STOCK] = int(self._left @ self._kinds[2])
        self._depth = 0

    @property
    def finished(self) -> bool:
        return self._depth == kernel.FINISHED

    @property
    def found(self) -> int:
        """Once finished, the number of completions."""
        return int(self._stack[0, kernel.FOUND])

    @property
    def progress(self) -> float:
        """The share of the first moves that have been tried."""
        _, base, _, _, _, candidate, _ = self._stack[0].tolist()
        first, *_, end = self._candidates[0][self._walls[base] & STOREY].tolist()
        return max(0, candidate - 1 - first) / max(1, end - first)

    def advance(self, meter: Meter, most_towers: int = 0) -> tuple[Array, int]:
        """One slice of work: the towers met, as a piece's number for each bit, and the nodes to charge."""
        towers = np.empty((most_towers, len(self._labels)), np.uint8)
        self._depth, nodes, written = self._explore(
            self._stack,
            self._depth,
            self._left,
            self._labels,
            self._walls,
            self._candidates,
            self._kinds,
            self._table,
            towers,
            int(max(1, min(self._slice, meter.nodes_left))),
        )
        if self._depth == kernel.OVERFLOWED:
            raise OutOfBudget("packing.overflow")
        return towers[:written], nodes


@lru_cache(maxsize=4)
def _lookups(puzzle: Puzzle) -> tuple[Fronts, tuple[Array, ...], tuple[Array, ...]]:
    """For each pattern of the lowest storey, the placements that fit it and cover its first empty square."""
    fronts, kinds = Fronts(puzzle), len(puzzle.stock)
    footprints = (fronts.masks & STOREY).astype(int)
    patterns = np.arange(STOREY + 1)[:, None]
    pattern, placement = np.nonzero((fronts.squares == FIRST_EMPTY[patterns]) & (footprints & patterns == 0))
    starts = np.searchsorted(
        pattern * kinds + fronts.kinds[placement], patterns * kinds + np.arange(kinds + 1)
    )
    cubes = np.zeros((len(fronts.masks), max(puzzle.sizes)), np.int16)
    for row, mask in zip(cubes, fronts.masks.tolist(), strict=True):
        row[: mask.bit_count()] = list(bits(mask))

    # A stock is one number, with a digit for each kind. 60 pieces need at most 60 bits.
    units = np.cumprod([1, *(count + 1 for count in puzzle.stock[:-1])], dtype=np.int64)
    numbers = np.zeros((kinds, max(puzzle.stock) + 1), np.uint8)
    for kind, twins in enumerate(puzzle.twins):
        numbers[kind, 1 : len(twins) + 1] = twins[::-1]
    candidates = starts.astype(np.int64), fronts.masks[placement], cubes[placement]
    highest = np.array([max(map(first_bit, masks), default=0) // SQUARES for masks in puzzle.placements])
    by_kind = np.array(puzzle.sizes), highest, units.astype(fronts.word), numbers
    return fronts, candidates, by_kind
