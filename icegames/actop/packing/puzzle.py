"""A piece set as an exact cover problem. Twins are one kind of piece, so swapping them makes no new tower."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from icegames.actop.packing.box import SQUARES, Rotation, box_rotations, cells_of, grounded, turned, whole_box
from icegames.actop.polycube import Cells, Polycube
from icegames.actop.sets import PieceSet, as_set
from icegames.actop.tower import Piece, Tower
from icegames.errors import SettingError

Stock = tuple[int, ...]
"""How many pieces of each kind are left."""


class Start(NamedTuple):
    """A partial tower whose completions each stand for `weight` towers."""

    filled: int
    stock: Stock
    rotations: tuple[Rotation, ...] = ()
    """What turns those completions into the other towers that they stand for."""

    @property
    def weight(self) -> int:
        return 1 + len(self.rotations)


class Puzzle:
    """The box, the kinds of piece, and where each can go. The kinds that are hardest to fit come first."""

    def __init__(self, pieces: PieceSet) -> None:
        self.pieces = pieces
        self.height, spare = divmod(pieces.cubes, SQUARES)
        if spare:
            raise SettingError("packing.uneven_storeys", cubes=pieces.cubes)
        self.box = whole_box(self.height)
        twins: dict[Cells, list[int]] = {}
        for number, piece in enumerate(pieces):
            twins.setdefault(piece.shape, []).append(number)
        floors = {shape: grounded(pieces[twins[shape][0]].rotations, self.height) for shape in twins}
        self.shapes = sorted(twins, key=lambda shape: (-len(shape), len(floors[shape]), shape))
        self.twins = [twins[shape] for shape in self.shapes]
        self.grounded = [floors[shape] for shape in self.shapes]
        self.sizes = [len(shape) for shape in self.shapes]
        self.stock: Stock = tuple(map(len, self.twins))

    @cached_property
    def placements(self) -> list[list[int]]:
        """For each kind, every mask that it can fill."""
        lifts = range(0, SQUARES * self.height, SQUARES)
        return [
            [m << lift for lift in lifts for m in masks if m << lift <= self.box] for masks in self.grounded
        ]

    @cached_property
    def kind_of(self) -> dict[int, int]:
        return {mask: kind for kind, masks in enumerate(self.placements) for mask in masks}

    @cached_property
    def mirror_kinds(self) -> list[int | None]:
        """For each kind, the kind of its mirror image, if the set has it."""
        images = [self.pieces[numbers[0]].mirrored().shape for numbers in self.twins]
        return [self.shapes.index(image) if image in self.shapes else None for image in images]

    def pinned(self, kind: int) -> list[Start]:
        """Place a piece that has no twin first, in one place for each family that rotations exchange."""
        starts: list[Start] = []
        seen: set[int] = set()
        for mask in self.placements[kind]:
            if mask not in seen:
                family = {turned(mask, rotation): rotation for rotation in box_rotations(self.height)}
                seen.update(family)
                del family[mask]
                starts.append(Start(mask, without(self.stock, kind), tuple(family.values())))
        return starts

    def starts(self) -> list[Start]:
        """Starts that stand for every tower once. The piece pinned, if any can be, has the fewest places."""
        single = [kind for kind, count in enumerate(self.stock) if count == 1]
        if not single or len(self.pieces) == 1:
            return [Start(0, self.stock)]
        return self.pinned(min(single, key=lambda kind: len(self.placements[kind])))

    def tower(self, masks: Iterable[int], placed: tuple[Piece, ...] = ()) -> Tower:
        """The pieces `placed`, then one for each mask, named after the pieces of the set still unused."""
        names = [[self.pieces[number].name for number in numbers] for numbers in self.twins]
        for piece in placed:
            unused = names[self.shapes.index(Polycube("", piece.cells).shape)]
            unused.remove(piece.name if piece.name in unused else unused[-1])
        added = [Piece._make((names[self.kind_of[mask]].pop(0), cells_of(mask))) for mask in masks]
        return Tower.trusted((*placed, *added))


def without(stock: Stock, kind: int, number: int = 1) -> Stock:
    return (*stock[:kind], stock[kind] - number, *stock[kind + 1 :])


def puzzle_of(pieces: Iterable[Polycube]) -> Puzzle:
    return _puzzle_of(as_set(pieces))


_puzzle_of = lru_cache(maxsize=8)(Puzzle)
