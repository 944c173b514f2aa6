"""Estimate the number of towers of a set too large to count.

This is Knuth's estimate of a tree's size, with a population in place of one random path. At each step every
partial tower takes every piece that fits. A sample goes on, weighted to stand for those left out.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from random import Random
from statistics import fmean, stdev

import numpy as np

from icegames.actop.packing.front import Array, Fronts
from icegames.actop.packing.puzzle import puzzle_of
from icegames.actop.polycube import Polycube
from icegames.actop.sets import STANDARD
from icegames.errors import not_wanted, whole_number
from icegames.locale import format_number, tr
from icegames.search.budget import BudgetLike, Meter

POPULATION = 400
MAX_RUNS = 100_000
# The sample favours smooth fronts, and stocks with many placements. That never biases the mean.
COST_OF_A_FACE = 0.2


@dataclass(frozen=True, repr=False)
class Estimate:
    """The mean of independent runs, and its standard error. It is no number, so never passes for a count."""

    value: float
    standard_error: float
    runs: int

    def __repr__(self) -> str:
        if not self.value:
            return tr("packing.estimate_none")
        return tr("packing.estimate", value=_rounded(self.value, 2), error=_rounded(self.standard_error, 1))


def estimate_perfect_towers(
    pieces: Iterable[Polycube] = STANDARD, seed: int | None = 0, runs: int = 20, budget: BudgetLike = None
) -> Estimate:
    """An unbiased estimate of the number of perfect towers. Four times the runs halve its error."""
    fronts, meter = Fronts(puzzle_of(pieces)), Meter.of(budget)
    generator = np.random.default_rng(seeded(seed).getrandbits(64))
    results = [_run(fronts, generator, meter) for _ in range(whole_number("runs", runs, 2, MAX_RUNS))]
    return Estimate(fmean(results), stdev(results) / len(results) ** 0.5, len(results))


def seeded(seed: int | None) -> Random:
    if not isinstance(seed, Integral | None):
        raise not_wanted("seed", seed, "common.a_seed")
    return Random(None if seed is None else int(seed))


def _run(fronts: Fronts, generator: np.random.Generator, meter: Meter) -> float:
    puzzle = fronts.puzzle
    ease = np.log([1 + len(masks) for masks in puzzle.placements])
    log_factorial = np.cumsum(np.log([1, *range(1, max(puzzle.stock) + 1)]))  # Twins have fewer orders.
    filled, base = np.zeros(1, fronts.word), np.zeros(1, int)
    left, weight = np.array([puzzle.stock]), np.ones(1)
    for _ in puzzle.pieces:
        moves = fronts.moves(filled, base, left > 0)
        meter.spend(len(moves.parent))
        if not len(moves.parent):
            return 0.0
        kind = fronts.kinds[moves.placement]
        promise = (left @ ease)[moves.parent] - ease[kind]
        promise += np.log(left[moves.parent, kind]) - log_factorial[left].sum(axis=1)[moves.parent]
        promise -= COST_OF_A_FACE * fronts.roughness(moves.filled, moves.base)
        kept, chance = _sample(weight[moves.parent] * np.exp(promise - promise.max()), generator)
        parent = moves.parent[kept]
        filled, base, left, weight = (
            moves.filled[kept],
            moves.base[kept],
            left[parent],
            weight[parent] / chance,
        )
        left[np.arange(len(kept)), kind[kept]] -= 1
    return float(weight.sum())


def _sample(merit: Array, generator: np.random.Generator) -> tuple[Array, Array]:
    """The indices kept, about POPULATION at most, and the chance that each had."""
    chance = (
        np.minimum(1, POPULATION * merit / merit.sum()) if len(merit) > POPULATION else np.ones(len(merit))
    )
    kept = np.flatnonzero(np.diff(np.floor(generator.random() + np.cumsum(chance)), prepend=0))
    return kept, chance[kept]


def _rounded(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    if int(exponent) < 6:
        return format_number(round(float(f"{mantissa}e{exponent}")))
    power = str(int(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{format_number(float(mantissa), digits - 1)} × 10{power}"
