"""List perfect towers lazily, as towers or as arrays."""

from collections.abc import Iterable, Iterator

import numpy as np

from icegames.actop.packing.box import bits, cell_at
from icegames.actop.packing.front import Array
from icegames.actop.packing.puzzle import Puzzle, Start, puzzle_of
from icegames.actop.packing.walk import Walk
from icegames.actop.polycube import Cell, Polycube
from icegames.actop.sets import STANDARD
from icegames.actop.tower import Piece, Tower
from icegames.errors import whole_number
from icegames.search.budget import BudgetLike, Meter

DEAD_END_BYTES = 4_000_000
MAX_BATCH = 1_000_000


def perfect_towers(pieces: Iterable[Polycube] = STANDARD, budget: BudgetLike = None) -> Iterator[Tower]:
    """Every perfect tower of the set, once each, always in the same order. Pieces come from the floor up.

    >>> len(list(actop.perfect_towers(actop.PieceSet.from_text("I3 x3"))))
    2
    """
    puzzle = puzzle_of(pieces)
    batches = _batches(puzzle, Start(0, puzzle.stock), Meter.of(budget), 1)
    return (_tower(puzzle, labels) for batch in batches for labels in batch.tolist())


def perfect_tower_arrays(
    pieces: Iterable[Polycube] = STANDARD, budget: BudgetLike = None, batch: int = 65_536
) -> Iterator[Array]:
    """The same towers in another order, up to `batch` at a time, and much faster.

    `array[n, x, y, z]` is the index in the set of the piece that fills that cell of tower `n`.
    """
    return _arrays(puzzle_of(pieces), Meter.of(budget), whole_number("batch", batch, 1, MAX_BATCH))


def warm_up() -> None:
    """Compile the search and cache it, so that nobody waits for it later."""
    next(perfect_towers())


def _arrays(puzzle: Puzzle, meter: Meter, size: int) -> Iterator[Array]:
    """Search with one piece pinned, and get the other towers by turning those found."""
    for start in puzzle.starts():
        for towers in _batches(puzzle, start, meter, size):
            if start.filled:
                towers[:, list(bits(start.filled))] = puzzle.twins[puzzle.kind_of[start.filled]][0]
            images = [towers.take(np.argsort(rotation), axis=1) for rotation in start.rotations]
            for image in (towers, *images):
                yield image.reshape(-1, puzzle.height, 3, 3).transpose(0, 3, 2, 1)


def _batches(puzzle: Puzzle, start: Start, meter: Meter, size: int) -> Iterator[Array]:
    if not all(puzzle.grounded):
        return
    walk = Walk(puzzle, start, DEAD_END_BYTES)
    while not walk.finished:
        towers, nodes = walk.advance(meter, size)
        meter.spend(nodes)
        if len(towers):
            yield towers


def _tower(puzzle: Puzzle, labels: list[int]) -> Tower:
    cells: dict[int, list[Cell]] = {}
    for bit, number in enumerate(labels):
        cells.setdefault(number, []).append(cell_at(bit))
    pieces = (Piece._make((puzzle.pieces[n].name, tuple(sorted(cubes)))) for n, cubes in cells.items())
    return Tower.trusted(tuple(pieces))
