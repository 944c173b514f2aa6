"""Squares, directions and moves."""

import re
from enum import StrEnum
from functools import cache
from numbers import Integral
from typing import NamedTuple, Self

from icegames.errors import IllegalMove, bad_message, not_wanted, one_of

SIZES = (1, 2, 3)
MAX_SIDE = 8


class Direction(StrEnum):
    N = "N"
    E = "E"
    S = "S"
    W = "W"

    @property
    def step(self) -> tuple[int, int]:
        return {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}[self]

    @property
    def arrow(self) -> str:
        return {"N": "↑", "E": "→", "S": "↓", "W": "←"}[self]


class _Square(NamedTuple):
    column: int
    row: int


class Square(_Square):
    """Columns count from the left and rows from the bottom, both from 0: Square(1, 2) is b3."""

    __slots__ = ()

    def __new__(cls, column: int, row: int) -> Self:
        return cls._make((_whole("column", column), _whole("row", row)))

    def __repr__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    @property
    def bit(self) -> int:
        """This square in a bitboard, which has eight bits a row on every board."""
        return 1 << (MAX_SIDE * self.row + self.column)


class _Move(NamedTuple):
    square: Square
    size: int
    direction: Direction


class Move(_Move):
    """A pyramid of `size` laid on `square`, pointing in `direction`. A position says whether it is legal."""

    __slots__ = ()

    def __new__(cls, square: Square, size: int, direction: Direction | str) -> Self:
        if not isinstance(square, Square):
            raise not_wanted("square", square, "synapse.a_square")
        if not isinstance(direction, Direction):
            direction = Direction(one_of("direction", direction, list(Direction)))
        return cls._make((square, _whole("size", size), direction))

    def __repr__(self) -> str:
        return f"{self.square},{self.size},{self.direction}"

    @property
    def target(self) -> Square:
        across, up = Direction(self.direction).step
        return Square._make((self.square.column + across * self.size, self.square.row + up * self.size))

    @property
    def short(self) -> str:
        """The move without its square, which is forced after the opening: "2→"."""
        return f"{self.size}{self.direction.arrow}"


def _whole(name: str, value: int) -> int:
    if type(value) is not int and not isinstance(value, Integral):
        raise not_wanted(name, value, "common.a_whole_number")
    return int(value)


def aimed_move(origin: str, target: str) -> Move:
    """The move from one square's name towards another's. Whether it is legal is the position's to say."""
    start, end = _square(origin), _square(target)
    for move in (Move(start, size, direction) for size in SIZES for direction in Direction):
        if move.target == end:
            return move
    raise IllegalMove("synapse.not_in_line", origin=start, square=end)


def _square(name: str) -> Square:
    if not re.fullmatch("[a-h][1-8]", name):
        raise bad_message()
    return Square(ord(name[0]) - ord("a"), int(name[1]) - 1)


@cache
def board_aims(width: int, height: int) -> dict[Square, dict[Move, tuple[Square, int]]]:
    """For each square, the moves that aim inside the board, each with its target and that target's bit."""
    squares = [Square(column, row) for column in range(width) for row in range(height)]
    inside = set(squares)
    moves = {square: [Move(square, size, way) for size in SIZES for way in Direction] for square in squares}
    return {
        square: {move: (move.target, move.target.bit) for move in moves[square] if move.target in inside}
        for square in squares
    }
