"""The plain exact solver, for any game: who wins, and in how many moves."""

from collections.abc import Hashable
from enum import StrEnum
from typing import Any, NamedTuple

from icegames.search.budget import BudgetLike, Meter
from icegames.search.protocol import Player, Position, moves_of


class Verdict(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"

    @property
    def opposite(self) -> "Verdict":
        return {Verdict.WIN: Verdict.LOSS, Verdict.LOSS: Verdict.WIN}.get(self, self)


class Outcome(NamedTuple):
    """What best play brings the player to move, when the winner hurries and the loser delays.

    For a move, `moves_left` includes that move. It is None where it is not known.
    """

    verdict: Verdict
    moves_left: int | None = None

    def __repr__(self) -> str:
        return f"Outcome({self.verdict.value!r}, moves_left={self.moves_left})"

    @property
    def preference(self) -> tuple[int, int]:
        """Greater is better: a quick win, a slow win, no proof, a draw, a slow loss, a quick loss."""
        rank = (Verdict.LOSS, Verdict.DRAW, Verdict.UNKNOWN, Verdict.WIN).index(self.verdict)
        length = 10**6 if self.moves_left is None else self.moves_left
        return rank, -length if self.verdict is Verdict.WIN else length


def final_verdict(position: Position, player: Player) -> Verdict:
    """How a finished game ended for `player`."""
    if position.winner is None:
        return Verdict.DRAW
    return Verdict.WIN if position.winner == player else Verdict.LOSS


class Solver:
    """Solves positions of one game and remembers them, so that questions about one tree share their work."""

    def __init__(self, budget: BudgetLike = None) -> None:
        self.meter = Meter.of(budget)
        self.known: dict[Hashable, Outcome] = {}

    def solve(self, position: Position) -> Outcome:
        key = position.key
        if key not in self.known:
            self.meter.spend()
            if outcomes := [self.outcome_of(position, move) for move in moves_of(position)]:
                self.known[key] = max(outcomes, key=lambda outcome: outcome.preference)
            else:
                self.known[key] = Outcome(final_verdict(position, position.to_move), 0)
        return self.known[key]

    def outcome_of(self, position: Position, move: Any) -> Outcome:
        after = position.play(move)
        verdict, moves_left = self.solve(after)
        assert moves_left is not None
        return Outcome(verdict if after.to_move == position.to_move else verdict.opposite, moves_left + 1)

    def move_outcomes(self, position: Position) -> dict[Any, Outcome]:
        return {move: self.outcome_of(position, move) for move in moves_of(position)}

    def best_move(self, position: Position) -> Any:
        return max(moves_of(position), key=lambda move: self.outcome_of(position, move).preference)

    def best_line(self, position: Position) -> list[Any]:
        line = []
        while not position.is_over:
            line.append(self.best_move(position))
            position = position.play(line[-1])
        return line


def solve(position: Position, budget: BudgetLike = None) -> Outcome:
    """The outcome for the player to move. Raises OutOfBudget past the budget."""
    return Solver(budget).solve(position)


def move_outcomes(position: Position, budget: BudgetLike = None) -> dict[Any, Outcome]:
    """Each legal move's outcome for the player who makes it. Raises OutOfBudget past the budget."""
    return Solver(budget).move_outcomes(position)
