"""The standard and professional sets, and the type of anyone's own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import overload

from icegames.actop.polycube import Cell, Cells, Polycube, shape_of
from icegames.errors import SettingError, excerpt, listed
from icegames.storage.files import FilePath, fold, read_text, write_record
from icegames.storage.header import checked_name
from icegames.storage.notes import Note
from icegames.storage.words import words_for

RESERVED = frozenset(words_for("reserved"))
MAX_PIECES = 60
MAX_PIECE_SIZE = 12
MAX_PIECE_NAME = 20

PIECE_NAME = re.compile(r"[^\W\d_][\w'-]*")


class PieceSet(Sequence[Polycube]):
    """The pieces of a game. Twins may share a name; different shapes may not. The title is only a label.

    >>> actop.PieceSet.from_text("I3 x3")
    <PieceSet: 3 pieces, 9 cubes>
    >>> actop.STANDARD["L4"].size
    4
    """

    __slots__ = ("_hash", "_names", "_pieces", "_title", "notes")

    def __init__(self, pieces: Iterable[Polycube], title: str = "") -> None:
        self._pieces = tuple(listed(pieces, "pieces"))
        self._title = checked_name(title)
        if not 1 <= len(self._pieces) <= MAX_PIECES:
            raise SettingError("actop.set_size", limit=MAX_PIECES, found=len(self._pieces))
        for number, piece in enumerate(self._pieces):
            check_member(piece, self._pieces[:number])
        self._names = tuple(piece.name for piece in self._pieces)
        self._hash = hash(self._pieces)
        self.notes: tuple[Note, ...] = ()
        """What was skipped or chosen in reading the set's file."""

    @overload
    def __getitem__(self, index: int | str) -> Polycube: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Polycube, ...]: ...
    def __getitem__(self, index: int | str | slice) -> Polycube | tuple[Polycube, ...]:
        """A piece by its number, or by its name in any letter case."""
        if not isinstance(index, str):
            return self._pieces[index]
        if index in self._names:
            return self._pieces[self._names.index(index)]
        for piece in self._pieces:
            if fold(piece.name) == fold(index):
                return piece
        raise SettingError("actop.unknown_piece", name=excerpt(index))

    def __iter__(self) -> Iterator[Polycube]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PieceSet) and self._pieces == other._pieces

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy in another process needs a hash of its own."""
        return PieceSet, (self._pieces, self._title)

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<PieceSet{title}: {len(self)} pieces, {self.cubes} cubes>"

    @property
    def title(self) -> str:
        return self._title

    @property
    def cubes(self) -> int:
        return sum(piece.size for piece in self)

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    def to_text(self) -> str:
        from icegames.actop.set_file import write_set

        return write_set(self)

    @staticmethod
    def from_text(text: str) -> "PieceSet":
        """Raises RecordError, with the line and the cause."""
        from icegames.actop.set_file import read_set

        return read_set(text)

    def save(self, path: FilePath) -> None:
        write_record(path, self.to_text())

    @staticmethod
    def load(path: FilePath) -> "PieceSet":
        return PieceSet.from_text(read_text(path))


def as_set(pieces: Iterable[Polycube]) -> PieceSet:
    return pieces if isinstance(pieces, PieceSet) else PieceSet(pieces)


def check_member(piece: Polycube, earlier: Iterable[Polycube]) -> None:
    """Raise unless the piece can join these in a set, and be written in a record."""
    if not isinstance(piece, Polycube):
        raise SettingError("actop.not_a_polycube", value=excerpt(repr(piece)))
    if len(piece.name) > MAX_PIECE_NAME or not PIECE_NAME.fullmatch(piece.name):
        raise SettingError("actop.bad_piece_name", value=excerpt(repr(piece.name)))
    if fold(piece.name) in RESERVED:
        raise SettingError("actop.reserved_name", name=piece.name)
    if piece.size > MAX_PIECE_SIZE:
        raise SettingError("actop.piece_too_large", name=piece.name, limit=MAX_PIECE_SIZE)
    for other in earlier:
        if fold(other.name) == fold(piece.name) and (other.name, other.shape) != (piece.name, piece.shape):
            raise SettingError("actop.name_taken", name=piece.name)


def _set_of(names: str, title: str) -> PieceSet:
    cubes = {name: [map(int, cube) for cube in _SHAPES[name].split()] for name in names.split()}
    shapes = {name: Polycube(name, cells) for name, cells in cubes.items()}
    return PieceSet([shapes[name] for name in names.split()], title)


# Each cube is its x, y and z.
_SHAPES = {
    "I2": "000 100",
    "I3": "000 100 200",
    "V3": "000 010 100",
    "I4": "000 100 200 300",
    "O4": "000 010 100 110",
    "L4": "000 010 100 200",
    "T4": "000 100 110 200",
    "S4": "000 100 110 210",
    "Tripod4": "000 001 010 100",
    "ScrewR4": "000 100 110 111",
    "ScrewL4": "001 101 110 111",
    "P5": "000 010 100 110 200",
    "U5": "000 010 100 200 210",
    "V5": "000 010 020 100 200",
    "T5": "000 100 110 120 200",
    "Q5": "000 001 010 100 110",
    "O6": "000 010 100 110 200 210",
    "A6": "000 010 020 100 110 200",
    "Chair6": "000 001 010 011 100 110",
}
_STANDARD_NAMES = "I2 I3 V3 I4 O4 L4 T4 S4 Tripod4 ScrewR4 ScrewL4 P5"

STANDARD = _set_of(_STANDARD_NAMES, "standard")
PROFESSIONAL = _set_of(_STANDARD_NAMES + " I2 I3 V3 L4 T4 U5 V5 T5 Q5 O6 A6 Chair6", "professional")


@cache
def _usual_names() -> dict[Cells, str]:
    return {piece.shape: piece.name for piece in PROFESSIONAL}


def usual_name(cells: Sequence[Cell]) -> str:
    """The shape's name in our sets, or "X7" for any other shape of seven cubes."""
    other = f"X{len(cells)}"
    return other if len(cells) > MAX_PIECE_SIZE else _usual_names().get(shape_of(cells), other)
