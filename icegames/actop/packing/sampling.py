"""Draw a perfect tower at random."""

from collections.abc import Iterable

from icegames.actop.packing.box import box_rotations, first_bit, turned
from icegames.actop.packing.census import Census, TooLarge, census_starts
from icegames.actop.packing.completion import find_filling
from icegames.actop.packing.estimate import seeded
from icegames.actop.packing.puzzle import Puzzle, Start, puzzle_of
from icegames.actop.polycube import Polycube
from icegames.actop.sets import STANDARD
from icegames.actop.tower import Tower
from icegames.errors import OutOfBudget, flag
from icegames.search.budget import BudgetLike, Meter

CENSUS_BYTES = 64_000_000

_latest: dict[Puzzle, Census | None] = {}


def random_perfect_tower(
    pieces: Iterable[Polycube] = STANDARD,
    seed: int | None = None,
    budget: BudgetLike = None,
    uniform: bool | None = None,
) -> Tower | None:
    """A perfect tower at random, or None if the set has none. A seed always gives the same tower.

    Every tower has exactly the same chance if the set's counts fit in 64 MB, as the standard set's do. Larger
    sets, the professional among them, get a randomised search, which favours some towers. `uniform=True`
    raises OutOfBudget rather than do that; `uniform=False` always does, and spares the first draw's count.

    >>> actop.random_perfect_tower(actop.PieceSet.from_text("I3 x3"), seed=1).height
    1
    """
    puzzle, meter, random = puzzle_of(pieces), Meter.of(budget), seeded(seed)
    census = _census(puzzle, meter) if flag("uniform", uniform) or uniform is None else None
    if census is not None:
        masks = census.draw(random) if census.total else None
    elif uniform:
        raise OutOfBudget("packing.not_uniform")
    else:
        rotation = random.choice(box_rotations(puzzle.height))
        masks = find_filling(puzzle, Start(0, puzzle.stock), meter, random)
        masks = masks and [turned(mask, rotation) for mask in masks]
    return None if masks is None else puzzle.tower(sorted(masks, key=first_bit))


def _census(puzzle: Puzzle, meter: Meter) -> Census | None:
    """Only the latest is kept, since each is large."""
    try:
        return _latest[puzzle]
    except KeyError:
        _latest.clear()
    try:
        census = Census(puzzle, census_starts(puzzle), meter, CENSUS_BYTES, keep=True)
    except TooLarge:
        census = None
    _latest[puzzle] = census
    return census
