"""The fast solver's plain twin. It stands in where numba is missing, and serves the easier levels."""

from icegames.search.budget import Meter
from icegames.synapse.solver.base import Solver
from icegames.synapse.solver.state import State

MOST_REMEMBERED = 150_000


class PlainSolver(Solver):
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
