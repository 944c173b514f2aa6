"""Verdicts and lengths of several moves under one budget, from a solver that only says yes or no."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from icegames.errors import OutOfBudget
from icegames.search.budget import Budget, Meter
from icegames.synapse.solver.base import Solver
from icegames.synapse.solver.state import State

K = TypeVar("K")

FIRST_ROUND = 20_000


class Allowance(Meter):
    """A part of another meter's budget. What it spends, that meter spends too."""

    def __init__(self, whole: Meter, nodes: float, seconds: float | None = None) -> None:
        nodes = max(0, min(nodes, whole.nodes_left))
        super().__init__(Budget(None if nodes == float("inf") else int(nodes), seconds))
        self._whole = whole

    @classmethod
    def share(cls, whole: Meter, part: float) -> "Allowance":
        return cls(whole, whole.nodes_left * part, max(0, whole.seconds_left * part))

    def spend(self, nodes: int = 1) -> None:
        self._whole.spend(nodes)
        super().spend(nodes)


def verdicts(solver: Solver, states: Mapping[K, State], meter: Meter) -> Iterator[tuple[K, bool]]:
    """Whether each state is won, easiest first, so that one hard state cannot use up the budget of all."""
    waiting, nodes = dict(states), FIRST_ROUND
    while waiting:
        for name, state in list(waiting.items()):
            try:
                won = solver.wins(state, Allowance(meter, nodes))
            except OutOfBudget:
                meter.spend(0)
            else:
                del waiting[name]
                yield name, won
        nodes *= 4


def ends_within(solver: Solver, state: State, won: bool, moves: int, meter: Meter) -> bool:
    """Whether the player to move can win (if `won`), or can be beaten, in at most `moves` moves.

    A win takes an odd number of moves and a loss an even one, and so must `moves` be.
    """
    return solver.wins(state.within(moves + 1), meter) == won


def length(solver: Solver, state: State, won: bool, meter: Meter) -> int:
    """The moves left when the winner hurries and the loser delays. `won` is the state's verdict."""
    moves = int(won)
    while moves + 2 <= state.most_moves and not ends_within(solver, state, won, moves, meter):
        moves += 2
    return moves
