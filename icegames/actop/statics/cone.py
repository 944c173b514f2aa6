"""Is a target a mixture of some columns? HiGHS suggests the answer, and exact arithmetic settles it."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import highspy
import numpy as np

from icegames.actop.statics.exact import (
    Mixture,
    Separator,
    Vector,
    combination,
    dot,
    simplex,
    solve_equations,
)

_NOISE = 1e-10
_PRIMAL_SIMPLEX = 4
_MANY_ROWS = 500
_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "presolve": "off",
    "solver": "simplex",
    "simplex_scale_strategy": 0,
    "simplex_iteration_limit": 100_000,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}


class Guess(NamedTuple):
    """What floating point believes. Nothing in it is trusted."""

    feasible: bool
    columns: list[int]
    """Those that make the mixture, or else those that the separator is perpendicular to."""
    rows: list[int]
    """Where the separator is not zero."""


class Cone:
    """All the mixtures of whole-number columns. Dividing each row by its unit brings it near 1.

    The program lets every amount go down to -t, and minimises t. If the columns span the space it is never
    infeasible, and when t > 0 its dual is an extreme separator: for a tower, one simple way to fall.
    """

    def __init__(self, columns: Sequence[Vector], units: Sequence[int]) -> None:
        self.columns = columns
        self._units = np.array(units, dtype=float)
        self._highs = self._program()

    def _program(self) -> Any:
        height, width = len(self._units), len(self.columns) + 1
        rows = np.fromiter(chain.from_iterable(self.columns), np.int32)
        values = np.fromiter(chain.from_iterable(map(dict.values, self.columns)), float) / self._units[rows]
        relief = -np.bincount(rows, values, height)
        relieved = np.flatnonzero(abs(relief) > _NOISE).astype(np.int32)
        highs = highspy.Highs()
        for option, setting in _OPTIONS.items():
            highs.setOptionValue(option, setting)
        cost = np.zeros(width)
        cost[-1] = 1
        nothing = np.zeros(0, np.int32)
        highs.addRows(height, np.zeros(height), np.zeros(height), 0, nothing, nothing, np.zeros(0))
        highs.addCols(
            width,
            cost,
            np.zeros(width),
            np.full(width, np.inf),
            len(rows) + len(relieved),
            np.fromiter(accumulate(map(len, self.columns), initial=0), np.int32),
            np.concatenate([rows, relieved]),
            np.concatenate([values, relief[relieved]]),
        )
        return highs

    def _scaled(self, vector: Vector, scale: int) -> Any:
        return np.array([vector.get(row, 0) / scale for row in range(len(self._units))]) / self._units

    def _aim_at(self, target: Vector, scale: int) -> None:
        wanted = self._scaled(target, scale)
        self._highs.changeRowsBounds(len(wanted), np.arange(len(wanted), dtype=np.int32), wanted, wanted)

    def guess(self, target: Vector, scale: int) -> Guess:
        self._aim_at(target, scale)
        if len(self._units) > _MANY_ROWS:  # The last target's answer then misleads more than it helps.
            self._highs.clearSolver()
        self._highs.run()
        solution = self._highs.getSolution()
        *amounts, shortfall = solution.col_value or [0.0]
        if shortfall <= _NOISE:
            return Guess(True, [index for index, amount in enumerate(amounts) if amount > _NOISE], [])
        return Guess(
            False,
            [index for index, gap in enumerate(solution.col_dual[:-1]) if abs(gap) <= _NOISE],
            [row for row, price in enumerate(solution.row_dual) if abs(price) > _NOISE],
        )

    def decide(self, target: Vector, scale: int) -> Mixture | Separator:
        """An exact proof, one way or the other. `scale` only brings the target near 1 for HiGHS."""
        guess = self.guess(target, scale)
        proof = self._mixture(guess, target) if guess.feasible else self._separator(guess, target)
        return proof or simplex(self.columns, target, len(self._units), guess.columns)

    def likely_mixture(self, target: Vector, scale: int) -> Mixture | None:
        """An exact mixture, if HiGHS suggests one. None proves nothing."""
        guess = self.guess(target, scale)
        return self._mixture(guess, target) if guess.feasible else None

    def _mixture(self, guess: Guess, target: Vector) -> Mixture | None:
        amounts = combination(self.columns, guess.columns, target)
        if amounts is None or any(amount < 0 for amount in amounts.numerators.values()):
            return None
        return Mixture(*amounts)

    def _separator(self, guess: Guess, target: Vector) -> Separator | None:
        rows = set(guess.rows)
        equations = [*((self.columns[index], 0) for index in guess.columns), (target, -1)]
        cut = [({row: a for row, a in left.items() if row in rows}, right) for left, right in equations]
        found = solve_equations([(left, right) for left, right in cut if left or right])
        if found is None or any(dot(column, found.numerators) < 0 for column in self.columns):
            return None
        return Separator(*found)

    def reach(self, start: Vector, steps: Sequence[Vector], scale: int, limit: float) -> float:
        """How many steps `start` can take, whichever step it is, and stay inside; in floating point."""
        highs, extra = self._highs, len(self.columns) + 1
        self._aim_at(start, scale)
        highs.changeColBounds(extra - 1, 0, 0)
        highs.setOptionValue("simplex_strategy", _PRIMAL_SIMPLEX)
        for number, step in enumerate(steps):
            column = -self._scaled(step, scale)
            rows = np.flatnonzero(column).astype(np.int32)
            highs.addCol(-1.0, 0.0, limit, len(rows), rows, column[rows])
            highs.run()
            if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
                limit = max(0.0, -highs.getObjectiveValue())
            else:
                limit = self._bisected(start, step, scale, limit)
            highs.changeColBounds(extra + number, 0, 0)
        highs.changeColBounds(extra - 1, 0, np.inf)
        return limit

    def _bisected(self, start: Vector, step: Vector, scale: int, limit: float) -> float:
        """The slow and sure way, for the rare program that HiGHS gives up on."""
        fresh, parts = Cone(self.columns, self._units.tolist()), 2**20
        low, high = 0, int(limit * parts) + 1
        while high - low > 1:
            middle = (low + high) // 2
            target = {row: start.get(row, 0) * parts + step.get(row, 0) * middle for row in {*start, *step}}
            inside = isinstance(fresh.decide(target, scale * parts), Mixture)
            low, high = (middle, high) if inside else (low, middle)
        return low / parts
