"""The truth about positions of any game, from whichever exact solver can reach it."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from icegames.errors import OutOfBudget
from icegames.search.backward import all_outcomes
from icegames.search.budget import Budget, BudgetLike, Meter, raise_if_cancelled
from icegames.search.outcomes import UNKNOWN, Outcome, Verdict, final_verdict, seen_from
from icegames.search.protocol import Position, moves_of
from icegames.search.solver import Solver

LEAST_SECONDS, SLOWEST_NODES_A_SECOND = 3, 400_000


def has_own_solver(position: Position) -> bool:
    return callable(getattr(position, "winning_moves", None))


def guarded_meter(position: Any, budget: Budget) -> Meter:
    """For a game's own solver. Where that is not compiled its nodes are slow, so a clock backs them up."""
    # A solver that must load or compile itself does so now, before the clock starts.
    with suppress(OutOfBudget):
        position.winning_moves(budget=Budget(nodes=0, seconds=1))
    if budget.nodes is None or budget.seconds is not None:
        return Meter(budget)
    return Meter(Budget(budget.nodes, max(LEAST_SECONDS, budget.nodes / SLOWEST_NODES_A_SECOND)))


class Oracle:
    """Remembers all that it proves, so each question may have its own budget and none is worked out twice."""

    def __init__(self) -> None:
        self._solver = Solver()
        self._others: dict[Hashable, Outcome] = {}

    def known(self, position: Position) -> Outcome:
        """What is proved so far, with no search."""
        if position.is_over:
            return Outcome(final_verdict(position, position.to_move), 0)
        return self._solver.known.get(position.key) or self._others.get(position.key, UNKNOWN)

    def learn(self, position: Position, outcome: Outcome) -> None:
        if self.known(position).moves_left is None:
            self._others[position.key] = outcome

    def solve(self, position: Position, budget: BudgetLike) -> Outcome:
        """By the plain solver, which also gives the moves left. Raises OutOfBudget."""
        outcome = self.known(position)
        if outcome.moves_left is not None or outcome.verdict is Verdict.DRAW:
            return outcome
        self._solver.meter = meter = Meter.of(budget)
        try:
            return self._solver.solve(position)
        except RecursionError:
            self._others.update(all_outcomes(position, meter))
            return self.known(position)

    def ask_game(self, position: Any, budget: BudgetLike) -> list[Any]:
        """The winning moves, by the game's own solver. Raises OutOfBudget."""
        winning = list(position.winning_moves(budget=budget))
        self.learn(position, Outcome(Verdict.WIN if winning else Verdict.LOSS))
        for move in moves_of(position):
            after = position.play(move)
            verdict = Verdict.WIN if move in winning else Verdict.LOSS
            self.learn(after, seen_from(position, after, Outcome(verdict)))
        return winning

    def move_outcomes(self, position: Position, budget: BudgetLike) -> list[tuple[Any, Outcome]]:
        """Each move with its outcome for the player who makes it. Raises OutOfBudget."""
        meter = Meter.of(budget)
        afters = [(move, position.play(move)) for move in moves_of(position)]
        if any(self.known(after) == UNKNOWN for _, after in afters):
            if has_own_solver(position):
                self.ask_game(position, meter)
            else:
                for _, after in afters:
                    self.solve(after, meter)
        return [(move, seen_from(position, after, self.known(after))) for move, after in afters]

    def try_to_solve(self, position: Position, budget: BudgetLike) -> bool:
        meter = Meter.of(budget)
        with suppress(OutOfBudget):
            self.solve(position, meter)
            return True
        raise_if_cancelled(meter)
        return False
