"""Budgets within budgets."""

from collections.abc import Iterator
from contextlib import contextmanager

from icegames.search.budget import Budget, Meter


class Allowance(Meter):
    """A part of another meter's budget. What it spends, that meter spends too."""

    def __init__(self, whole: Meter, nodes: float, seconds: float | None = None) -> None:
        nodes = max(0, min(nodes, whole.nodes_left))
        super().__init__(Budget(None if nodes == float("inf") else int(nodes), seconds))
        self._whole = whole

    @classmethod
    def share(cls, whole: Meter, part: float) -> "Allowance":
        return cls(whole, whole.nodes_left * part, max(0, whole.seconds_left * part))

    def spend(self, nodes: int = 1) -> None:
        self._whole.spend(nodes)
        super().spend(nodes)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._whole.paused(), super().paused():
            yield


def is_timed(meter: Meter) -> bool:
    """Whether a clock limits this meter, or one that it is a part of."""
    return meter.seconds_left < float("inf") or (isinstance(meter, Allowance) and is_timed(meter._whole))
