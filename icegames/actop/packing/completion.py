"""Finish a partial tower, or prove that it cannot be finished."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from icegames.actop.packing.box import bits, first_bit
from icegames.actop.packing.cover import Cover, GaveUp
from icegames.actop.packing.puzzle import Puzzle, Start, puzzle_of, without
from icegames.actop.packing.towers import masks_in_box, sound_tower
from icegames.actop.polycube import Polycube
from icegames.actop.sets import STANDARD
from icegames.actop.tower import Tower
from icegames.errors import SettingError, excerpt
from icegames.search.budget import BudgetLike, Meter

ATTEMPT_NODES = 200
ATTEMPTS_ALONE = 12
TABLE_BYTES = 24_000_000


def complete_tower(
    tower: Tower, pieces: Iterable[Polycube] = STANDARD, budget: BudgetLike = None
) -> Tower | None:
    """A perfect tower that starts with this tower's pieces, or None when it is proved that there is none.

    Those pieces may be anywhere in the box, even in the air. The others follow, from the floor up.

    >>> start = actop.Tower.from_cells([[(0, 0, 0), (1, 0, 0), (2, 0, 0)]])
    >>> actop.complete_tower(start, actop.PieceSet.from_text("I3 x3")).pieces[-1]
    Piece(name='I3', cells=((0, 2, 0), (1, 2, 0), (2, 2, 0)))
    """
    puzzle, tower = puzzle_of(pieces), sound_tower(tower)
    filled, stock = 0, puzzle.stock
    for piece, mask in zip(tower.pieces, masks_in_box(tower, puzzle.height), strict=True):
        kind = puzzle.kind_of.get(mask)
        if kind is None or not stock[kind]:
            key = "packing.not_in_set" if kind is None else "packing.none_left"
            raise SettingError(key, name=excerpt(piece.name))
        filled, stock = filled | mask, without(stock, kind)
    masks = find_filling(puzzle, Start(filled, stock), Meter.of(budget), Random(0))
    return None if masks is None else puzzle.tower(masks, tower.pieces)


def find_filling(puzzle: Puzzle, start: Start, meter: Meter, random: Random) -> list[int] | None:
    """Short fresh attempts settle most towers. For the others they take turns with one exhaustive search."""
    cover, empty, walk = Cover(puzzle, meter, random), puzzle.box ^ start.filled, None
    attempt = 0
    while True:
        attempt += 1
        # 1, 2, 1, 4, 1, 2, 1, 8...: mostly short, yet sooner or later as long as a proof needs.
        effort = attempt & -attempt
        with suppress(GaveUp):
            masks = cover.attempt(empty, start.stock, ATTEMPT_NODES * effort)
            return None if masks is None else sorted(masks, key=first_bit)
        if attempt >= ATTEMPTS_ALONE:
            from icegames.actop.packing.walk import Walk  # Late, since it loads numba.

            walk = walk or Walk(puzzle, start, TABLE_BYTES)
            for _ in range(effort):
                towers, nodes = walk.advance(meter, most_towers=1)
                meter.spend(nodes)
                if len(towers):
                    return _masks(towers[0].tolist(), empty)
                if walk.finished:
                    return None


def _masks(labels: list[int], region: int) -> list[int]:
    masks: dict[int, int] = {}
    for bit in bits(region):
        masks[labels[bit]] = masks.get(labels[bit], 0) | 1 << bit
    return list(masks.values())
