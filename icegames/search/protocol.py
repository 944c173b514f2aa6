"""What a two-player game must offer to get trees, solvers and tournaments."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import Any, Protocol, Self


class Player(IntEnum):
    """FIRST opens the game. In Synapse-Ice that is Green."""

    FIRST = 1
    SECOND = 2

    @property
    def opponent(self) -> "Player":
        return Player.SECOND if self is Player.FIRST else Player.FIRST


class Position(Protocol):
    """An immutable state of a finite game. A move is any value; `str(move)` is its label."""

    @property
    def to_move(self) -> Player: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def winner(self) -> Player | None:
        """None while the game goes on, and for a draw."""

    @property
    def key(self) -> Hashable:
        """Equal for positions that have the same future, the player to move included."""

    def legal_moves(self) -> Sequence[Any]: ...

    def play(self, move: Any) -> Self: ...


Bot = Callable[[Any], Any]
"""A function from a position to a move."""
