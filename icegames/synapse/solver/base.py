"""The name under which parallel.py imports `StateSolver`."""

from icegames.synapse.solver.plain import StateSolver as Solver

__all__ = ["Solver"]
