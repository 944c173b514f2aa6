"""Pieces and stones in their places. A tower is any stack: the chimney is a rule of the game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from icegames.actop.polycube import (
    Cell,
    Cells,
    check_joined,
    checked_piece_name,
    listed,
    read_cell,
    read_cells,
)
from icegames.actop.sets import usual_name
from icegames.errors import SettingError, not_wanted
from icegames.search.view import view_of


class _Piece(NamedTuple):
    name: str
    cells: Cells


class Piece(_Piece):
    """A polycube in its place. Its cells are sorted. Inner loops use `_make`, which checks nothing."""

    __slots__ = ()

    def __new__(cls, name: str, cells: Iterable[Iterable[int]]) -> Self:
        return cls._make((checked_piece_name(name), tuple(sorted(read_cells(cells)))))

    @property
    def size(self) -> int:
        return len(self.cells)


@dataclass(frozen=True, repr=False)
class Tower:
    """Pieces in the order they came, and stones, each given as the cell that it sits in.

    `Tower(pieces, stones)` takes `Piece` objects as they are; `Tower.from_cells` checks that they fit.

    >>> actop.Tower.from_cells([[(0, 0, 0), (1, 0, 0)]]).pieces
    (Piece(name='I2', cells=((0, 0, 0), (1, 0, 0))),)
    """

    pieces: tuple[Piece, ...] = ()
    stones: Cells = ()

    def __post_init__(self) -> None:
        pieces = tuple(listed(self.pieces, "pieces"))
        if not all(isinstance(piece, Piece) for piece in pieces):
            raise not_wanted("pieces", self.pieces, "actop.some_pieces")
        vars(self).update(pieces=pieces, stones=read_cells(self.stones, "stones"))

    @classmethod
    def trusted(cls, pieces: tuple[Piece, ...], stones: Cells = ()) -> "Tower":
        """Without any check, for inner loops."""
        tower = object.__new__(cls)
        vars(tower).update(pieces=pieces, stones=stones)
        return tower

    @classmethod
    def from_cells(cls, pieces: Iterable[Any], stones: Iterable[Any] = ()) -> "Tower":
        """Each piece is a list of cells (x, y, z), which is named after its shape, or a `Piece`."""
        tower = cls.trusted(tuple(map(_read_piece, listed(pieces, "pieces"))), read_cells(stones, "stones"))
        taken: set[Cell] = set()
        for cell in (*(cell for piece in tower.pieces for cell in piece.cells), *tower.stones):
            if cell[2] < 0:
                raise SettingError("actop.under_table", cell=cell)
            if cell in taken:
                raise SettingError("actop.cell_twice", cell=cell)
            taken.add(cell)
        for stone in tower.stones:
            tower.bearer(stone)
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

    def bearer(self, stone: Cell) -> int:
        """The index of the piece that a stone sits on."""
        x, y, z = stone
        if (under := self.owners.get((x, y, z - 1))) is None:
            raise SettingError("actop.loose_stone", cell=stone)
        return under

    def with_piece(self, piece: Piece) -> "Tower":
        if not isinstance(piece, Piece):
            raise not_wanted("piece", piece, "actop.a_piece")
        return Tower.trusted((*self.pieces, piece), self.stones)

    def with_stone(self, cell: Cell) -> "Tower":
        return Tower.trusted(self.pieces, (*self.stones, read_cell(cell)))


def checked_tower(tower: object) -> Tower:
    if not isinstance(tower, Tower):
        raise not_wanted("tower", tower, "actop.a_tower")
    return tower


def _read_piece(piece: Any) -> Piece:
    cells = tuple(sorted(read_cells(getattr(piece, "cells", piece))))
    check_joined(cells)
    return Piece(piece.name if hasattr(piece, "name") else usual_name(cells), cells)
