"""Games as a learner would write them, and the rulebook's position."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy

from icegames import synapse

ENDING = "b3,2,E d3,1,E e3,1,N e4,2,S e2,1,W d2,3,N"
DIAGRAM_1 = synapse.example.diagram(1)
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe(NamedTuple):
    """Has draws, a move 0, and still lists moves once someone has won."""

    cells: str = "........."
    to_move: int = 1

    @property
    def winner(self):
        lines = {self.cells[a] + self.cells[b] + self.cells[c] for a, b, c in ROWS}
        return 1 if "XXX" in lines else 2 if "OOO" in lines else None

    @property
    def is_over(self):
        return self.winner is not None or "." not in self.cells

    @property
    def key(self):
        return self

    def legal_moves(self):
        return (i for i, cell in enumerate(self.cells) if cell == ".")

    def play(self, move):
        return TicTacToe(self.cells[:move] + " XO"[self.to_move] + self.cells[move + 1 :], 3 - self.to_move)

    def __str__(self):
        return "\n".join(self.cells[i : i + 3] for i in (0, 3, 6))


class RandomGame:
    """A random graph with draws, transpositions and double moves. Its moves are lists, and None."""

    def __init__(self, seed, place=0, to_move=1):
        self.seed, self.place, self.to_move, self.key = seed, place, to_move, (place, to_move)
        dice = random.Random(f"{seed} {place} {to_move}")
        self.is_over = place >= 12 or (place > 3 and dice.random() < 0.15)
        self.winner = dice.choice([1, 2, None]) if self.is_over else None
        self.steps = dice.sample([None, [2, 1], [2, 2], [3, 1], [3, 2], [4, 1], [4, 2]], dice.randint(1, 3))

    def legal_moves(self):
        return [] if self.is_over else self.steps

    def play(self, move):
        step, player = move or (1, 3 - self.to_move)
        return RandomGame(self.seed, self.place + step, player)


@dataclass(frozen=True)
class Subtraction:
    left: int
    takes: tuple = (1, 3, 4)
    to_move: int = 1

    @property
    def is_over(self):
        return not self.legal_moves()

    @property
    def winner(self):
        return 3 - self.to_move if self.is_over else None

    @property
    def key(self):
        return self.left, self.to_move

    def legal_moves(self):
        return [take for take in self.takes if take <= self.left]

    def play(self, move):
        return type(self)(self.left - move, self.takes, 3 - self.to_move)


class QuickSubtraction(Subtraction):
    def winning_moves(self, budget=None):
        return [take for take in self.legal_moves() if (self.left - take) % 7 in (0, 2)]


class Shuttle(Subtraction):
    """Can loop: a player may put two back, up to five."""

    def legal_moves(self):
        return [take for take in (1, -2) if self.left and self.left - take <= 5]


class Maze:
    """A random graph with loops, draws and double moves."""

    def __init__(self, seed, place=0, to_move=1):
        self.seed, self.place, self.to_move, self.key = seed, place, to_move, (place, to_move)
        dice = random.Random(f"{seed} {place} {to_move}")
        self.is_over = place > 0 and dice.random() < 0.25
        self.winner = dice.choice([1, 2, None]) if self.is_over else None
        doors = [(door, player) for door in range(max(0, place - 2), min(12, place + 5)) for player in (1, 2)]
        self.doors = dice.sample(doors, dice.randint(1, 3))

    def legal_moves(self):
        return self.doors

    def play(self, move):
        return type(self)(self.seed, *move)


WRAPPERS = {
    "list": lambda take: [take, 0],
    "dict": lambda take: {"take": take},
    "set": lambda take: {take},
    "array": lambda take: numpy.array([take, 0]),
    "nested": lambda take: ("take", numpy.array([take, 0])),
}


def with_moves(wrap):
    """Subtraction, with each move wrapped."""

    class Wrapped(Subtraction):
        def legal_moves(self):
            return [wrap(take) for take in super().legal_moves()]

        def play(self, move):
            return super().play(next(take for take in self.takes if repr(wrap(take)) == repr(move)))

    return Wrapped
