"""The form that starts a new game."""

from icegames.actop.game import Game
from icegames.actop.rules import MAX_PLAYERS, MODES, player_counts
from icegames.actop.sets import PROFESSIONAL, STANDARD, PieceSet
from icegames.actop.stability import MODELS
from icegames.widgets.core.widget import State
from icegames.widgets.tower.seats import Seats

_SETS = {"standard": STANDARD, "professional": PROFESSIONAL}


def set_name(pieces: PieceSet) -> str:
    return next((name for name, usual in _SETS.items() if usual == pieces), "own")


def read_set(pieces: str) -> PieceSet:
    """One of our sets by its name, or anyone's from the text of its file."""
    return _SETS.get(pieces) or PieceSet.from_text(pieces)


def form_state(game: Game, seats: Seats) -> State:
    rules = game.rules
    return {
        "form": {
            "mode": rules.mode.value,
            "set": set_name(rules.pieces),
            "own": rules.pieces.to_text(),
            "players": rules.players,
            "seats": seats.chosen(rules),
            "names": game.names,
            "chance": rules.chance and MODES[rules.mode].may_draw,
            "tilt": rules.tilt,
            "model": rules.model,
        },
        "modes": {
            mode.value: {
                "alone": stated.is_solitary,
                "computers": stated.allows_computers,
                "balance": not stated.is_puzzle,
                "mayDraw": stated.may_draw,
            }
            for mode, stated in MODES.items()
        },
        "models": MODELS,
        "counts": {name: player_counts(pieces) for name, pieces in _SETS.items()}
        | {"own": list(range(1, MAX_PLAYERS + 1))},
        "seats": [[choice, seats.label(choice)] for choice in seats.choices],
    }
