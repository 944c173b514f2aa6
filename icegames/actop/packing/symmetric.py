"""Towers that a rotation leaves as they are, and Burnside's lemma."""

from collections import defaultdict
from functools import lru_cache

from icegames.actop.packing.box import Rotation, box_rotations, first_bit, turned
from icegames.actop.packing.puzzle import Puzzle, Stock, without
from icegames.search.budget import Meter

MOST_REMEMBERED = 200_000


def count_families(puzzle: Puzzle, towers: int, meter: Meter) -> int:
    """The number of towers up to rotation is the mean number of towers that a rotation fixes."""
    rotations = box_rotations(puzzle.height)
    return (towers + sum(count_fixed(puzzle, turn, meter) for turn in rotations[1:])) // len(rotations)


def count_fixed(puzzle: Puzzle, rotation: Rotation, meter: Meter) -> int:
    """In such a tower each piece brings all its images with it, so we place whole orbits at a time."""
    orbits: dict[int, set[tuple[int, int, int]]] = defaultdict(set)
    placeable = set()
    for mask, kind in puzzle.kind_of.items():
        union, copies, image = mask, 1, turned(mask, rotation)
        while not image & union:
            union, copies, image = union | image, copies + 1, turned(image, rotation)
        if image == mask and copies <= puzzle.stock[kind] and first_bit(mask) == first_bit(union):
            orbits[first_bit(union)].add((mask, union, copies))
            placeable.add(kind)
    if len(placeable) < len(puzzle.stock):
        return 0
    kind_of = puzzle.kind_of

    @lru_cache(maxsize=MOST_REMEMBERED)
    def count(empty: int, stock: Stock) -> int:
        meter.spend()
        if not empty:
            return 1
        return sum(
            count(empty ^ union, without(stock, kind_of[mask], copies))
            for mask, union, copies in orbits[first_bit(empty)]
            if union & empty == union and copies <= stock[kind_of[mask]]
        )

    try:
        return count(puzzle.box, puzzle.stock)
    finally:
        count.cache_clear()
