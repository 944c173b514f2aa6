"""The plain exact solver, for any game: who wins, and in how many moves."""

from collections.abc import Hashable
from typing import Any

from icegames.search.budget import BudgetLike, Meter
from icegames.search.outcomes import Outcome, final_verdict
from icegames.search.protocol import Position, moves_of


class Solver:
    """Solves positions of one game and remembers them, so that questions about one tree share their work."""

    def __init__(self, budget: BudgetLike = None) -> None:
        self.meter = Meter.of(budget)
        self.known: dict[Hashable, Outcome] = {}

    def solve(self, position: Position) -> Outcome:
        key = position.key
        if key not in self.known:
            self.meter.spend()
            if outcomes := [self.outcome_of(position, move) for move in moves_of(position)]:
                self.known[key] = max(outcomes, key=lambda outcome: outcome.preference)
            else:
                self.known[key] = Outcome(final_verdict(position, position.to_move), 0)
        return self.known[key]

    def outcome_of(self, position: Position, move: Any) -> Outcome:
        after = position.play(move)
        verdict, moves_left = self.solve(after)
        assert moves_left is not None
        return Outcome(verdict if after.to_move == position.to_move else verdict.opposite, moves_left + 1)

    def move_outcomes(self, position: Position) -> dict[Any, Outcome]:
        return {move: self.outcome_of(position, move) for move in moves_of(position)}

    def best_move(self, position: Position) -> Any:
        return max(moves_of(position), key=lambda move: self.outcome_of(position, move).preference)

    def best_line(self, position: Position) -> list[Any]:
        line = []
        while not position.is_over:
            line.append(self.best_move(position))
            position = position.play(line[-1])
        return line


def solve(position: Position, budget: BudgetLike = None) -> Outcome:
    """The outcome for the player to move. Raises OutOfBudget past the budget."""
    return Solver(budget).solve(position)


def move_outcomes(position: Position, budget: BudgetLike = None) -> dict[Any, Outcome]:
    """Each legal move's outcome for the player who makes it. Raises OutOfBudget past the budget."""
    return Solver(budget).move_outcomes(position)
