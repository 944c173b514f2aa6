"""What every algorithm reports to. The plain probe only counts; the one in trace.py records each step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from icegames.search.budget import BudgetLike, Meter
from icegames.search.orders import OrderLike, order_of
from icegames.search.protocol import GameError, Position, require_game
from icegames.search.scores import Heuristic, guessed_score


class Probe:
    def __init__(self) -> None:
        self.nodes = 0
        self.guessed = False
        """Whether a heuristic stood in for the truth anywhere."""

    @contextmanager
    def searching(self, position: Position, budget: BudgetLike, order: OrderLike) -> Iterator[Position]:
        """Wrap one search, and give the position to start it from."""
        require_game(position)
        self.meter = Meter.of(budget)
        self._order = order_of(order, self.meter)
        try:
            yield self._root(position)
        except RecursionError:
            raise GameError("search.too_deep") from None

    def _root(self, position: Position) -> Position:
        return position

    def visit(self, position: Position, **values: Any) -> None:
        """Count a position, and stop the search if the budget is spent."""
        self.meter.spend()
        self.nodes += 1

    def moves(self, position: Position) -> list[Any]:
        """The legal moves, in the order chosen for this search."""
        return list(self._order(position))

    def guess(self, position: Position, heuristic: Heuristic | None) -> float:
        self.guessed = True
        return guessed_score(position, heuristic)

    def note(self, event: str, position: Position, **values: Any) -> None:
        """Say what has just been learnt about `position`."""
