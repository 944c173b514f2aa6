"""Pieces and stones in their places. A tower is any stack: the chimney is a rule of the game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from icegames.actop.polycube import Cell, Cells, check_joined, listed, read_cell
from icegames.actop.sets import usual_name
from icegames.errors import SettingError
from icegames.search.view import view_of


class Piece(NamedTuple):
    """A polycube in its place. Its cells are sorted."""

    name: str
    cells: Cells

    @property
    def size(self) -> int:
        return len(self.cells)


@dataclass(frozen=True, repr=False)
class Tower:
    """Pieces in the order they came, and stones, each given as the cell that it sits in.

    `Tower(pieces, stones)` trusts its arguments; `Tower.from_cells` checks them.

    >>> actop.Tower.from_cells([[(0, 0, 0), (1, 0, 0)]]).pieces
    (Piece(name='I2', cells=((0, 0, 0), (1, 0, 0))),)
    """

    pieces: tuple[Piece, ...] = ()
    stones: Cells = ()

    @classmethod
    def from_cells(cls, pieces: Iterable[Any], stones: Iterable[Any] = ()) -> "Tower":
        """Each piece is a list of cells (x, y, z), which is named after its shape, or a `Piece`."""
        tower = cls(tuple(map(_read_piece, listed(pieces))), tuple(map(read_cell, listed(stones))))
        taken: set[Cell] = set()
        for cell in (*(cell for piece in tower.pieces for cell in piece.cells), *tower.stones):
            if cell[2] < 0:
                raise SettingError("actop.under_table", cell=cell)
            if cell in taken:
                raise SettingError("actop.cell_twice", cell=cell)
            taken.add(cell)
        for x, y, z in tower.stones:
            if (x, y, z - 1) not in tower.owners:
                raise SettingError("actop.loose_stone", cell=(x, y, z))
        return tower

    def __repr__(self) -> str:
        counts = ((len(self.pieces), "piece"), (len(self.stones), "stone"))
        parts = ", ".join(f"{count} {word}{'s' * (count != 1)}" for count, word in counts)
        return f"<Tower: {parts}, height {self.height}>"

    _view_ = "icegames.draw.actop.view:TowerView"

    def _repr_png_(self) -> bytes:
        return view_of(self).png()

    @cached_property
    def owners(self) -> dict[Cell, int]:
        """For each cube, the index of its piece."""
        return {cell: index for index, piece in enumerate(self.pieces) for cell in piece.cells}

    @property
    def height(self) -> int:
        return max((z + 1 for _, _, z in self.owners), default=0)

    def with_piece(self, piece: Piece) -> "Tower":
        return Tower((*self.pieces, piece), self.stones)

    def with_stone(self, cell: Cell) -> "Tower":
        return Tower(self.pieces, (*self.stones, cell))


def _read_piece(piece: Any) -> Piece:
    cells = tuple(sorted(map(read_cell, listed(getattr(piece, "cells", piece)))))
    check_joined(cells)
    return Piece(piece.name if hasattr(piece, "name") else usual_name(cells), cells)
