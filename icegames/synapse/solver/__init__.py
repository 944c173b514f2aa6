"""The exact solver behind `analyse` and the computer players. numba loads on the first search."""

from functools import cache
from typing import Protocol

from icegames.search.budget import Meter
from icegames.synapse.solver.plain import PlainSolver
from icegames.synapse.solver.state import State

__all__ = ["warm_up"]


class Solver(Protocol):
    def wins(self, state: State, meter: Meter) -> bool:
        """Whether the player to move wins. Raises OutOfBudget, and remembers what it proved until then."""


@cache
def default_solver() -> Solver:
    """The one solver that every search of this process shares."""
    return PlainSolver()


def warm_up() -> None:
    """Compile the solver, or load it from numba's cache, so that the first hint does not wait for that."""
    default_solver()
