"""What players and moves are called in trees, traces and tables."""

from typing import Any

from icegames.errors import IllegalMove, excerpt
from icegames.locale import tr
from icegames.search.protocol import Position, moves_of

LONGEST_LABEL = 24


def player_name(position: Position, player: int) -> str:
    """From the position's optional `player_names`, or else "Player 1"."""
    if names := getattr(position, "player_names", None):
        return excerpt(names[player - 1], LONGEST_LABEL)
    return tr("search.player", number=int(player))


def move_label(position: Position, move: Any) -> str:
    """From the position's optional `label_of`, or else the move's own text."""
    return excerpt(getattr(position, "label_of", str)(move), LONGEST_LABEL)


def read_move(position: Position, move: Any) -> Any:
    """The legal move that `move` is, or that its text names. Raises IllegalMove or NotationError."""
    moves = moves_of(position)
    if move in moves:
        return moves[moves.index(move)]
    if isinstance(move, str):
        for legal in moves:
            if move in (str(legal), move_label(position, legal)):
                return legal
        if callable(reader := getattr(position, "read_move", None)) and (read := reader(move)) in moves:
            return read
    raise IllegalMove("search.illegal", move=excerpt(repr(move)), legal=excerpt(moves, 80))
