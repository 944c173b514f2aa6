"""The form that starts a new game."""

from icegames.actop.match import TowerMatch
from icegames.actop.rules import MAX_PLAYERS, MODES, player_counts
from icegames.actop.sets import PROFESSIONAL, STANDARD, PieceSet
from icegames.actop.stability import MODELS
from icegames.locale import tr
from icegames.search.match import Roster
from icegames.widgets.core.screen import State

_SETS = {"standard": STANDARD, "professional": PROFESSIONAL}


def set_name(pieces: PieceSet) -> str:
    return next((name for name, usual in _SETS.items() if usual == pieces), "own")


def read_set(pieces: str) -> PieceSet:
    """One of our sets by its name, or anyone's from the text of its file."""
    return _SETS.get(pieces) or PieceSet.from_text(pieces)


def seat_label(roster: Roster, choice: str) -> str:
    return roster.own_name(choice) or tr(f"tower.{choice}")


def form_state(match: TowerMatch, roster: Roster) -> State:
    game, rules = match.game, match.game.rules
    return {
        "form": {
            "mode": rules.mode.value,
            "set": set_name(rules.pieces),
            "own": rules.pieces.to_text(),
            "players": rules.players,
            "seats": [seat.choice for seat in match.seats],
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
        "seats": [[choice, seat_label(roster, choice)] for choice in roster.choices],
    }
