"""A piece set as text: one line for each shape."""

import re
from collections.abc import Iterable
from itertools import groupby

from icegames.actop.notation import MAX_STEP_LENGTH, read_cells
from icegames.actop.polycube import Polycube
from icegames.actop.sets import MAX_PIECES, PROFESSIONAL, RESERVED, PieceSet, check_member
from icegames.actop.steps import cell_text
from icegames.errors import IcegamesError, NotationError, RecordError, SettingError, excerpt
from icegames.storage.files import fold
from icegames.storage.header import Document, Format, Line, checked_name, is_title
from icegames.storage.words import aliases

FORMAT = Format("actop set", 1, aliases("set_field", ["title"]))

_PIECE = re.compile(
    r"(?:[-*•] +|[0-9]{1,3} ?[.)] *)?"
    r"(?:(?P<before>[0-9]{1,6}) ?[x×*] +)?"
    r"\"?(?P<name>[^\W\d_][\w'’-]*+)\"?"
    r"(?: +\(?[x×*] ?(?P<after>[0-9]{1,6})\)?)?"
    r"(?P<cells>.*)",
    re.IGNORECASE,
)
_DASH = re.compile(r"(?<![\w)\]])[\u2010-\u2015](?=[0-9])")


def piece_lines(pieces: PieceSet) -> list[str]:
    lines = []
    for piece, twins in groupby(pieces):
        count = len(list(twins))
        lines.append(f"{piece.name}{f' x{count}' * (count > 1)}: {' '.join(map(cell_text, piece.cells))}")
    return lines


def write_set(pieces: PieceSet) -> str:
    return FORMAT.write({"title": pieces.title or None}, piece_lines(pieces))


def read_set(text: str) -> PieceSet:
    return FORMAT.load(text, _set, is_data=_is_piece)


def _set(document: Document) -> PieceSet:
    body = document.body
    if document.version is None and body and _is_heading(body[0].text):
        document.skip(body.pop(0))
    pieces = read_pieces(body, document.value("title", _read_title, ""), document)
    pieces.notes = document.sorted_notes
    return pieces


def _is_piece(line: Line, _above: Document) -> bool:
    """A piece may be named after the word for a title, in a language that came after the set."""
    match = _PIECE.fullmatch(line.text)
    return bool(match and fold(match["name"]) not in RESERVED and re.search(r"\d\W+\d+\W+\d", match["cells"]))


def _read_title(text: str) -> str:
    if re.fullmatch(r"\W*(?:\d\W+){5,}\d\W*", text):
        raise NotationError("actop_files.cells_as_title")
    return checked_name(text)


def _is_heading(text: str) -> bool:
    """Several words, none of which could be a piece."""
    # The second pattern is a colon with at most a digit after it. It is matched backwards, in linear time.
    is_data = re.search(r"\d\W+\d|[^\W\d]\d", text) or re.match(r"(?:\W*+\d)?\W*[:=]|\W*[:=]", text[::-1])
    return is_title(text) and " " in text and not is_data


def read_pieces(lines: Iterable[Line], title: str, document: Document) -> PieceSet:
    pieces: list[Polycube] = []
    for number, text in lines:
        try:
            for piece in _read_dashes(Line(number, text.partition("#")[0]), pieces, document):
                check_member(piece, pieces)
                pieces.append(piece)
        except IcegamesError as error:
            raise RecordError("common.cause", line=number, cause=error.message) from error
    if not pieces:
        raise RecordError("actop_files.no_pieces")
    return PieceSet(pieces, title)


def _read_dashes(line: Line, earlier: list[Polycube], document: Document) -> list[Polycube]:
    """A word processor turns the minus of " -1" into a dash."""
    signed = _DASH.sub("-", line.text)
    if signed == line.text:
        return _read_line(signed, earlier)
    try:
        pieces, reading = _read_line(signed, earlier), "actop_files.dash_as_minus"
    except IcegamesError:
        pieces, reading = _read_line(line.text, earlier), "actop_files.dash_as_gap"
    document.note(reading, line.number)
    return pieces


def _read_line(text: str, earlier: list[Polycube]) -> list[Polycube]:
    if not re.search(r"[^\W_]", text):
        return []
    if len(text) > MAX_STEP_LENGTH:
        raise NotationError("actop_files.long_line", limit=MAX_STEP_LENGTH)
    match = _PIECE.fullmatch(text)
    if match is None or (match["before"] and match["after"]):
        raise NotationError("actop_files.not_a_piece", text=excerpt(text))
    name, count = match["name"].replace("’", "'"), int(match["before"] or match["after"] or 1)
    if not count:
        raise NotationError("actop_files.not_a_piece", text=excerpt(text))
    if len(earlier) + count > MAX_PIECES:
        raise SettingError("actop.set_size", limit=MAX_PIECES, found=len(earlier) + count)
    if match["cells"].strip(" ,;:="):
        return [Polycube(name, read_cells(fold(match["cells"])))] * count
    known = next((piece for piece in (*earlier, *PROFESSIONAL) if fold(piece.name) == fold(name)), None)
    if known is None:
        raise NotationError("actop_files.cells_needed", name=excerpt(name))
    return [known] * count
