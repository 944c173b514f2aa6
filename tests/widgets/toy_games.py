"""Games as a learner might write them."""

from dataclasses import dataclass

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Noughts:
    """It has draws, plain numbers for players, and markup in its texts."""

    cells: str = "." * 9
    player_names = ("<b>X</b>", "O")

    @property
    def to_move(self):
        return 1 if self.cells.count(".") % 2 else 2

    @property
    def winner(self):
        rows = {"".join(self.cells[at] for at in line) for line in LINES}
        return 1 if "XXX" in rows else 2 if "OOO" in rows else None

    @property
    def is_over(self):
        return self.winner is not None or "." not in self.cells

    @property
    def key(self):
        return self.cells

    def legal_moves(self):
        return [f"<i>{at}" for at, cell in enumerate(self.cells) if cell == "."]

    def play(self, move):
        at = int(move[-1])
        return Noughts(self.cells[:at] + "XO"[self.to_move - 1] + self.cells[at + 1 :])


class Drawn(Noughts):
    def _repr_svg_(self):
        return '<svg width="40" height="40" onload="window.hacked = 1"><circle r="30"/></svg>'


class BadlyDrawn(Noughts):
    def _repr_svg_(self):
        raise ZeroDivisionError


@dataclass(frozen=True)
class Bonus:
    """Take one or two. Whoever takes two moves again, and whoever takes the last wins."""

    left: int
    to_move: int = 1
    winner: int | None = None

    @property
    def is_over(self):
        return not self.left

    @property
    def key(self):
        return self

    def legal_moves(self):
        return [[1], [2]][: self.left]

    def play(self, move):
        left = self.left - move[0]
        return Bonus(left, self.to_move if move == [2] else 3 - self.to_move, None if left else self.to_move)
