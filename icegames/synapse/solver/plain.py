"""The fast solver's plain twin. It stands in where numba is missing, and serves the easier levels."""

from icegames.search.budget import Meter
from icegames.synapse.solver.state import State

MOST_REMEMBERED = 150_000


class PlainSolver:
    def __init__(self) -> None:
        self._known: dict[State, bool] = {}

    def wins(self, state: State, meter: Meter) -> bool:
        """Whether the player to move wins."""
        won = self._known.get(state)
        if won is None:
            meter.spend()
            children = sorted(state.children(), key=lambda child: len(list(child.children())))
            won = not all(self.wins(child, meter) for child in children)
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            self._known[state] = won
        return won
