"""Exact chances of winning, when tiles are drawn at random and everyone plays their best."""

from fractions import Fraction
from typing import Any

from icegames.actop.lookahead import checked_position, future_key, safe_steps
from icegames.actop.position import Phase, Position
from icegames.actop.steps import Draw, Step
from icegames.errors import SettingError
from icegames.search.budget import BudgetLike, Meter


class _Expectimax:
    """One seat's chance: the mean at a draw, the best at its side's steps, the worst at its rival's."""

    def __init__(self, position: Position, budget: BudgetLike) -> None:
        if position.rules.is_competitive and position.rules.players > 2:
            raise SettingError("actop.too_many_rivals")
        self.seat = position.seat
        self.meter = Meter.of(budget)
        self._known: dict[Any, Fraction] = {}

    def value(self, position: Position) -> Fraction:
        if position.is_over:
            return Fraction(self.seat in position.winners)
        key = future_key(position), position.scores, position.tower.pieces[position.turn :]
        if key not in self._known:
            self._known[key] = self._mean(position) if position.phase is Phase.DRAW else self._best(position)
        return self._known[key]

    def _mean(self, position: Position) -> Fraction:
        odds = position.draw_odds().items()
        return sum((chance * self.value(position.after(Draw(size))) for size, chance in odds), Fraction(0))

    def _best(self, position: Position) -> Fraction:
        ours = position.seat == self.seat or not position.rules.is_competitive
        # Whoever has no safe step topples the tower.
        best = Fraction(not ours)
        for _, after in safe_steps(position, self.meter):
            best = (max if ours else min)(best, self.value(after))
            if best == ours:
                break
        return best


def win_probability(position: Position, budget: BudgetLike = None) -> Fraction:
    """The chance that the player whose turn it is wins, or their team. Raises OutOfBudget past the budget.

    >>> game = actop.Game("solo", pieces=actop.PieceSet.from_text("I2 x2"))
    >>> actop.win_probability(game.position)
    Fraction(1, 1)
    """
    position = checked_position(position)
    return _Expectimax(position, budget).value(position)


def step_probabilities(position: Position, budget: BudgetLike = None) -> dict[Step, Fraction]:
    """That player's chance after each legal step, or after each tile that could be drawn."""
    position = checked_position(position)
    search = _Expectimax(position, budget)
    safe = dict(safe_steps(position, search.meter))
    return {
        step: search.value(safe[step]) if step in safe else Fraction(0) for step in position.legal_moves()
    }
