"""Random puzzles, each with every one of its towers according to the plain solver."""

from itertools import islice
from random import Random
from typing import NamedTuple

import pytest

from icegames.actop import PieceSet, Polycube
from icegames.actop.packing.plain import box_cells, fillings
from icegames.actop.polycube import neighbours

MOST_TOWERS = 1500


class Case(NamedTuple):
    pieces: PieceSet
    height: int
    towers: frozenset
    """Each is a frozenset of its pieces' cells."""


def cut_up(random, height, sizes):
    """The box in random parts, so that the set has at least one tower."""
    empty, parts = set(box_cells(height)), []
    while empty:
        part = [min(empty, key=lambda cell: cell[::-1])]
        empty.remove(part[0])
        for _ in range(random.choice(sizes) - 1):
            if beside := sorted({near for cell in part for near in neighbours(cell)} & empty):
                part.append(random.choice(beside))
                empty.remove(part[-1])
        parts.append(part)
    return parts


def random_parts(random, style):
    if style == "flat":
        return cut_up(random, 1, [1, 2, 3, 4])
    if style == "low":
        return cut_up(random, 2, [3, 4, 5, 6])
    if style == "cube":
        return cut_up(random, 3, [6, 7, 9])
    if style == "tall":
        return cut_up(random, 4, [9, 10, 12])
    half = cut_up(random, random.choice([1, 1, 2]), [3, 4, 7, 9])
    if style == "twins":
        return half * 2
    if style == "mirrored":
        half = cut_up(random, 2, [7, 9, 11])
        return half + [[(-x, y, z) for x, y, z in part] for part in half]
    # Mirroring one piece often leaves a set with no tower.
    first, *others = cut_up(random, 2, [5, 6])
    return [[(-x, y, z) for x, y, z in first], *others]


def case_of(parts, most=None):
    pieces = PieceSet([Polycube(f"p{number}", part) for number, part in enumerate(parts)])
    height = pieces.cubes // 9
    towers = [
        frozenset(p.cells for p in tower) for tower in islice(fillings(box_cells(height), pieces), most)
    ]
    assert len(set(towers)) == len(towers)
    return Case(pieces, height, frozenset(towers))


def random_case(style, seed):
    random = Random(f"{style} {seed}")
    while True:
        parts = random_parts(random, style)
        if len(parts) <= 6 and len((case := case_of(parts, MOST_TOWERS)).towers) < MOST_TOWERS:
            return case


def column(height):
    return [(0, 0, z) for z in range(height)]


PLATE = sorted(box_cells(1))
NOTCHED = PLATE[1:]
RING = [cell for cell in PLATE if cell != (1, 1, 0)]

SPECIAL = {
    "one piece": [PLATE],
    "dominoes": [column(2)] * 9,
    "rods": [column(3)] * 9,
    "single cubes": [column(1)] * 18,
    "too long for the box": [column(4), column(2), column(3)],
    "pinned": [column(4), NOTCHED, NOTCHED, NOTCHED, [c for c in box_cells(2) if c[0] < 2 and c[1] < 2]],
    "pinned, with towers": [column(4), NOTCHED, NOTCHED, NOTCHED, NOTCHED[:5], column(3)],
    "pinned with a full storey": [[*PLATE, (1, 1, 1), (1, 1, 2), (1, 1, 3)], RING, RING, RING],
    "taller than a word": [column(4), *[NOTCHED] * 4, *[PLATE] * 5],
    "a piece longer than a word": [column(8), *[RING] * 8, PLATE],
}
STYLES = ["flat", "low", "cube", "tall", "twins", "mirrored", "spoilt"]


@pytest.fixture(
    scope="session", params=[*SPECIAL, *(f"{style}-{seed}" for style in STYLES for seed in range(4))]
)
def case(request):
    if request.param in SPECIAL:
        return case_of(SPECIAL[request.param])
    return random_case(*request.param.split("-"))
