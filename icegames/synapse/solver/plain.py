"""What a solver of states offers, and the fast solver's plain twin."""

from abc import ABC, abstractmethod

from icegames.search.budget import Meter
from icegames.synapse.solver.state import State

MOST_REMEMBERED = 150_000


class StateSolver(ABC):
    @abstractmethod
    def winning_target(self, state: State, meter: Meter) -> int | None:
        """The square that a winning move aims at, or None if the player to move loses.

        Raises OutOfBudget, and remembers much of what it proved until then.
        """

    def wins(self, state: State, meter: Meter) -> bool:
        return self.winning_target(state, meter) is not None


class PlainSolver(StateSolver):
    """It stands in where numba is missing, and serves the easier levels."""

    def __init__(self) -> None:
        self._known: dict[State, int | None] = {}

    def winning_target(self, state: State, meter: Meter) -> int | None:
        try:
            return self._known[state]
        except KeyError:
            meter.spend()
        children = sorted(state.children(), key=State.choices)
        target = next((child.square for child in children if not self.wins(child, meter)), None)
        if len(self._known) >= MOST_REMEMBERED:
            self._known.clear()
        self._known[state] = target
        return target
