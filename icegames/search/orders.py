"""Orders in which a search may try the moves. An order is a function from a position to its moves."""

from collections.abc import Callable, Iterable
from typing import Any

from icegames.errors import SettingError, excerpt, not_a_choice
from icegames.search.budget import Budget, Meter
from icegames.search.moves import is_among
from icegames.search.protocol import Position, moves_of
from icegames.search.solver import Solver

Order = Callable[[Any], Iterable[Any]]
OrderLike = Order | str | None

ORDERS = ("given", "reversed", "fewest-replies", "best-first", "worst-first")
"""The last two ask the solver, whose work is not counted: they show what perfect foresight would save."""

_FORESIGHT_NODES = 200_000


def order_of(order: OrderLike, meter: Meter) -> Order:
    if callable(order):
        return lambda position: _checked(order, position)
    if not isinstance(order, str | None):
        raise not_a_choice("order", order, ORDERS)
    if order is None or order == "given":
        return moves_of
    if order == "reversed":
        return lambda position: moves_of(position)[::-1]
    if order == "fewest-replies":
        return fewest_replies
    if order not in ORDERS:
        raise not_a_choice("order", order, ORDERS)
    solver, foresight = Solver(), Meter(Budget(_FORESIGHT_NODES, meter.budget.seconds))

    def by_outcome(position: Position) -> list[Any]:
        solver.solve_plainly(position, foresight)
        pairs = zip(moves_of(position), solver.known_outcomes(position), strict=True)
        ranked = sorted(pairs, key=lambda pair: pair[1].preference, reverse=order == "best-first")
        return [move for move, _ in ranked]

    return by_outcome


def fewest_replies(position: Position) -> list[Any]:
    return sorted(moves_of(position), key=lambda move: len(moves_of(position.play(move))))


def _checked(order: Order, position: Position) -> list[Any]:
    """An order that dropped a move would turn a guess into a false proof."""
    legal, answer = moves_of(position), order(position)
    moves = list(answer) if isinstance(answer, Iterable) else []
    if len(moves) != len(legal) or any(not is_among(move, moves) for move in legal):
        raise SettingError("search.bad_order", value=excerpt(repr(answer), 80), legal=excerpt(legal, 80))
    return moves
