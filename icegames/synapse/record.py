"""The saved form of a Synapse-Ice game. docs/formats.md describes it."""

import re
from itertools import dropwhile
from typing import TYPE_CHECKING, TypeVar

from icegames.errors import RecordError, excerpt, not_a_choice
from icegames.search.protocol import Player
from icegames.storage.files import fold
from icegames.storage.header import Document, Format, Line, checked_name, is_title
from icegames.storage.words import aliases, any_word_for, meanings
from icegames.synapse.movetext import HERE, read_moves, write_moves
from icegames.synapse.notation import MOVE, parse_board, parse_stash
from icegames.synapse.position import Position, SharedStashPosition

if TYPE_CHECKING:
    from icegames.synapse.game import Game

G = TypeVar("G", bound="Game")

FORMAT = Format(
    "synapse", 1, aliases("synapse_field", ["board", "stash", "variant", "green", "red", "colours"])
)
_VARIANTS = {"shared stash": SharedStashPosition, "": Position}
_CHOICES = {
    "variant": meanings(aliases("variant", _VARIANTS)),
    "colours": meanings(aliases("colours", ["drawn", "chosen"])),
}
_SETTING_WORD = f"{any_word_for('synapse_field_stash')}|{any_word_for('chessboard')}"
_NAMES_A_SETTING = re.compile(rf"\d ?[x×*] ?\d|\b(?:{_SETTING_WORD})\b|[:=] ?\d$")


def write(game: "Game") -> str:
    start = game.root.position
    head = FORMAT.head(
        {
            "board": f"{start.width}x{start.height}",
            "stash": start.stash[0] if len(set(start.stash)) == 1 else "/".join(map(str, start.stash)),
            "variant": "shared stash" if isinstance(start, SharedStashPosition) else None,
            "green": game.names[Player.FIRST] or None,
            "red": game.names[Player.SECOND] or None,
            "colours": "drawn" if game.drawn else None,
        }
    )
    return "\n".join([*head, "", *write_moves(game)]).rstrip() + "\n"


def read(kind: type[G], text: str, start: Position | None) -> G:
    document = FORMAT.read(text)
    names = document.value("green", checked_name, ""), document.value("red", checked_name, "")
    game = kind(_start(document, start), names=names)
    game.drawn = document.value("colours", lambda word: _choice("colours", word) == "drawn", False)
    moves = list(dropwhile(_is_heading, document.body))
    if document.body and not moves and document.version is None and not document.fields:
        first = document.body[0]
        raise RecordError("record.no_moves", line=first.number, text=excerpt(first.text))
    if moves and _NAMES_A_SETTING.search(fold(moves[0].text)) and is_title(moves[0].text):
        raise RecordError("record.unclear_setting", line=moves[0].number, text=excerpt(moves[0].text))
    read_moves(game, moves)
    return game


def _is_heading(line: Line) -> bool:
    """A title is passed over, unless it may be a setting: to skip "Bord: 8x8" would misread the game."""
    text = fold(line.text)
    is_data = _NAMES_A_SETTING.search(text) or MOVE.fullmatch(text) or re.search(HERE, text)
    return is_title(text) and not is_data


def _start(document: Document, given: Position | None) -> Position:
    kind = document.value("variant", lambda word: _VARIANTS[_choice("variant", word)], None)
    default = given or Position.start()
    if kind and kind is not type(default):
        default = kind.start(default.width, default.height)
    new = type(default).start
    board = document.value("board", lambda text: new(*parse_board(text)), default)
    stash = document.value("stash", lambda text: new(stash=parse_stash(text)), default)
    return new(board.width, board.height, stash.stash)


def _choice(field: str, word: str) -> str:
    tidy, choices = " ".join(fold(word).split()), _CHOICES[field]
    if tidy not in choices:
        raise not_a_choice(field, word, filter(None, choices))
    return choices[tidy]
