"""Count towers without visiting them.

The ways to finish a tower depend only on its front and its stock. There are few fronts, so we find how they
lead to one another once, whatever the stock. Then, from the roof down, each front gets a row of counts, one
for each stock of the right volume, by adding up the rows of the fronts that it leads to.

Fronts that a turn exchanges share a row. So do mirror images, with left- and right-handed pieces swapped,
when the set has both.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from math import prod
from random import Random

import numpy as np

from icegames.actop.packing.box import SQUARES, STOREY, box_rotations, turned
from icegames.actop.packing.front import TURNS, UPRIGHT_SYMMETRIES, WORD_STOREYS, Array, Fronts
from icegames.actop.packing.puzzle import Puzzle, Start, Stock
from icegames.search.budget import Meter

MOST_STOCKS = 1 << 17
MOST_PINS = 6
FRONTS_AT_ONCE = 4096
LINK_BYTES = 9


class TooLarge(Exception):
    """The census does not fit its memory."""


class Stocks:
    """Every stock that can be left of a larger one, sorted by volume: the columns of a census.

    A stock's code has a digit for each kind. Its column is its rank among the stocks of its volume.
    """

    def __init__(self, puzzle: Puzzle, whole: Stock) -> None:
        self._whole = whole
        self._units = np.cumprod([1, *(count + 1 for count in whole)]).tolist()
        codes = np.arange(self._units[-1])
        volumes = sum(self._left(codes, kind) * size for kind, size in enumerate(puzzle.sizes))
        self.volume = int(np.max(volumes))
        self._codes = [codes[volumes == volume] for volume in range(self.volume + 1)]
        self._columns = np.zeros_like(codes)
        for alike in self._codes:
            self._columns[alike] = np.arange(len(alike))

        images = {kind: image for kind, image in enumerate(puzzle.mirror_kinds) if image is not None}
        self.is_own_mirror_image = all(
            kind in images and whole[images[kind]] == count for kind, count in enumerate(whole) if count
        )
        self._mirrored = sum(self._left(codes, kind) * self._units[image] for kind, image in images.items())

    def _left(self, codes: Array, kind: int) -> Array:
        return codes // self._units[kind] % (self._whole[kind] + 1)

    def width(self, volume: int) -> int:
        return len(self._codes[volume])

    def kinds(self, volume: int) -> Array:
        """For each kind, whether some stock of this volume has it."""
        return np.array([self._left(self._codes[volume], kind).any() for kind in range(len(self._whole))])

    def after_taking(self, volume: int, kind: int, mirrored: bool) -> Array:
        """For each stock of this volume, its column once one such piece is gone, or -1 if it has none."""
        codes = self._codes[volume]
        having = self._left(codes, kind) > 0
        rest = (codes - self._units[kind]) * having
        return np.where(having, self._columns[np.take(self._mirrored, rest) if mirrored else rest], -1)


@dataclass
class Links:
    """Moves of one kind of piece from a batch of fronts, all mirrored or all not, sorted by parent."""

    kind: int
    mirrored: bool
    first_row: int
    parent: Array
    """Rows, counted from `first_row`."""
    placement: Array
    symmetry: Array
    """What takes the front made by the move to the one that stands for it."""
    child: Array
    """That front: its mask at first, and then its row."""


@dataclass
class Level:
    """The fronts with a given volume left to fill."""

    fronts: int
    links: list[Links] = field(default_factory=list)
    counts: Array = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    """A row for each front and a column for each stock, then a column of zeros: that of the stock -1."""


class Census:
    """`total` is the number of towers that the starts stand for. With `keep`, the rows stay, for `draw`."""

    def __init__(
        self,
        puzzle: Puzzle,
        starts: list[Start],
        meter: Meter,
        memory: int,
        keep: bool = False,
        on_level: Callable[[float], object] = lambda done: None,
    ) -> None:
        if prod(count + 1 for count in puzzle.stock) > MOST_STOCKS:
            raise TooLarge
        self._puzzle, self._meter, self._bytes_left = puzzle, meter, memory
        self._fronts = Fronts(puzzle)
        self._starts = starts
        self._stocks = Stocks(puzzle, self._starts[0].stock)
        self._levels: dict[int, Level] = {}
        top, largest = self._stocks.volume, max(puzzle.sizes)

        arriving: dict[int, list[Links]] = defaultdict(list)
        fronts = np.array([start.filled for start in self._starts], self._fronts.word)
        for volume in range(top, -1, -1):
            if volume < top:
                fronts = self._number(arriving.pop(volume, []))
            self._levels[volume] = level = Level(len(fronts), self._links(volume, fronts) if volume else [])
            for links in level.links:
                arriving[volume - puzzle.sizes[links.kind]].append(links)
            on_level((top - volume + 1) / (top + 1) / 2)
        for volume in range(top + 1):
            self._count(volume)
            if not keep and volume >= largest:
                self._bytes_left += self._levels.pop(volume - largest).counts.nbytes
            on_level(0.5 + (volume + 1) / (top + 1) / 2)
        counts = self._levels[top].counts[:, 0].tolist()
        self._shares = [start.weight * count for start, count in zip(self._starts, counts, strict=True)]
        self.total: int = sum(self._shares)

    def _reserve(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise TooLarge

    def _number(self, arriving: list[Links]) -> Array:
        """The distinct fronts that these moves make. From now on the moves name them by their rows."""
        masks = np.concatenate([np.zeros(0, self._fronts.word), *(links.child for links in arriving)])
        fronts, rows = np.unique(masks, return_inverse=True)
        for links in arriving:
            links.child, rows = rows[: len(links.child)].astype(np.int32), rows[len(links.child) :]
        return fronts

    def _links(self, volume: int, fronts: Array) -> list[Links]:
        found = []
        kinds = self._stocks.kinds(volume)
        symmetries = len(UPRIGHT_SYMMETRIES) if self._stocks.is_own_mirror_image else TURNS
        for first in range(0, len(fronts), FRONTS_AT_ONCE):
            filled = fronts[first : first + FRONTS_AT_ONCE]
            base = (self._puzzle.pieces.cubes - volume - np.bitwise_count(filled).astype(int)) // SQUARES
            moves = self._fronts.moves(filled, base, np.broadcast_to(kinds, (len(filled), len(kinds))))
            self._meter.spend(len(moves.parent))
            self._reserve(LINK_BYTES * len(moves.parent))
            child, symmetry = self._fronts.standardised(moves.filled, symmetries)
            group = 2 * self._fronts.kinds[moves.placement] + (symmetry >= TURNS)
            order = np.argsort((group * FRONTS_AT_ONCE + moves.parent).astype(np.int32))
            columns = (
                moves.parent.astype(np.int16),
                moves.placement.astype(np.int16),
                symmetry.astype(np.int8),
            )
            for rows in np.split(order, np.flatnonzero(np.diff(group[order])) + 1) if len(order) else []:
                kind, mirrored = divmod(int(group[rows[0]]), 2)
                found.append(Links(kind, bool(mirrored), first, *(c[rows] for c in (*columns, child))))
        return found

    def _count(self, volume: int) -> None:
        level, sizes = self._levels[volume], self._puzzle.sizes
        if volume == 0:
            level.counts = np.full((level.fronts, 2), (1, 0), np.uint8)
            return
        # No count exceeds a front's number of moves times the largest count below, so no sum overflows.
        below = {volume - sizes[links.kind] for links in level.links}
        bound = len(self._fronts.masks) * max(
            (int(self._levels[v].counts.max(initial=0)) for v in below), default=0
        )
        wide = np.min_scalar_type(bound)
        shape = level.fronts, self._stocks.width(volume) + 1
        self._reserve(prod(shape) * wide.itemsize)
        counts = np.zeros(shape, wide)
        for links in level.links:
            self._meter.spend(0)
            rows = self._levels[volume - sizes[links.kind]].counts.take(links.child, axis=0)
            parents, sums = _sum_by_parent(links.parent, rows, wide)
            columns = np.append(self._stocks.after_taking(volume, links.kind, links.mirrored), -1)
            counts[links.first_row :][parents] += sums.take(columns, axis=1)
        level.counts = counts.astype(np.min_scalar_type(int(counts.max(initial=0))), copy=False)
        self._bytes_left += counts.nbytes - level.counts.nbytes

    def draw(self, random: Random) -> list[int]:
        """The masks of one tower. A move's chance is its share of the towers, so all are as likely."""
        puzzle = self._puzzle
        row, column, volume = _weighted(self._shares, random), 0, self._stocks.volume
        filled = self._starts[row].filled
        masks = [filled] if filled else []
        # The rows are those of turned fronts. `frame` takes their squares back to the real tower's.
        frame = list(range(SQUARES))
        while volume:
            links, move, column = self._draw_move(volume, row, column, random)
            empty = puzzle.box ^ filled
            base = ((empty & -empty).bit_length() - 1) // SQUARES
            to_tower = tuple(SQUARES * z + square for z in range(base, puzzle.height) for square in frame)
            masks.append(turned(int(self._fronts.masks[links.placement[move]]), to_tower))
            symmetry = UPRIGHT_SYMMETRIES[links.symmetry[move]]
            frame = [frame[symmetry.index(square)] for square in range(SQUARES)]
            filled, row, volume = (
                filled | masks[-1],
                int(links.child[move]),
                volume - puzzle.sizes[links.kind],
            )
        rotation = random.choice(box_rotations(puzzle.height))
        return [turned(mask, rotation) for mask in masks]

    def _draw_move(self, volume: int, row: int, column: int, random: Random) -> tuple[Links, int, int]:
        options, weights = [], []
        for links in self._levels[volume].links:
            if 0 <= (parent := row - links.first_row) < FRONTS_AT_ONCE:
                child_column = int(self._stocks.after_taking(volume, links.kind, links.mirrored)[column])
                counts = self._levels[volume - self._puzzle.sizes[links.kind]].counts
                for move in range(*links.parent.searchsorted([parent, parent + 1])):
                    options.append((links, move, child_column))
                    weights.append(int(counts[links.child[move], child_column]))
        return options[_weighted(weights, random)]


def _sum_by_parent(parent: Array, rows: Array, dtype: np.dtype) -> tuple[Array, Array]:
    """Each parent's first row, plus its second, and so on. It is several times faster than `add.reduceat`."""
    _, firsts, lengths = np.unique(parent, return_index=True, return_counts=True)
    firsts = firsts[np.argsort(-lengths)]
    sums = rows.take(firsts, axis=0).astype(dtype)
    for rank in range(1, lengths.max()):
        longer = np.count_nonzero(lengths > rank)
        sums[:longer] += rows.take(firsts[:longer] + rank, axis=0)
    return parent[firsts], sums


def census_starts(puzzle: Puzzle) -> list[Start]:
    """A long piece makes many fronts. If rotations leave it few places, pin it there first."""
    if puzzle.height <= WORD_STOREYS:
        for kind, masks in enumerate(puzzle.grounded):
            if masks and min(masks).bit_length() > 3 * SQUARES and puzzle.stock[kind] == 1:
                pins = puzzle.pinned(kind)
                # A front's lowest storey is never full.
                if len(pins) <= MOST_PINS and all(~pin.filled & STOREY for pin in pins):
                    return pins
    return [Start(0, puzzle.stock)]


def _weighted(weights: list[int], random: Random) -> int:
    """An index, with chances exactly in proportion to the weights, however large."""
    ticket = random.randrange(sum(weights))
    return next(index for index, total in enumerate(accumulate(weights)) if ticket < total)
