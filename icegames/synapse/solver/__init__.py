"""The exact solver behind `analyse` and the computer players. numba loads on the first search."""

from functools import cache
from threading import Lock

from icegames._compiling import is_compiling_in_background
from icegames.synapse.solver.plain import PlainSolver, StateSolver
from icegames.synapse.solver.stand_in import StandIn

__all__ = ["warm_up"]

DEFAULT_MEGABYTES = 64

_loading = Lock()


def new_solver(megabytes: int = DEFAULT_MEGABYTES) -> StateSolver:
    """The fast solver with an empty table of at most this size, or the plain one where numba is missing."""
    from icegames._jit import HAVE_NUMBA

    if not HAVE_NUMBA:
        return PlainSolver()
    from icegames.synapse.solver.fast import FastSolver

    return FastSolver(megabytes << 20)


_only_solver = cache(new_solver)


def _load() -> StateSolver:
    with _loading:
        return _only_solver()


def default_solver(patient: bool = False) -> StateSolver:
    """The one solver that the analyses and players of this process share, or else its `StandIn`."""
    if not is_loaded() and is_compiling_in_background("search.advance"):
        return StandIn(_load, patient)
    return _load()


def is_loaded() -> bool:
    return _only_solver.cache_info().currsize > 0


def warm_up() -> None:
    """Compile the solver, or load it from numba's cache, so that the first hint does not wait for that."""
    _load()
