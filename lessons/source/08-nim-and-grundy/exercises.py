"""Lesson 8: Nim, mex, sums, and a game of one's own."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, Self

from icegames import NimTable
from icegames.course import Function, Number, Prediction, Task
from icegames.search import GameSum, Nim, Player, Verdict, check_game, count_tree, grundy, solve

ODD_TAKES = (1, 3, 4)
_FEWEST_POSITIONS, _MOST_POSITIONS = 10, 20_000


def mex(values: list) -> int:
    number = 0
    while number in values:
        number += 1
    return number


@cache
def odd_value(heap: int) -> int:
    return mex([odd_value(heap - take) for take in ODD_TAKES if take <= heap])


def _lists() -> list[list[int]]:
    chosen = [[0, 1, 2], [0, 1, 3], [1, 2], [], [2, 0, 1], [0, 0, 1, 1], list(range(40))]
    return chosen + [list(values) for size in range(1, 5) for values in combinations((3, 0, 4, 1, 2), size)]


def _first_gap(values: list[int]) -> int:
    return next((place for place, value in enumerate(values) if place != value), len(values))


def _table_fault(table: NimTable) -> str | None:
    winner = table.position.winner
    return None if winner is Player.FIRST else "unfinished" if winner is None else "lost"


def _won_table() -> NimTable:
    table = NimTable(1)
    table.take(0, 1)
    return table


@dataclass(frozen=True)
class Knight:
    """The model answer: a piece that jumps towards the corner."""

    x: int
    y: int
    to_move: int = 1

    def legal_moves(self) -> list[tuple[int, int]]:
        squares = [(self.x - 2, self.y - 1), (self.x - 1, self.y - 2)]
        return [(x, y) for x, y in squares if x >= 0 and y >= 0]

    def play(self, move: tuple[int, int]) -> Self:
        return type(self)(*move, to_move=3 - self.to_move)

    @property
    def is_over(self) -> bool:
        return not self.legal_moves()

    @property
    def winner(self) -> int | None:
        return 3 - self.to_move if self.is_over else None

    @property
    def key(self) -> Self:
        return self


def _game_fault(position: Any) -> str | tuple[str, dict] | None:
    if not (check := check_game(position, games=20)):
        with suppress(Exception):
            if position.legal_moves() is ...:
                return "unwritten"
        return "broken", {"problem": repr(check)}
    if count_tree(position, _MOST_POSITIONS).states < _FEWEST_POSITIONS:
        return "tiny"
    grundy(position, _MOST_POSITIONS)  # Says why, if the game is not impartial.
    x, y = getattr(position, "x", 0), getattr(position, "y", 0)
    rook_moves = [(left, y) for left in range(x)] + [(x, down) for down in range(y)]
    return "rook" if set(map(repr, position.legal_moves())) == set(map(repr, rook_moves)) else None


EXERCISES = [
    Prediction(
        "twins",
        ("first", "second"),
        lambda: "first" if solve(Nim(7, 7)).verdict is Verdict.WIN else "second",
    ),
    Number(
        "third_heap",
        lambda: 6 ^ 11,
        {"carried": lambda: 6 + 11, "either": lambda: 6 | 11, "subtracted": lambda: 11 - 6},
    ),
    Task("victory", _table_fault, _won_table),
    Function(
        "mex",
        mex,
        lambda: [(values,) for values in _lists()],
        {
            "past_the_top": lambda values: max(values, default=-1) + 1,
            "from_one": lambda values: mex([0, *values]),
            "in_order": _first_gap,
        },
    ),
    Number(
        "by_hand",
        lambda: odd_value(6),
        {"plain_nim": lambda: 6, "counted": lambda: len(ODD_TAKES), "sizes": lambda: mex([5, 3, 2])},
        values={"row": lambda: [odd_value(heap) for heap in range(14)]},
    ),
    Number(
        "sum",
        lambda: grundy(GameSum(Nim(10, most=3), Nim(13, most=3))),
        {"sizes": lambda: 10 ^ 13, "taken": lambda: 9 - grundy(Nim(10, 13, most=3))},
    ),
    Task("own_game", _game_fault, lambda: Knight(7, 7), values={"fewest": lambda: _FEWEST_POSITIONS}),
]
