"""Linear algebra in whole numbers: no rounding anywhere."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import chain
from math import gcd
from typing import NamedTuple

Vector = dict[int, int]
"""A sparse vector: the entries that are not zero, by index."""

_CONSTANT = -1
_MANY_EQUATIONS = 200


class Ratios(NamedTuple):
    """A sparse vector of fractions over one positive denominator."""

    numerators: Vector
    denominator: int


class Mixture(Ratios):
    """How much of each column, never a negative amount, adds up to the target."""


class Separator(Ratios):
    """Farkas's proof that no mixture exists: y·column ≥ 0 for every column, yet y·target < 0."""


def dot(a: Vector, b: Vector) -> int:
    return sum([value * b[index] for index, value in a.items() if index in b])


def solve_equations(equations: Sequence[tuple[Vector, int]]) -> Ratios | None:
    """One solution of equations given as (coefficients, right-hand side), or None if there is none."""
    uses = Counter(chain.from_iterable(coefficients for coefficients, _ in equations))
    pivots: list[tuple[int, Vector]] = []
    values = {_CONSTANT: 1}
    rows = [{**left, _CONSTANT: -right} if right else left for left, right in equations]
    for row in _triangular(rows) if len(rows) > _MANY_EQUATIONS else rows:
        for unknown, pivot_row in pivots:
            if unknown in row:
                row = _eliminated(unknown, row, pivot_row)
        if unknowns := [unknown for unknown in row if unknown not in values]:
            # The rarest unknown keeps the later rows sparse.
            pivots.append((min(unknowns, key=uses.__getitem__), row))
        elif dot(row, values):
            return None
        # A value that is known early need not be eliminated from any later row.
        while pivots and len([unknown for unknown in pivots[-1][1] if unknown not in values]) == 1:
            values = _with_value(*pivots.pop(), values)
    for unknown, row in reversed(pivots):
        values = _with_value(unknown, row, values)
    denominator = values.pop(_CONSTANT)
    return Ratios({unknown: value for unknown, value in values.items() if value}, denominator)


def _triangular(rows: list[Vector]) -> list[Vector]:
    """Rows with the same solutions, of which each has an unknown that no earlier one has, or has none.

    Always eliminating with the shortest row keeps the rows of a large tower sparse.
    """
    waiting, done = dict(enumerate(rows)), []
    rows_with: dict[int, set[int]] = defaultdict(set)
    for number, row in waiting.items():
        for unknown in row:
            rows_with[unknown].add(number)
    heapify(queue := [(len(row), number) for number, row in waiting.items()])
    while queue:
        length, number = heappop(queue)
        if number not in waiting or len(waiting[number]) != length:
            continue
        done.append(row := waiting.pop(number))
        for unknown in row:
            rows_with[unknown].discard(number)
        if unknowns := row.keys() - {_CONSTANT}:
            pivot = min(unknowns, key=lambda unknown: len(rows_with[unknown]))
            for other in list(rows_with[pivot]):
                reduced = waiting[other] = _eliminated(pivot, waiting[other], row)
                for unknown in row:
                    (rows_with[unknown].add if unknown in reduced else rows_with[unknown].discard)(other)
                heappush(queue, (len(reduced), other))
    return done[::-1]


def _with_value(unknown: int, row: Vector, values: Vector) -> Vector:
    """Solve the row for one unknown. The values share a denominator, which is the constant's value."""
    rest, coefficient = dot(row, values), row[unknown]
    common = gcd(rest, coefficient) * (1 if coefficient > 0 else -1)
    if (scale := coefficient // common) != 1:
        values = {index: value * scale for index, value in values.items()}
    values[unknown] = -rest // common
    return values


def _eliminated(unknown: int, row: Vector, pivot_row: Vector) -> Vector:
    keep, take = pivot_row[unknown], row[unknown]
    mixed = {index: value * keep for index, value in row.items()}
    for index, value in pivot_row.items():
        mixed[index] = mixed.get(index, 0) - value * take
    common = gcd(*mixed.values())
    return {index: value // common for index, value in mixed.items() if value}


def combination(columns: Sequence[Vector], chosen: Iterable[int], target: Vector) -> Ratios | None:
    """Amounts of the chosen columns, of either sign, that add up to the target."""
    rows: dict[int, Vector] = {row: {} for row in target}
    for index in chosen:
        for row, value in columns[index].items():
            rows.setdefault(row, {})[index] = value
    # The last rows are the top of a tower, whose forces depend on nothing below.
    return solve_equations([(rows[row], target.get(row, 0)) for row in sorted(rows, reverse=True)])


def simplex(
    columns: Sequence[Vector], target: Vector, rows: int, promising: Iterable[int] = ()
) -> Mixture | Separator:
    """The first phase of the simplex method. Bland's rule, with the promising columns first, makes it end."""
    real = len(columns)
    every = [*columns, *({row: -1 if target.get(row, 0) < 0 else 1} for row in range(rows))]
    order = list(dict.fromkeys([*promising, *range(real)]))
    rank = {index: place for place, index in enumerate([*range(real, real + rows), *order])}
    basis = set(range(real, real + rows))
    while True:
        amounts = combination(every, basis, target)
        assert amounts is not None
        if all(index < real for index in amounts.numerators):
            return Mixture(*amounts)
        prices = solve_equations([(every[index], -(index >= real)) for index in basis])
        assert prices is not None
        entering = next((index for index in order if dot(columns[index], prices.numerators) < 0), None)
        if entering is None:
            return Separator(*prices)
        change = combination(every, basis, columns[entering])
        assert change is not None
        limits = [
            (Fraction(amounts.numerators.get(index, 0), rate), rank[index], index)
            for index, rate in change.numerators.items()
            if rate > 0
        ]
        basis.remove(min(limits)[2])
        basis.add(entering)
