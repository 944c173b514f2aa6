"""The exact chance of winning against an opponent who errs with probability p."""

from collections.abc import Hashable
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from icegames.errors import SettingError, excerpt, whole_number
from icegames.search.budget import BudgetLike
from icegames.search.outcomes import Verdict
from icegames.search.protocol import GameError, Position, moves_of, require_game
from icegames.search.solver import Solver

Polynomial = list[Fraction]
"""Coefficients, the constant first: far quicker than sympy's own while the tree is walked."""


def win_probability(
    position: Position,
    player: int | None = None,
    *,
    tuned_for: float | None = None,
    budget: BudgetLike = 200_000,
) -> Any:
    """A sympy polynomial in `Symbol("p")`: the chance that `player`, by default the one to move, wins.

    Whenever the opponent has a mistake to make (a move that worsens their verdict), they make one with
    probability p. Among their mistakes, or their sound moves, all are equally likely.

    The best trap can depend on p, and one polynomial describes one strategy. This is the strategy that is
    best against an opponent who rarely errs, or else best at p = `tuned_for`.

    >>> search.win_probability(search.Nim(2, 2))
    p
    """
    import sympy

    require_game(position)
    hero = position.to_move if player is None else whole_number("player", player, 1, 2)
    if tuned_for is not None and not (
        hasattr(tuned_for, "__float__") and not getattr(tuned_for, "ndim", 0) and 0 <= float(tuned_for) <= 1
    ):
        raise SettingError("search.bad_probability", value=excerpt(repr(tuned_for)))
    at = None if tuned_for is None else Fraction(float(tuned_for))
    solver = Solver()
    solver.solve_plainly(position, budget)
    try:
        terms = _Chances(hero, at, solver).of(position)
    except RecursionError:
        raise GameError("search.too_deep") from None
    p = sympy.Symbol("p")
    return sympy.Add(*(sympy.Rational(c.numerator, c.denominator) * p**k for k, c in enumerate(terms)))


class _Chances:
    def __init__(self, hero: int, at: Fraction | None, solver: Solver) -> None:
        self.hero, self.at, self.solver = hero, at, solver
        self.known: dict[Hashable, Polynomial] = {}

    def of(self, position: Position) -> Polynomial:
        if position.key not in self.known:
            self.known[position.key] = self._work_out(position)
        return self.known[position.key]

    def _work_out(self, position: Position) -> Polynomial:
        verdict, ours = self.solver.known(position).verdict, position.to_move == self.hero
        if verdict is (Verdict.WIN if ours else Verdict.LOSS):
            return [Fraction(1)]
        if position.is_over:
            return []
        chances = [self.of(position.play(move)) for move in moves_of(position)]
        if ours:
            length = max(map(len, chances))
            return max(chances, key=lambda chance: self._merit(chance, length))
        sound = [outcome.verdict is verdict for outcome in self.solver.known_outcomes(position)]
        right = _mean([chance for chance, is_sound in zip(chances, sound, strict=True) if is_sound])
        if all(sound):
            return right
        wrong = _mean([chance for chance, is_sound in zip(chances, sound, strict=True) if not is_sound])
        gain = [b - a for a, b in zip_longest(right, wrong, fillvalue=Fraction(0))]
        return [a + b for a, b in zip_longest(right, [Fraction(0), *gain], fillvalue=Fraction(0))]

    def _merit(self, chance: Polynomial, length: int) -> list[Any]:
        """Near p = 0 the lowest power that differs decides."""
        value = 0 if self.at is None else sum(c * self.at**k for k, c in enumerate(chance))
        return [value, *chance, *[0] * (length - len(chance))]


def _mean(polynomials: list[Polynomial]) -> Polynomial:
    return [
        Fraction(sum(terms), len(polynomials)) for terms in zip_longest(*polynomials, fillvalue=Fraction(0))
    ]
