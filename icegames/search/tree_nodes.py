"""The nodes and edges of a `GameTree`."""

from dataclasses import dataclass, field
from typing import Any

from icegames.search.names import move_label
from icegames.search.outcomes import UNKNOWN, Outcome, Verdict, seen_from
from icegames.search.protocol import Path, Player, Position


@dataclass(eq=False, repr=False)
class TreeNode:
    position: Position
    path: Path
    """The first road that led here."""
    moves: list[Any]
    """Every legal move, shown or not."""
    edges: "list[TreeEdge]" = field(default_factory=list)
    """The moves that are shown."""
    outcome: Outcome = UNKNOWN
    """For the player to move."""
    wanted: list[int] = field(default_factory=list)
    """The places in `moves` of the edges to show once unfolded: only one, in a winner's strategy."""

    @property
    def depth(self) -> int:
        return len(self.path)

    @property
    def children(self) -> "list[TreeNode]":
        return [edge.child for edge in self.edges]

    @property
    def hidden_moves(self) -> int:
        shown = {edge.index for edge in self.edges}
        return sum(index not in shown for index in self.wanted)

    @property
    def folded(self) -> bool:
        return self.hidden_moves > 0

    @property
    def winner(self) -> Player | None:
        """Who wins with best play. None for a draw, and when it is not known."""
        player = Player(self.position.to_move)
        return {Verdict.WIN: player, Verdict.LOSS: player.opponent}.get(self.outcome.verdict)

    def __repr__(self) -> str:
        return f"TreeNode(path={self.path}, outcome={self.outcome})"


@dataclass(eq=False, repr=False)
class TreeEdge:
    parent: TreeNode
    child: TreeNode
    index: int
    """The move's place in `parent.moves`."""
    best: bool = False
    played: bool = False

    @property
    def move(self) -> Any:
        return self.parent.moves[self.index]

    @property
    def label(self) -> str:
        return move_label(self.parent.position, self.move)

    @property
    def outcome(self) -> Outcome:
        """For the player who makes the move."""
        return seen_from(self.parent.position, self.child.position, self.child.outcome)

    def __repr__(self) -> str:
        return f"TreeEdge({self.move!r}, outcome={self.outcome})"
