"""The front: the few storeys where a tower that grows from the floor is neither full nor empty.

Always covering the first empty cell keeps the front as thin as the longest piece, so it fits one word
however tall the box is. A front is `filled`, its mask, and `base`, the number of full storeys under it.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from icegames.actop.packing.box import SQUARES, STOREY, first_bit, on_every_storey, turned, whole_box
from icegames.actop.packing.puzzle import Puzzle

Array = NDArray[Any]

WORD_STOREYS = 7

_QUARTER_TURNS = [(0, 1, 2, 3, 4, 5, 6, 7, 8), (2, 5, 8, 1, 4, 7, 0, 3, 6)]
_QUARTER_TURNS += [turn[::-1] for turn in _QUARTER_TURNS]
UPRIGHT_SYMMETRIES = _QUARTER_TURNS + [turn[6:] + turn[3:6] + turn[:3] for turn in _QUARTER_TURNS]
"""What the box's four turns about its axis, then its four upright mirrors, do to the squares of a storey."""
TURNS = len(_QUARTER_TURNS)

FIRST_EMPTY = np.array([first_bit(~pattern) for pattern in range(STOREY + 1)])


class Moves(NamedTuple):
    """One row a move: the index of the front that it leaves, its placement, and the front that it makes."""

    parent: Array
    placement: Array
    filled: Array
    base: Array


class Fronts:
    """What a puzzle's pieces do to whole arrays of fronts at once."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        masks = [mask for masks in puzzle.grounded for mask in masks]
        longest = -(-max(masks, default=0).bit_length() // SQUARES)
        self.storeys = min(puzzle.height, max(longest, WORD_STOREYS))
        # A piece too long for a machine word is rare: Python's own integers then do the same work, slowly.
        self.word = np.dtype(np.int64 if self.storeys <= WORD_STOREYS else object)
        self.masks = np.array(masks, self.word)
        self.kinds = np.repeat(np.arange(len(puzzle.stock)), [len(masks) for masks in puzzle.grounded])
        self.squares = np.array([first_bit(mask) for mask in masks], int)
        self.ceilings = self.walls(0)

    def walls(self, filled: int) -> Array:
        """For each base, the cells of the front that are above the box, or among those `filled`."""
        blocked = filled | ~self.puzzle.box
        window = whole_box(self.storeys)
        return np.array([blocked >> SQUARES * z & window for z in range(self.puzzle.height + 1)], self.word)

    def moves(self, filled: Array, base: Array, in_stock: Array) -> Moves:
        """Every way to cover each front's first empty cell. `in_stock[front, kind]` says which pieces may."""
        blocked = filled | self.ceilings[base]
        first_empty = FIRST_EMPTY[_storey(filled, 0)]
        parents, placements = [], []
        for square in range(SQUARES):
            fronts, covering = np.flatnonzero(first_empty == square), np.flatnonzero(self.squares == square)
            fits = (blocked[fronts, None] & self.masks[covering]) == 0
            rows, columns = np.nonzero(fits & in_stock[fronts][:, self.kinds[covering]])
            parents.append(fronts[rows])
            placements.append(covering[columns])
        parent, placement = np.concatenate(parents), np.concatenate(placements)
        if 1 not in self.puzzle.sizes:
            hopeful = ~self._walls_in_a_cell(blocked[parent] | self.masks[placement])
            parent, placement = parent[hopeful], placement[hopeful]
        filled, base = filled[parent] | self.masks[placement], base[parent]
        while (full := (filled & STOREY) == STOREY).any():
            filled[full] >>= SQUARES
            base[full] += 1
        return Moves(parent, placement, filled, base)

    def _walls_in_a_cell(self, blocked: Array) -> Array:
        """Whether an empty cell has no empty neighbour: only a piece of one cube could fill it."""
        empty = ~blocked & whole_box(self.storeys)
        joined = np.zeros_like(empty)
        for step, has_next in self._steps:
            pairs = empty & (empty >> step) & has_next
            joined |= pairs | (pairs << step)
        # The front's top storey may have room above it.
        return (empty & ~joined & whole_box(self.storeys - 1)) != 0

    def roughness(self, filled: Array, base: Array) -> Array:
        """How many faces of empty cells touch a cube, or the base of the front."""
        empty = ~(filled | self.ceilings[base]) & whole_box(self.storeys)
        faces = np.bitwise_count(empty & STOREY).astype(int)
        for step, has_next in self._steps:
            faces += np.bitwise_count((filled & empty >> step | empty & filled >> step) & has_next).astype(
                int
            )
        return faces

    @cached_property
    def _steps(self) -> list[tuple[int, int]]:
        """Along x, y and z: the shift to the next cell, and the cells that have a next one."""
        along = ((1, 0b011_011_011), (3, 0b000_111_111), (SQUARES, STOREY))
        return [(step, on_every_storey(pattern, self.storeys)) for step, pattern in along]

    def standardised(self, filled: Array, symmetries: int) -> tuple[Array, Array]:
        """Each front's image under the symmetry that best fills its first cells, and which symmetry."""
        used = range(-(-int(filled.max(initial=0)).bit_length() // SQUARES))
        images, ranks = self._storey_images
        patterns = [_storey(filled, z) for z in used]
        rank = np.zeros((len(filled), len(UPRIGHT_SYMMETRIES)), self.word)
        for pattern in patterns:
            rank <<= SQUARES
            rank |= ranks.take(pattern, axis=0)
        best = rank[:, :symmetries].argmax(axis=1)
        image = np.zeros_like(filled)
        for z, pattern in enumerate(patterns):
            image |= images[pattern, best] << SQUARES * z
        return image, best

    @cached_property
    def _storey_images(self) -> tuple[Array, Array]:
        """By pattern and symmetry: a storey's image, and the same with its bits in reverse order."""
        images = np.array([[turned(p, turn) for turn in UPRIGHT_SYMMETRIES] for p in range(STOREY + 1)])
        reverse = images[:, 2]  # a half turn
        return images.astype(self.word), reverse[images].astype(self.word)


def _storey(filled: Array, z: int) -> Array:
    return (filled >> SQUARES * z & STOREY).astype(np.intp, copy=False)
