"""The hook by which a game offers a solver of its own, faster than the plain one."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from icegames.search.budget import Budget, Meter
from icegames.search.moves import is_among
from icegames.search.outcomes import Verdict
from icegames.search.protocol import moves_of

LEAST_SECONDS, SLOWEST_NODES_A_SECOND = 3, 400_000

_being_asked: ContextVar[type | None] = ContextVar("being_asked", default=None)


class OwnSolver:
    """What a position's `own_solver()` returns. As it stands, it asks the position's `winning_moves`.

    A game overrides whatever it can do better. Each verdict is for the player to move in its position. Each
    method spends from `meter` and may raise OutOfBudget, and none is asked about a finished game.
    """

    has_lengths = False
    """Whether it has `length`. If not, the moves left come from the plain solver."""

    @property
    def is_ready(self) -> bool:
        """False while it has yet to load or compile, which it does inside `meter.paused()`."""
        return True

    def verdicts(self, position: Any, afters: Sequence[Any], meter: Meter) -> Iterator[tuple[Any, Verdict]]:
        """Each of `afters`, which are one move from `position`, with its verdict, in any order."""
        token = _being_asked.set(type(position))
        try:
            winning = list(position.winning_moves(budget=meter))
        finally:
            _being_asked.reset(token)
        for move in moves_of(position):
            after, verdict = position.play(move), Verdict.WIN if is_among(move, winning) else Verdict.LOSS
            if not after.is_over:
                yield after, verdict if after.to_move == position.to_move else verdict.opposite

    def verdict(self, position: Any, meter: Meter) -> Verdict:
        """One position's verdict, if there is a quicker way to it than the verdict of every move."""
        return Verdict.UNKNOWN

    def length(self, position: Any, verdict: Verdict, meter: Meter) -> int | None:
        """The moves left, or None to have them worked out from those of the positions that follow."""
        return None


def own_solver_of(position: Any) -> OwnSolver | None:
    # A `winning_moves` that puts the question back to us must not be asked again.
    if type(position) is _being_asked.get():
        return None
    # Not through __getattr__: a game that wraps another, and changes its rules, must not get its solver.
    if hasattr(type(position), "own_solver"):
        own: OwnSolver | None = position.own_solver()
        return own
    return OwnSolver() if callable(getattr(position, "winning_moves", None)) else None


def guarded(budget: Budget) -> Budget:
    """For a game's own solver. Where that is not compiled its nodes are slow, so a clock backs them up."""
    if budget.nodes is None or budget.seconds is not None:
        return budget
    return Budget(budget.nodes, max(LEAST_SECONDS, budget.nodes / SLOWEST_NODES_A_SECOND))
