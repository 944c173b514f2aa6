"""What a solver answers: who wins, and in how many moves."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from icegames.search.protocol import Player, Position


class Verdict(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"

    @property
    def opposite(self) -> "Verdict":
        return _OPPOSITES.get(self, self)

    @property
    def symbol(self) -> str:
        """The one sign for it, in tables, figures and widgets."""
        return _SYMBOLS[self]


_OPPOSITES = {Verdict.WIN: Verdict.LOSS, Verdict.LOSS: Verdict.WIN}
_RANKS = {Verdict.LOSS: 0, Verdict.DRAW: 1, Verdict.UNKNOWN: 2, Verdict.WIN: 3}
_SYMBOLS = {Verdict.WIN: "✓", Verdict.DRAW: "=", Verdict.LOSS: "✗", Verdict.UNKNOWN: "?"}


class Outcome(NamedTuple):
    """What best play brings the player to move, when the winner hurries and the loser delays.

    For a move, `moves_left` includes that move. It is None where it is not known.
    """

    verdict: Verdict
    moves_left: int | None = None

    def __repr__(self) -> str:
        return f"Outcome({str(self.verdict)!r}, moves_left={self.moves_left})"

    @property
    def preference(self) -> tuple[int, int]:
        """Greater is better: a quick win, a slow win, no proof, a draw, a slow loss, a quick loss."""
        length = 10**6 if self.moves_left is None else self.moves_left
        return _RANKS[self.verdict], -length if self.verdict is Verdict.WIN else length


UNKNOWN = Outcome(Verdict.UNKNOWN)


def best_of(outcomes: Sequence[Outcome]) -> int:
    """The place of the best outcome: the first, among equals."""
    preferences = [outcome.preference for outcome in outcomes]
    return preferences.index(max(preferences))


def final_verdict(position: Position, player: Player) -> Verdict:
    """How a finished game ended for `player`."""
    if position.winner is None:
        return Verdict.DRAW
    return Verdict.WIN if position.winner == player else Verdict.LOSS


def seen_from(position: Position, after: Position, outcome: Outcome) -> Outcome:
    """The outcome of `after`, as that of the move which led there from `position`."""
    return one_move_before(outcome, after.to_move == position.to_move)


def one_move_before(outcome: Outcome, same_player: bool) -> Outcome:
    verdict = outcome.verdict if same_player else outcome.verdict.opposite
    return Outcome(verdict, None if outcome.moves_left is None else outcome.moves_left + 1)
