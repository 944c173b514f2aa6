"""Limits on a search, and the way to stop one from another thread."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from threading import Event

from icegames.errors import IcegamesError, OutOfBudget, SettingError, excerpt
from icegames.locale import format_number
from icegames.search.stopping import Errand, errand, stop_if_overdue


@dataclass(frozen=True)
class Budget:
    """How far a search may go. Wherever a budget is asked for, a bare number counts nodes."""

    nodes: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        for limit in (self.nodes, self.seconds):
            if limit is not None and not (isinstance(limit, Real) and limit >= 0):
                raise SettingError("common.bad_budget", value=excerpt(repr(limit)))


class Meter:
    """A budget being spent. Pass it on as `budget=`, and several searches share it."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.nodes = 0
        self._most_nodes = math.inf if budget.nodes is None else budget.nodes
        self._deadline = math.inf if budget.seconds is None else time.monotonic() + budget.seconds
        self._stop = errand.get().stop
        stop_if_overdue()

    @classmethod
    def of(cls, budget: "BudgetLike") -> "Meter":
        if isinstance(budget, Meter):
            return budget
        return cls(budget if isinstance(budget, Budget) else Budget(nodes=budget))

    @property
    def nodes_left(self) -> float:
        return self._most_nodes - self.nodes

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def cancelled(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def spend(self, nodes: int = 1) -> None:
        """Count nodes, and raise OutOfBudget when the search must stop."""
        self.nodes += nodes
        if self.nodes > self._most_nodes:
            raise OutOfBudget("common.out_of_nodes", nodes=format_number(self._most_nodes))
        if self.cancelled:
            raise OutOfBudget("common.cancelled")
        if self.budget.seconds is not None and time.monotonic() > self._deadline:
            raise OutOfBudget("common.out_of_time", seconds=format_number(self.budget.seconds, 1))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock while a solver loads: compiling is not thinking."""
        start = time.monotonic()
        yield
        self._deadline += time.monotonic() - start


BudgetLike = Budget | Meter | int | None


@contextmanager
def stopped_by(event: Event, give_up: Callable[[IcegamesError], object] | None = None) -> Iterator[None]:
    """Every search started in this block ends once `event` is set, and so does a learner's bot.

    `give_up` hears, in another thread, of code in the block that cannot be stopped.
    """
    token = errand.set(Errand(event, give_up or errand.get().give_up))
    try:
        yield
    finally:
        errand.reset(token)


def raise_if_cancelled(meter: Meter) -> None:
    """For code that goes on past a spent budget, but must still stop when it is told to."""
    if meter.cancelled:
        raise OutOfBudget("common.cancelled")


@contextmanager
def as_far_as(meter: Meter) -> Iterator[None]:
    """Leave the block quietly when the budget is spent, though not when the search is cancelled."""
    try:
        yield
    except OutOfBudget:
        raise_if_cancelled(meter)
