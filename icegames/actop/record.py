"""A game as text: its rules, every step tried, the tiles drawn, and the place that was reached."""

import re
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

from icegames.actop.notation import VERBS, read_steps
from icegames.actop.position import Position
from icegames.actop.rules import DEFAULT_MODE, MAX_PLAYERS, MODES, Rules
from icegames.actop.set_file import piece_lines, read_pieces
from icegames.actop.sets import PROFESSIONAL, STANDARD, PieceSet
from icegames.actop.stability import MODELS, checked_tilt
from icegames.actop.steps import Stone
from icegames.errors import IcegamesError, NotationError, RecordError, excerpt, whole_number
from icegames.locale import format_number
from icegames.search.history import Node
from icegames.search.record import Endings, ending_mark, ending_pattern, read_seats, seat_fields, seat_values
from icegames.storage.files import fold
from icegames.storage.header import Document, Format, Line, checked_name, is_title
from icegames.storage.words import aliases, any_of, any_word_for, meanings, words_for

if TYPE_CHECKING:
    from icegames.actop.game import Game

MAX_STEPS = 10_000
MAX_SEED = 2**63 - 1

G = TypeVar("G", bound="Game")

_FIELDS = ("mode", "players", "set", "chance", "touch-move", "tilt", "model", "seed", "title", "date")
_NAME_FIELDS = {
    f"player {seat}": tuple(word.format(number=seat) for word in words_for("player_number"))
    for seat in range(1, MAX_PLAYERS + 1)
}
FORMAT = Format("actop game", 2, aliases("actop_field", _FIELDS) | _NAME_FIELDS | seat_fields(MAX_PLAYERS))

_PLAYERS = [name.capitalize() for name in _NAME_FIELDS]
_SEATS = {word: _PLAYERS.index(name.capitalize()) for word, name in meanings(_NAME_FIELDS).items()}
_ENDING = re.compile(rf"\[? ?{ending_pattern(_SEATS)} ?\]?[ .]*+")

_MODES = meanings(aliases("mode", MODES))
_MODELS = meanings(aliases("model", MODELS))
_ANSWERS = meanings(aliases("answer", ["yes", "no"]))
_SETS = meanings(aliases("pieces", ["standard", "professional"]))
_PIECE_LINE = re.compile(rf"{any_word_for('piece')} +(?=\w)", re.IGNORECASE)
_TURN_NUMBER = re.compile(
    rf"^(?:[-*•] +|(?:{any_word_for('turn')} )?[0-9]{{1,5}}(?: ?[.):;,-] *| +)(?![0-9]))", re.IGNORECASE
)
_DIRECTIVE = re.compile(r"([^\W\d_]++)[ :]*+([0-9]{1,5})?[ ,;.]*+")
_TILT = r"([0-9]{1,3}(?:[.,][0-9]{1,20})?(?:e-[0-9]{1,3})?) ?" rf"(?:°|o|{any_word_for('degrees')}\w*)?"


def write_game(game: "Game") -> str:
    if len(game.nodes) - 1 > MAX_STEPS:
        raise RecordError("actop_files.too_many_steps", limit=format_number(MAX_STEPS))
    rules = game.rules
    usual = {STANDARD: "standard", PROFESSIONAL: "professional"}.get(rules.pieces)
    fields = {
        "mode": rules.mode,
        "players": rules.players,
        **{f"player {seat}": name or None for seat, name in enumerate(game.names, 1)},
        "set": usual or rules.pieces.title or None,
        "chance": "yes" if rules.chance else None,
        "seed": game.seed if rules.chance else None,
        "touch-move": None if rules.touch_move or rules.is_puzzle else "no",
        "tilt": f"{rules.tilt!r}".removesuffix(".0") if rules.tilt else None,
        "model": None if rules.model == "balance" else rules.model,
        **seat_values(game),
    }
    own = [] if usual else [f"Piece {line}" for line in piece_lines(rules.pieces)]
    return FORMAT.write(fields, _step_lines(game), own)


def _step_lines(game: "Game") -> list[str]:
    """One line a turn, depth first. `back 3` undoes three steps, and `here` marks an earlier place."""
    lines: list[str] = []
    last, open_turn = game.root, False
    order = list(_depth_first(game.root))
    for node in order:
        if node.parent is not None:
            if node.parent is not last:
                lines.append(f"back {last.depth - node.parent.depth}")
            if open_turn and node.parent is last:
                lines[-1] += f"; {node.move}"
            else:
                lines.append(f"{node.parent.position.turn + 1}. {node.move}")
            open_turn = not isinstance(node.move, Stone) and node.position.turn == node.parent.position.turn
        if node.ending:
            lines.append(ending_mark(node.ending, _PLAYERS))
            open_turn = False
        if node is game.current and node is not order[-1]:
            lines.append("here")
            open_turn = False
        last = node
    return lines


def _depth_first(root: Node[Position]) -> Iterator[Node[Position]]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


def read_game(text: str, new_game: Callable[..., G], partial: bool) -> G:
    return FORMAT.load(text, lambda document: _game(document, new_game), partial=partial)


def _game(document: Document, new_game: Callable[..., G]) -> G:
    lines = list(document.body)
    if (cut := document.unfinished) and ":" not in cut.text:
        # The last step may have lost a digit, and still look whole.
        lines.append(Line(cut.number, cut.text.rpartition(";")[0]))
    body = [Line(number, line.partition("#")[0].strip()) for number, line in lines]
    body = _take_headings(document, [line for line in body if re.search(r"[^\W_]", line.text)])
    if document.version is None and not body and not document.fields:
        raise RecordError("actop_files.no_game")
    own = [Line(number, line[match.end() :]) for number, line in body if (match := _PIECE_LINE.match(line))]
    game = _empty_game(document, own, new_game)
    document.check_titles(lambda title: _disagreements(title, game.rules), "record.unclear_rule")
    read_seats(game, document, game.seat_count)
    marks: list[Node[Position]] = []
    endings = Endings(document, _SEATS)
    for number, line in body:
        try:
            if (ending := _ENDING.fullmatch(fold(line))) and ending["cause"] not in VERBS:
                if _SEATS.get(ending["loser"], 0) >= game.seat_count:
                    raise RecordError("record.no_such_seat", count=game.seat_count)
                endings.take(ending, number, game.current, game.position.seat)
            elif not _PIECE_LINE.match(line):
                _follow(game, line, marks)
        except IcegamesError as error:
            raise RecordError("common.cause", line=number, cause=error.message) from error
    for node in game.nodes:
        node.resume = next(iter(node.children), None)
    game.go_to(marks[0] if marks else game.current)
    endings.put_in(game)
    game.notes = document.sorted_notes
    return game


def _take_headings(document: Document, body: list[Line]) -> list[Line]:
    """Take in the fields that lack their colon, and one title. Return the other lines."""
    may_be_title = document.version is None
    for count, line in enumerate(body):
        if not document.take_loose(line, FORMAT.names, _READERS):
            if not (may_be_title and _is_heading(line.text)):
                return body[count:]
            document.skip(line)
            may_be_title = False
    return []


def _disagreements(title: str, rules: Rules) -> Iterator[str]:
    """The rules that a title seems to name, and that the game has not by default."""
    named = {_MODES[word] for word in re.findall(rf"\b{any_of(_MODES)}\b", title) if _names_mode(word, title)}
    if named and DEFAULT_MODE not in named:
        yield "mode"
    words = re.findall(r"\w+", title)
    name = FORMAT.names.get(words[0], "") if len(words) == 2 else ""
    if name in ("mode", "players", "tilt", "model") and (
        words[1].isdigit() or get_close_matches(words[1], [*_MODES, *_MODELS], cutoff=0.75)
    ):
        yield name  # Its value is mistyped, or out of range.
    if (
        any(_SETS.get(word) == "professional" and len(word) > 3 for word in words)
        and rules.pieces == STANDARD
    ):
        yield "set"
    for word, following in pairwise(words):
        if (
            FORMAT.names.get(following) == "players"
            and re.fullmatch("[1-8]", word)
            and int(word) != rules.players
        ):
            yield "players"
        if FORMAT.names.get(word) == "tilt" and re.fullmatch("[1-9][0-9]?", following):
            yield "tilt"


def _names_mode(word: str, title: str) -> bool:
    """Some modes have everyday words for names: "Last chance" is only a title."""
    if word not in words_for("everyday_modes"):
        return True
    return word == title or any(FORMAT.names.get(other) == "mode" for other in title.split())


def _is_heading(text: str) -> bool:
    """Words about the game, and neither a step nor a misspelt field."""
    words = re.findall(r"\w+", fold(text))
    return (
        is_title(text) and not re.search(r"[:=]|\d\W+\d+\W+\d", text) and VERBS.keys().isdisjoint(words[:2])
    )


def _follow(game: "Game", line: str, marks: list[Node[Position]]) -> None:
    directive = _DIRECTIVE.fullmatch(fold(line))
    verb = VERBS.get(directive[1]) if directive else None
    if directive and verb == "back":
        for _ in range(whole_number(directive[1], int(directive[2] or 1), 0, game.current.depth)):
            game.undo()
    elif directive and verb == "here" and not directive[2]:
        if marks:
            raise NotationError("storage.field_twice", field=directive[1])
        marks.append(game.current)
    else:
        for step in read_steps(_TURN_NUMBER.sub("", line), game.rules.pieces):
            game.play(step)
            if len(game.nodes) - 1 > MAX_STEPS:
                raise RecordError("actop_files.too_many_steps", limit=format_number(MAX_STEPS))


def _empty_game(document: Document, own: list[Line], new_game: Callable[..., G]) -> G:
    def value(name: str, default: object) -> Any:
        return document.value(name, _READERS[name], default)

    if own:
        pieces: PieceSet = read_pieces(own, document.value("set", checked_name, ""), document)
    else:
        pieces = STANDARD if value("set", "standard") == "standard" else PROFESSIONAL
    settings: dict[str, Any] = {
        "mode": value("mode", DEFAULT_MODE),
        "players": value("players", None),
        "chance": value("chance", "no") == "yes",
        "touch_move": value("touch-move", "yes") == "yes",
        "tilt": value("tilt", 0.0),
        "model": value("model", "balance"),
        "seed": value("seed", None),
    }
    try:
        game = new_game(pieces=pieces, **settings)
    except IcegamesError as error:
        field = document.fields.get("players" if "players" in error.message.values else "mode")
        raise RecordError("common.cause", line=field and field.number, cause=error.message) from error
    if game.rules.chance and value("chance", "yes") == "no":
        raise RecordError("actop_files.chance_needed", line=document.fields["chance"].number)
    for seat in range(game.rules.players + 1, MAX_PLAYERS + 1):
        if field := document.fields.get(f"player {seat}"):
            raise RecordError("actop.too_many_names", line=field.number, count=game.rules.players)
    game.names = [
        document.value(f"player {seat + 1}", checked_name, "") for seat in range(game.rules.players)
    ]
    return game


def _tidy(text: str) -> str:
    return " ".join(fold(text.partition("#")[0]).strip(' ,;."').split())


def _one_of(choices: Mapping[str, str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if choice := choices.get(_tidy(text)):
            return choice
        names = ", ".join(dict.fromkeys(choices.values()))
        raise NotationError("actop_files.not_a_choice", text=excerpt(text), choices=names)

    return read


def _whole(name: str, limit: int) -> Callable[[str], int | None]:
    def read(text: str) -> int:
        digits = re.fullmatch("[0-9]{1,20}", _tidy(text))
        return whole_number(name, int(digits[0]) if digits else text, 1 if name == "players" else 0, limit)

    return read


def _tilt(text: str) -> float:
    number = re.fullmatch(_TILT, _tidy(text))
    return checked_tilt(float(number[1].replace(",", ".")) if number else text)


_READERS: dict[str, Callable[[str], object]] = {
    "mode": _one_of(_MODES),
    "players": _whole("players", MAX_PLAYERS),
    "set": _one_of(_SETS),
    "chance": _one_of(_ANSWERS),
    "touch-move": _one_of(_ANSWERS),
    "tilt": _tilt,
    "model": _one_of(_MODELS),
    "seed": _whole("seed", MAX_SEED),
}
