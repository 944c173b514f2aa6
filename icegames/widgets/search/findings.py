"""What a review has proved about the positions of a game, and the mistakes that follow from it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from icegames.errors import IcegamesError
from icegames.search.budget import Budget
from icegames.search.history import Node
from icegames.search.names import read_move
from icegames.search.outcomes import Outcome, Verdict
from icegames.search.own_solver import own_solver_of
from icegames.search.protocol import Player, Position, moves_of
from icegames.search.solver import Solver

_MOST_NODES_A_SECOND = 50_000
"""The plain solver remembers every position, so its memory is bounded along with its time."""


class Mistake(NamedTuple):
    """A move that threw away a win, or a draw. `number` counts the game's moves from 1."""

    number: int
    player: Player
    move: Any
    better: list[Any]
    """The moves proved to keep what it lost."""
    lost: Verdict


class Findings(Solver):
    """`search` may run in the background while the rest is read."""

    def search(self, position: Position, seconds: float, *, lengths: bool = False) -> list[Outcome]:
        """Each legal move's outcome, as far as the time allows."""
        nodes = None if own_solver_of(position) else int(seconds * _MOST_NODES_A_SECOND)
        return self.analyse(position, Budget(nodes, seconds), lengths=lengths)

    def verdict(self, position: Position) -> Verdict:
        """For the player to move."""
        return self.known(position).verdict

    def verdict_for(self, player: int, position: Position) -> Verdict:
        verdict = self.verdict(position)
        return verdict if position.to_move == player else verdict.opposite

    def mistakes(self, line: Sequence[Node[Any]]) -> list[Mistake]:
        """Only what is proved: a move is never blamed on a guess."""
        found = []
        for node in line[1:]:
            assert node.parent is not None
            before = node.parent.position
            had, kept = self.verdict(before), self.verdict_for(before.to_move, node.position)
            if Verdict.UNKNOWN not in (had, kept) and had is not kept:
                moves = zip(moves_of(before), self.known_outcomes(before), strict=True)
                better = [move for move, outcome in moves if outcome.verdict is had]
                found.append(Mistake(node.depth, Player(before.to_move), played_move(node), better, had))
        return found


def played_move(node: Node[Any]) -> Any:
    """The legal move that led to a node. A plain History keeps a move as it was given, perhaps as text."""
    assert node.parent is not None
    before = node.parent.position
    moves = moves_of(before)
    with suppress(IcegamesError):
        return read_move(before, node.move)
    return next((move for move in moves if before.play(move).key == node.position.key), node.move)
