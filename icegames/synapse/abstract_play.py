"""The JSON of the Abstract Play site: a finished game's record, or a game's state."""

import json
import re
from typing import TYPE_CHECKING, Any, TypeVar

from icegames.errors import IcegamesError, RecordError, excerpt
from icegames.locale import Message
from icegames.search.history import CAUSES
from icegames.storage.header import MAX_NAME_LENGTH
from icegames.storage.notes import Note, tell

if TYPE_CHECKING:
    from icegames.synapse.game import Game

G = TypeVar("G", bound="Game")

_ENDINGS = {"resign": "resigned", "timeout": "timed out", "draw": "drawn", "abandoned": "abandoned"}


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"', _bare(text)))


def _bare(text: str) -> str:
    """Without a byte order mark, or the fence that a chat puts round code."""
    return re.sub(r"(?m)^```\w*+", "", text.lstrip("\ufeff"))


def read(kind: type[G], text: str) -> G:
    try:
        data = json.loads(_bare(text))
    except json.JSONDecodeError as error:
        raise RecordError("record.bad_json", line=error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise RecordError("record.other_json") from error
    if isinstance(data, list):
        if len(data) > 1:
            raise RecordError("record.several_games", count=len(data))
        data = data[0]
    try:
        names, moves, winners = _from_record(data) if "header" in data else _from_state(data)
    except (LookupError, TypeError, AttributeError) as error:
        raise RecordError("record.other_json") from error
    notes: list[Note] = []
    try:
        game = kind(names=names)
        for number, move in enumerate(moves, 1):
            _follow(game, number, move, winners, notes)
    except RecordError:
        raise
    except IcegamesError as error:
        raise RecordError("common.cause", cause=error.message) from error
    game.go_to(game.current)
    game.notes = tuple(notes)
    tell(notes)
    return game


def _from_record(data: Any) -> tuple[list[str], list[Any], list[int]]:
    header = data["header"]
    _check_game(header["game"]["name"], header["game"].get("variants"))
    players = header["players"]
    slots = (slot for turn in data["moves"] for slot in turn)
    moves = [slot["move"] if isinstance(slot, dict) else slot for slot in slots if slot is not None]
    names = [(player.get("name") or "")[:MAX_NAME_LENGTH] for player in players]
    return names, moves, [seat for seat, player in enumerate(players) if player.get("result") in (1, "1")]


def _from_state(data: Any) -> tuple[list[str], list[Any], list[int]]:
    _check_game(data["game"], data.get("variants"))
    moves = [entry["lastmove"] for entry in data["stack"][1:]]
    return ["", ""], moves, [number - 1 for number in data.get("winner") or ()]


def _check_game(name: str, variants: object) -> None:
    if name.lower() not in ("synapse", "synapse-ice"):
        raise RecordError("storage.other_format", found=excerpt(name), wanted="Synapse")
    if variants:
        raise RecordError("record.unknown_variant", text=excerpt(variants))


def _follow(game: "Game", number: int, move: Any, winners: list[int], notes: list[Note]) -> None:
    cause = _ENDINGS.get(move) if isinstance(move, str) else None
    if cause is None:
        try:
            game.play(move)
        except IcegamesError as error:
            raise RecordError("record.bad_move", count=number, cause=error.message) from error
    elif game.position.is_over:
        notes.append(Note(None, Message("record.ending_after_end")))
    elif not CAUSES[cause]:
        game.end(cause)
    elif winners in ([0], [1]):  # The word takes the next turn, whoever it is about.
        game.end(cause, 1 - winners[0])
    else:
        raise RecordError("record.no_loser", text=move)
