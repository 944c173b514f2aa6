"""The opening book."""

from icegames.search.solver import Outcome
from icegames.synapse.solver.state import State


def look_up(state: State) -> Outcome | None:
    """What the book knows for the player to move."""
    return None
