"""The speed of exact stability verdicts, beside OR-Tools' GLOP in floating point, and how drops turn out."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from ortools.linear_solver import pywraplp

from benchmarks.actop_samples import finished_towers, random_drops
from benchmarks.report import report, timed
from icegames import actop

TOWERS = 12
DROPS = 1000
LARGE_SIZES = (120, 240, 480)


def glop_stands(tower: actop.Tower) -> bool:
    """The balance model as one would first write it: a force at each corner of each face, and no proof."""
    solver = pywraplp.Solver.CreateSolver("GLOP")
    loads = [[(x, y, 1.0) for x, y, _ in piece.cells] for piece in tower.pieces]
    for x, y, z in tower.stones:
        loads[tower.owners[x, y, z - 1]].append((x, y, (4 / 7) ** 3))
    rows = []
    for load in loads:
        totals = map(sum, zip(*((weight, weight * x, weight * y) for x, y, weight in load), strict=True))
        rows.append([solver.Constraint(total, total) for total in totals])
    for lower, upper, (x, y, _) in actop.resting_faces(tower):
        for dx, dy in ((-0.499, -0.499), (-0.499, 0.499), (0.499, -0.499), (0.499, 0.499)):
            force = solver.NumVar(0, solver.infinity(), "")
            for piece, sign in ((upper, 1), (lower, -1)):
                for row, lever in (
                    zip(rows[piece], (1, x + dx, y + dy), strict=True) if piece is not None else ()
                ):
                    row.SetCoefficient(force, sign * lever)
    return bool(solver.Solve() == solver.OPTIMAL)


def milliseconds(
    work: Callable[[actop.Tower], object], towers: Sequence[actop.Tower], runs: int
) -> list[float]:
    """For each tower, the best of some runs."""
    return [1000 * min(timed(partial(work, tower))[1] for _ in range(runs)) for tower in towers]


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms"


def last_drops(tower: actop.Tower, pieces: actop.PieceSet) -> list[actop.Tower]:
    """The tower with its last piece in each other legal place: a mixture of all three verdicts."""
    game = actop.Game.from_tower(tower, pieces=pieces)
    position = game.undo_turn()
    return [position.tower.with_piece(drop.piece) for drop in position.placements()]


def speeds(pieces: actop.PieceSet) -> None:
    towers, size = finished_towers(pieces, TOWERS), f"{len(pieces)} pieces"
    mixed = [other for tower in towers for other in last_drops(tower, pieces)]
    for kind, sample in (("standing", towers), ("any last drop", mixed)):
        times = milliseconds(actop.check_stability, sample, 5)
        report(f"{size}, {kind}: balance verdict with exact proof", spread(times))
        report(f"{size}, {kind}: GLOP, floating point only", spread(milliseconds(glop_stands, sample, 5)))
    doubtful = [tower for tower in mixed if not actop.check_stability(tower).stands][:TOWERS]
    leaning = partial(actop.check_stability, model="leaning")
    report(f"{size}: leaning verdict where balance fails", spread(milliseconds(leaning, doubtful, 1)))
    report(f"{size}: tilt margin", spread(milliseconds(actop.tilt_margin, towers, 1)))
    shaken = partial(actop.check_stability, tilt=1)
    report(f"{size}: verdict on a table shaken by 1°", spread(milliseconds(shaken, towers, 1)))
    verified = milliseconds(lambda tower: actop.check_stability(tower).verify(), towers[:3], 1)
    report(f"{size}: verdict verified with sympy", spread(verified))


def stacked(size: int) -> list[list[tuple[int, int, int]]]:
    """Perfect towers of the standard set, one on another."""
    towers = [actop.random_perfect_tower(seed=seed) for seed in range(size // len(actop.STANDARD))]
    return [
        [(x, y, z + number * tower.height) for x, y, z in piece.cells]
        for number, tower in enumerate(filter(None, towers))
        for piece in tower.pieces
    ]


def large_towers(size: int) -> None:
    pieces = stacked(size)
    tower = actop.Tower.from_cells(pieces)
    toppling = actop.Tower.from_cells([*pieces, [(x, 0, tower.height) for x in (2, 3, 4)]])
    works: dict[str, Callable[[], object]] = {
        "balance verdict": partial(actop.check_stability, tower),
        "GLOP, floating point only": partial(glop_stands, tower),
        "leaning verdict, with a rod that falls off the top": partial(
            actop.check_stability, toppling, "leaning"
        ),
    }
    if size < max(LARGE_SIZES):
        works["tilt margin"] = partial(actop.tilt_margin, tower)
    for name, work in works.items():
        report(f"{size} pieces: {name}", f"{timed(work)[1]:.2f} s")


def shares() -> None:
    results = [actop.check_stability(tower) for tower in random_drops(DROPS)]
    counts = Counter(result.verdict for result in results)
    report(f"{DROPS:,} random drops", ", ".join(f"{count} {name}" for name, count in counts.most_common()))
    agreed = sum(glop_stands(result.tower) == result.stands for result in results)
    report("GLOP agrees on whether they stand", f"{agreed:,} of {DROPS:,}")
    margin = statistics.median(result.margin for result in results if result.stands)
    report("median margin of those that stand", f"{margin:.1f}°")


if __name__ == "__main__":
    speeds(actop.STANDARD)
    speeds(actop.PROFESSIONAL)
    for size in LARGE_SIZES:
        large_towers(size)
    shares()
