"""The exact solver behind `analyse` and the computer players. numba loads on the first search."""

from functools import cache
from threading import Lock

from icegames.synapse.solver.plain import PlainSolver, StateSolver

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


def default_solver() -> StateSolver:
    """The one solver that the analyses and players of this process share."""
    with _loading:
        return _only_solver()


def is_loaded() -> bool:
    return _only_solver.cache_info().currsize > 0


def warm_up() -> None:
    """Compile the solver, or load it from numba's cache, so that the first hint does not wait for that."""
    default_solver()
