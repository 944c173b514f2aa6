"""Exact cover with the hardest cell first, for towers whose pieces may be anywhere.

A set of placements is one long integer with a bit for each, so a step is a few ands and needs no compiler.
"""

from functools import lru_cache
from random import Random

from icegames.actop.packing.box import SQUARES, bits, cell_at, on_every_storey
from icegames.actop.packing.puzzle import Puzzle, Stock, without
from icegames.search.budget import Meter

MOST_DEAD_ENDS = 100_000


class GaveUp(Exception):
    """An attempt used its nodes without an answer."""


class Placements:
    """Every placement of a puzzle, numbered with the hardest kinds first."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.masks = list(puzzle.kind_of)
        self.kinds = list(puzzle.kind_of.values())
        self.of_kind = [0] * len(puzzle.stock)
        self.covering = [0] * (SQUARES * puzzle.height)
        for number, (mask, kind) in enumerate(puzzle.kind_of.items()):
            self.of_kind[kind] |= 1 << number
            for cell in bits(mask):
                self.covering[cell] |= 1 << number

    def overlapping(self, mask: int) -> int:
        placements = 0
        for cell in bits(mask):
            placements |= self.covering[cell]
        return placements


_placements_of = lru_cache(maxsize=4)(Placements)


class Cover:
    """Attempts to fill a region with a stock. Each attempt learns from the ones before it."""

    def __init__(self, puzzle: Puzzle, meter: Meter, random: Random) -> None:
        self._puzzle, self._meter, self._random = puzzle, meter, random
        self._all = _placements_of(puzzle)
        self._dead_ends: set[tuple[int, Stock]] = set()
        self._failures = [1] * len(self._all.covering)
        self._nodes_left = 0
        height = puzzle.height
        self._has_east = on_every_storey(0b011_011_011, height)
        self._has_north = on_every_storey(0b000_111_111, height)
        self._black = sum(1 << bit for bit in bits(puzzle.box) if sum(cell_at(bit)) % 2)
        self._imbalances = [abs(sum((-1) ** sum(cell) for cell in shape)) for shape in puzzle.shapes]

    def attempt(self, empty: int, stock: Stock, nodes: int) -> list[int] | None:
        """The masks that fill `empty`, or None if none do. Raises GaveUp after `nodes` nodes."""
        self._nodes_left = nodes
        possible = sum(placements for placements, left in zip(self._all.of_kind, stock, strict=True) if left)
        return self._fill(empty, stock, possible & ~self._all.overlapping(self._puzzle.box ^ empty))

    def _fill(self, empty: int, stock: Stock, possible: int) -> list[int] | None:
        if not empty:
            return []
        self._meter.spend()
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise GaveUp
        if (empty, stock) in self._dead_ends or self._wrong_colours(empty, stock):
            return None
        if self._wrong_volumes(empty, stock):
            return None
        for number in self._choices(empty, stock, possible):
            mask, kind = self._all.masks[number], self._all.kinds[number]
            excluded = self._all.overlapping(mask) | (self._all.of_kind[kind] if stock[kind] == 1 else 0)
            rest = self._fill(empty ^ mask, without(stock, kind), possible & ~excluded)
            if rest is not None:
                return [mask, *rest]
        if len(self._dead_ends) >= MOST_DEAD_ENDS:
            self._dead_ends.clear()
        self._dead_ends.add((empty, stock))
        return None

    def _choices(self, empty: int, stock: Stock, possible: int) -> list[int]:
        """The placements of the cell, or last piece of a kind, that has fewest. Large pieces come first."""
        fewest, choices = float("inf"), 0
        for cell in bits(empty):
            covering = possible & self._all.covering[cell]
            # A cell where the search keeps failing comes sooner: that finds a cavity that nothing fills.
            score = covering.bit_count() / self._failures[cell]
            if score < fewest:
                fewest, choices = score, covering
                if not covering:
                    self._failures[cell] += 1
                    return []
        for kind, left in enumerate(stock):
            if left:
                places = possible & self._all.of_kind[kind]
                if not places or (left == 1 and places.bit_count() < fewest):
                    fewest, choices = places.bit_count(), places
        sizes, kinds = self._puzzle.sizes, self._all.kinds
        return sorted(bits(choices), key=lambda number: self._random.random() - sizes[kinds[number]])

    def _wrong_colours(self, empty: int, stock: Stock) -> bool:
        """Colour the box like a chessboard. Wherever a piece goes, it covers the same excess of one colour,
        so those excesses, each added or taken away, must make up the excess of the empty cells."""
        sums, total = 1, 0
        for imbalance, left in zip(self._imbalances, stock, strict=True):
            for _ in range(left if imbalance else 0):
                sums |= sums << 2 * imbalance
                total += imbalance
        target = total + 2 * (empty & self._black).bit_count() - empty.bit_count()
        return target < 0 or not sums >> target & 1

    def _wrong_volumes(self, empty: int, stock: Stock) -> bool:
        """No piece spans two separate cavities, so the volume of each must be a sum of sizes in stock."""
        sums = 1
        for size, left in zip(self._puzzle.sizes, stock, strict=True):
            for _ in range(left):
                sums |= sums << size
        east, north = self._has_east, self._has_north
        while empty:
            cavity, grown = 0, empty & -empty
            while grown != cavity:
                cavity = grown
                grown |= (
                    (cavity & east) << 1 | cavity >> 1 & east | (cavity & north) << 3 | cavity >> 3 & north
                )
                grown = (grown | cavity << SQUARES | cavity >> SQUARES) & empty
            if not sums >> cavity.bit_count() & 1:
                return True
            empty ^= cavity
        return False
