"""The small steps that a turn is made of. `str(step)` is how a record writes it."""

from collections.abc import Iterable
from dataclasses import dataclass

from icegames.actop.polycube import Cell, Cells, checked_piece_name, read_cell, read_cells
from icegames.actop.tower import Piece
from icegames.errors import whole_number


def cell_text(cell: Cell) -> str:
    return ",".join(map(str, cell))


@dataclass(frozen=True)
class Draw:
    """Turn over a tile, in a game of chance."""

    size: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", whole_number("size", self.size, 1, 99))

    def __str__(self) -> str:
        return f"draw {self.size}"


@dataclass(frozen=True)
class Pick:
    """Touch a piece. Under touch-move, it is then the one to play."""

    name: str

    def __post_init__(self) -> None:
        checked_piece_name(self.name)

    def __str__(self) -> str:
        return f"pick {self.name}"


@dataclass(frozen=True, init=False)
class Drop:
    """Put a piece in these cells."""

    name: str
    cells: Cells

    def __init__(self, name: str, cells: Iterable[Iterable[int]]) -> None:
        vars(self).update(name=checked_piece_name(name), cells=tuple(sorted(read_cells(cells))))

    @classmethod
    def trusted(cls, name: str, cells: Cells) -> "Drop":
        """For cells that are already sorted tuples: listing placements is the players' inner loop."""
        drop = object.__new__(cls)
        vars(drop).update(name=name, cells=cells)
        return drop

    def __str__(self) -> str:
        return " ".join([self.name, *map(cell_text, self.cells)])

    @property
    def piece(self) -> Piece:
        return Piece._make((self.name, self.cells))


@dataclass(frozen=True)
class Stone:
    """Put a stone in this cell, on the cube below it."""

    cell: Cell

    def __post_init__(self) -> None:
        object.__setattr__(self, "cell", read_cell(self.cell))

    def __str__(self) -> str:
        return f"stone {cell_text(self.cell)}"


@dataclass(frozen=True)
class TakeBack:
    """Take the piece that has this cell out of a perfect tower."""

    cell: Cell

    def __post_init__(self) -> None:
        object.__setattr__(self, "cell", read_cell(self.cell))

    def __str__(self) -> str:
        return f"remove {cell_text(self.cell)}"


Step = Draw | Pick | Drop | Stone | TakeBack
