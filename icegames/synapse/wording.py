"""Positions and moves in a learner's words."""

from icegames.locale import tr
from icegames.search.history import EarlyEnding
from icegames.search.protocol import Player
from icegames.synapse.moves import Move
from icegames.synapse.position import Position, SharedStashPosition, colour


def choice_words(move: Move) -> str:
    """A move as a learner reads it everywhere, in any language: "2→". `str(move)` is for files and code."""
    return move.short


def move_sentence(move: Move, player: Player) -> str:
    return tr("synapse.laid", player=colour(player), size=move.size, square=move.square, target=move.target)


def turn_sentence(position: Position) -> str:
    """Who must do what next, or how the game ended."""
    player = position.to_move
    if position.target is None:
        return tr("synapse.opens", player=colour(player))
    if not position.is_over:
        return tr("synapse.to_play", player=colour(player), square=position.target)
    key = "synapse.stuck" if any(position.stash_of(player)) else "synapse.stash_empty"
    return tr(key, loser=colour(player), winner=colour(player.opponent), square=position.target)


def status_sentence(position: Position, ending: EarlyEnding | None = None) -> str:
    """The last move, then `turn_sentence` or the early ending."""
    last = [move_sentence(move, position.to_move.opponent) for move in position.moves[-1:]]
    now = ending.duel_sentence(list(map(colour, Player))) if ending else turn_sentence(position)
    return " ".join([*last, now])


def variant_words(position: Position) -> str | None:
    """Every picture of the variant says that it is one."""
    return tr("synapse.shared_variant") if isinstance(position, SharedStashPosition) else None
