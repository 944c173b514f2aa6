"""Grundy values and sums, for games where both players have the same moves and whoever cannot move loses."""

import dataclasses
from collections.abc import Hashable, Iterable
from functools import reduce
from itertools import count
from operator import xor
from typing import Any, NamedTuple

from icegames.errors import SettingError, excerpt, listed, whole_number
from icegames.search.budget import BudgetLike, Meter
from icegames.search.names import move_label, read_move
from icegames.search.protocol import GameError, Player, Position, moves_of, require_game
from icegames.search.trial import watching_for_dice


def mex(numbers: Iterable[int]) -> int:
    """The minimum excluded: the least whole number, from 0, that is not among these.

    >>> search.mex([0, 1, 3])
    2
    """
    given = listed(numbers, "numbers")
    if not all(isinstance(number, Hashable) for number in given):
        raise SettingError("search.not_numbers", value=excerpt(repr(numbers)))
    taken = set(given)
    return next(number for number in count() if number not in taken)


def grundy(position: Position, budget: BudgetLike = 1_000_000) -> int:
    """The size of the Nim heap that this position is worth: 0 when the player to move loses.

    A sum is worked out from its parts. Raises GameError for a game that is not impartial, and
    OutOfBudget past the budget.

    >>> search.grundy(search.Nim(3, 4, 5))
    2
    """
    require_game(position)
    with watching_for_dice(position):
        return _value(position, Meter.of(budget))


def _value(position: Position, meter: Meter) -> int:
    if type(position) is GameSum:  # A subclass may have other rules.
        return reduce(xor, (grundy(part, meter) for part in position.parts))
    stack = [position]
    values: dict[Hashable, int] = {}
    below: dict[Hashable, list[Position]] = {}
    while stack:
        here = stack[-1]
        if here.key in values:
            stack.pop()
        elif here.key in below:
            values[here.key] = mex(values[after.key] for after in below.pop(here.key))
        else:
            meter.spend()
            below[here.key] = _impartial_children(here)
            if any(after.key in below for after in below[here.key]):
                raise GameError("search.endless")
            stack += below[here.key]
    return values[position.key]


def _impartial_children(position: Any) -> list[Position]:
    moves = moves_of(position)
    children = [position.play(move) for move in moves]
    if not _is_impartial(position, moves, children):
        raise GameError("search.partisan", position=excerpt(repr(position), 80))
    if any(after.to_move == position.to_move for after in children):
        raise GameError("search.not_alternating", position=excerpt(repr(position), 80))
    if position.is_over and position.winner != Player(position.to_move).opponent:
        raise GameError("search.not_normal_play", position=excerpt(repr(position), 80))
    return children


def _is_impartial(position: Any, moves: list[Any], children: list[Position]) -> bool:
    """Tested where the other player can be given the move; elsewhere the class must say so itself."""
    if hasattr(position, "impartial"):
        return bool(position.impartial)
    if (other := _turned(position)) is None:
        raise GameError("search.say_impartial", name=type(position).__name__)
    theirs = {other.play(move).key for move in moves_of(other)}
    return theirs == {_turned(after).key for after in children}


def _turned(position: Any) -> Any:
    """The same position with the other player to move, if it is a dataclass or a NamedTuple."""
    other = Player(position.to_move).opponent
    if "to_move" in getattr(position, "_fields", ()):
        return position._replace(to_move=other)
    if "to_move" in getattr(position, "__dataclass_fields__", ()):
        return dataclasses.replace(position, to_move=other)
    return None


class PartMove(NamedTuple):
    """A move in one part of a sum. Parts count from 0, and are written A, B, C…"""

    part: int
    move: Any
    label: str = ""

    def __repr__(self) -> str:
        return f"{chr(ord('A') + self.part)}:{self.label or self.move}"


class GameSum:
    """Impartial games side by side: a turn is one move in any one of them."""

    impartial = True

    def __init__(self, *parts: Position, to_move: int = 1) -> None:
        if not 1 <= len(parts) <= 26:
            raise SettingError("search.sum_parts")
        for part in parts:
            require_game(part)
            _impartial_children(part)
        self.parts, self.to_move = parts, Player(whole_number("to_move", to_move, 1, 2))

    @property
    def is_over(self) -> bool:
        return all(part.is_over for part in self.parts)

    @property
    def winner(self) -> Player | None:
        return self.to_move.opponent if self.is_over else None

    @property
    def key(self) -> Hashable:
        return self.to_move, *(part.key for part in self.parts)

    def legal_moves(self) -> list[PartMove]:
        return [
            PartMove(index, move, move_label(part, move))
            for index, part in enumerate(self.parts)
            for move in moves_of(part)
        ]

    def play(self, move: PartMove | str) -> "GameSum":
        index, inner, _ = read_move(self, move)
        part = self.parts[index].play(inner)
        _impartial_children(part)
        after = object.__new__(type(self))
        after.parts, after.to_move = (
            (*self.parts[:index], part, *self.parts[index + 1 :]),
            self.to_move.opponent,
        )
        return after

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameSum) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"GameSum({', '.join(map(repr, self.parts))}{', to_move=2' * (self.to_move == 2)})"

    def __str__(self) -> str:
        return " + ".join(map(str, self.parts))
