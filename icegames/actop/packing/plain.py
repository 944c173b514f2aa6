"""The plain solver: slow, short, and the reference that every fast path is tested against."""

from collections.abc import Iterator, Sequence
from itertools import product

from icegames.actop.polycube import Cell, Polycube
from icegames.actop.tower import Piece


def box_cells(height: int) -> frozenset[Cell]:
    return frozenset(product(range(3), range(3), range(height)))


def fillings(empty: frozenset[Cell], pieces: Sequence[Polycube]) -> Iterator[tuple[Piece, ...]]:
    """Every way to fill the empty cells with all these pieces. Some piece must cover the first empty cell."""
    if not empty:
        if not pieces:
            yield ()
        return
    x, y, z = min(empty, key=lowest_first)
    # Twins would give the same towers twice, so one piece stands for each shape.
    for index in {piece.shape: index for index, piece in enumerate(pieces)}.values():
        others = [*pieces[:index], *pieces[index + 1 :]]
        for pose in pieces[index].rotations:
            a, b, c = min(pose, key=lowest_first)
            cells = tuple((x + i - a, y + j - b, z + k - c) for i, j, k in pose)
            if empty.issuperset(cells):
                for rest in fillings(empty.difference(cells), others):
                    yield (Piece._make((pieces[index].name, cells)), *rest)


def lowest_first(cell: Cell) -> Cell:
    x, y, z = cell
    return z, y, x
