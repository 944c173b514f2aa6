"""A Synapse-Ice position as widgets/synapse/board.js draws it, and the move that a click on it means."""

import re
from collections.abc import Mapping

from icegames.draw.synapse.pyramid import ANGLES, pyramid_svg
from icegames.errors import IllegalMove
from icegames.locale import tr
from icegames.search.outcomes import Outcome
from icegames.search.protocol import Player
from icegames.synapse.moves import SIZES, Direction, Move, Square
from icegames.synapse.position import Position, SharedStashPosition, colour
from icegames.synapse.wording import choice_words
from icegames.widgets.core.commands import bad_message
from icegames.widgets.core.widget import State


def board_state(
    position: Position,
    *,
    playable: bool = True,
    names: Mapping[Player, str] | None = None,
    outcomes: Mapping[Move, Outcome] | None = None,
    hint: Move | None = None,
) -> State:
    """`outcomes` marks targets as winning or losing, and `hint` points at one."""
    outcomes = outcomes or {}
    return {
        "width": position.width,
        "height": position.height,
        "sprites": [[pyramid_svg(player, size) for size in SIZES] for player in Player],
        "pyramids": [_pyramid(move, Player(n % 2 + 1)) for n, move in enumerate(position.moves)],
        "forced": position.target and str(position.target),
        "toMove": position.to_move.value,
        "over": position.is_over,
        "playable": playable and not position.is_over,
        "moves": [_choice(move, outcomes.get(move), move == hint) for move in position.legal_moves()],
        "players": [_player(position, player, (names or {}).get(player, "")) for player in Player],
        "variant": tr("synapse.shared_variant") if isinstance(position, SharedStashPosition) else None,
    }


def _aim(move: Move) -> State:
    square, target = str(move.square), str(move.target)
    return {"square": square, "target": target, "size": move.size, "angle": ANGLES[move.direction]}


def _pyramid(move: Move, player: Player) -> State:
    label = tr("board.pyramid", player=colour(player), size=move.size, target=move.target)
    return _aim(move) | {"player": player.value, "label": label}


def _choice(move: Move, outcome: Outcome | None, hinted: bool) -> State:
    verdict = outcome and outcome._asdict() | {"label": outcome_words(outcome)}
    return _aim(move) | {"label": choice_words(move), "outcome": verdict, "hinted": hinted}


def _player(position: Position, player: Player, name: str) -> State:
    return {"colour": str(colour(player)), "name": name, "stash": list(position.stash_of(player))}


def outcome_words(outcome: Outcome) -> str:
    """What a move brings: "wins in 5 moves"."""
    if outcome.moves_left is None:
        return tr(f"board.{outcome.verdict}")
    return tr(f"board.{outcome.verdict}_in", count=outcome.moves_left)


def aimed_move(origin: str, target: str) -> Move:
    """The move from one square's name towards another's. Whether it is legal is the position's to say."""
    start, end = _square(origin), _square(target)
    for move in (Move(start, size, direction) for size in SIZES for direction in Direction):
        if move.target == end:
            return move
    raise IllegalMove("synapse.not_in_line", origin=start, square=end)


def _square(name: str) -> Square:
    if not re.fullmatch("[a-h][1-8]", name):
        raise bad_message()
    return Square(ord(name[0]) - ord("a"), int(name[1]) - 1)
