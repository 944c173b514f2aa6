"""What the plain solver and the fast one both offer."""

from abc import ABC, abstractmethod

from icegames.search.budget import Meter
from icegames.synapse.solver.state import State


class Solver(ABC):
    @abstractmethod
    def winning_target(self, state: State, meter: Meter) -> int | None:
        """The square that a winning move aims at, or None if the player to move loses.

        Raises OutOfBudget, and remembers much of what it proved until then.
        """

    def wins(self, state: State, meter: Meter) -> bool:
        return self.winning_target(state, meter) is not None
