"""The plan of a first game: five tasks for Green, and the replies for Red that keep each of them possible."""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from icegames.synapse.moves import SIZES, Move
from icegames.synapse.position import Position


class Task(NamedTuple):
    name: str
    asks: Callable[[Position, Move], bool]
    size: int = 0

    def moves(self, position: Position) -> list[Move]:
        return [move for move in position.legal_moves() if self.asks(position, move)]


def _jumps(position: Position, move: Move) -> bool:
    return any(position.occupied & move._replace(size=size).target.bit for size in range(1, move.size))


def _play_a(size: int) -> Task:
    return Task("size", lambda _, move: move.size == size, size)


START = Position.start(stash=2)
OPEN = Task("open", lambda _position, _move: True)
JUMP = Task("jump", _jumps)
SPEND = Task("spend", lambda position, move: position.stash_of(position.to_move)[move.size - 1] == 1)
TRAP = Task("trap", lambda position, move: position.play(move).is_over)

Plan = tuple[Task, ...]

PLANS: tuple[Plan, ...] = tuple(
    (OPEN, *middle, TRAP) for size in SIZES[::-1] for middle in permutations((_play_a(size), JUMP, SPEND))
)


def plan_for(opened: Position) -> Plan:
    """The first plan that can follow this opening, however the learner carries out its tasks."""
    return next(plan for plan in PLANS if helpful_reply(opened, plan))


@lru_cache(maxsize=256)
def helpful_reply(position: Position, plan: Plan) -> Move | None:
    """Red's move, after which the rest of the plan cannot fail."""
    return next((move for move in position.legal_moves() if _can_follow(position.play(move), plan)), None)


def _can_follow(position: Position, plan: Plan) -> bool:
    task = plan[len(position.moves) // 2]
    moves = task.moves(position)
    if task is TRAP:
        return 0 < len(moves) < len(position.legal_moves())  # The trap must be chosen, and not forced.
    return bool(moves) and all(helpful_reply(position.play(move), plan) for move in moves)
