"""What a review has proved about the positions of a game, and the mistakes that follow from it."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple

from icegames.errors import IcegamesError, OutOfBudget
from icegames.search.budget import Budget, Meter, raise_if_cancelled
from icegames.search.history import Node
from icegames.search.names import read_move
from icegames.search.oracle import Oracle, has_own_solver
from icegames.search.outcomes import UNKNOWN, Outcome, Verdict, final_verdict, seen_from
from icegames.search.protocol import Player, Position, moves_of
from icegames.synapse import position as synapse
from icegames.synapse.analysis import analyse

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


class Findings:
    """`search` runs in the background and changes nothing; `add` takes its answer."""

    def __init__(self) -> None:
        self._outcomes: dict[Hashable, list[Outcome]] = {}
        self._inherited: dict[Hashable, Verdict] = {}
        self._oracle, self._oracle_lock = Oracle(), Lock()

    def search(self, position: Any, seconds: float, lengths: bool) -> list[Outcome]:
        """Each legal move's outcome, as far as the time allows."""
        if isinstance(position, synapse.Position):
            outcomes = analyse(position, Budget(seconds=seconds), lengths=lengths).outcomes
            return [outcomes[move] for move in position.legal_moves()]
        afters = [position.play(move) for move in moves_of(position)]
        with self._oracle_lock:
            nodes = None if has_own_solver(position) else int(seconds * _MOST_NODES_A_SECOND)
            meter = Meter(Budget(nodes, seconds))
            with suppress(OutOfBudget):
                self._oracle.move_outcomes(position, meter)
            raise_if_cancelled(meter)
            return [seen_from(position, after, self._oracle.known(after)) for after in afters]

    def add(self, position: Position, outcomes: list[Outcome]) -> None:
        """A search that was cut short takes back nothing that an earlier one proved."""
        self._outcomes[position.key] = [
            old if new.moves_left is None and old != UNKNOWN else new
            for old, new in zip(self.outcomes(position), outcomes, strict=True)
        ]

    def add_played(self, node: Node[Any]) -> None:
        """A position and the move that led to it have one verdict: a proof of either serves for both."""
        if node.parent is None:
            return
        before, after, move = node.parent.position, node.position, played_move(node)
        played = seen_from(before, after, Outcome(self.verdict(after)))
        self.add(before, [played if other == move else UNKNOWN for other in moves_of(before)])
        for other, outcome in zip(moves_of(before), self.outcomes(before), strict=True):
            if other == move and outcome != UNKNOWN:
                self._inherited[after.key] = seen_from(before, after, outcome).verdict

    def outcomes(self, position: Position) -> list[Outcome]:
        return self._outcomes.get(position.key) or [UNKNOWN] * len(moves_of(position))

    def verdict(self, position: Position) -> Verdict:
        """For the player to move."""
        if position.is_over:
            return final_verdict(position, position.to_move)
        best = max(self.outcomes(position), key=lambda outcome: outcome.preference)
        return self._inherited.get(position.key, best.verdict)

    def verdict_for(self, player: int, position: Position) -> Verdict:
        verdict = self.verdict(position)
        return verdict if position.to_move == player else verdict.opposite

    def best_move(self, position: Position) -> Any:
        outcomes = self.outcomes(position)
        return moves_of(position)[max(range(len(outcomes)), key=lambda index: outcomes[index].preference)]

    def mistakes(self, line: Sequence[Node[Any]]) -> list[Mistake]:
        """Only what is proved: a move is never blamed on a guess."""
        found = []
        for node in line[1:]:
            assert node.parent is not None
            before = node.parent.position
            had, kept = self.verdict(before), self.verdict_for(before.to_move, node.position)
            if Verdict.UNKNOWN not in (had, kept) and had is not kept:
                moves = zip(moves_of(before), self.outcomes(before), strict=True)
                better = [move for move, outcome in moves if outcome.verdict is had]
                found.append(Mistake(node.depth, Player(before.to_move), played_move(node), better, had))
        return found


def played_move(node: Node[Any]) -> Any:
    """The legal move that led to a node. A plain History keeps a move as it was given, perhaps as text."""
    assert node.parent is not None
    before = node.parent.position
    moves = moves_of(before)
    if node.move in moves:
        return node.move
    with suppress(IcegamesError):
        return read_move(before, node.move)
    return next((move for move in moves if before.play(move).key == node.position.key), node.move)
