"""A game as Faísca's players write it: `b1 → c1 → a1`, where each square is aimed at by the one before."""

import re

from icegames.errors import IllegalMove, RecordError
from icegames.storage.files import fold
from icegames.storage.header import Line
from icegames.synapse.moves import aimed_move

SQUARE = r"[a-h][1-8](?![a-z0-9])"
LINK = r"[\s,;:.|\"=>→⇒⟶➔➜➝➞➡▶►\ufe0f\-\u2010-\u2015]"
_NUMBER = r"[0-9]{1,3}[.):]"
_CHAIN = re.compile(rf"(?:{LINK}|{SQUARE}|{_NUMBER}(?= ?{SQUARE}))*+")


def as_moves(lines: list[Line]) -> list[Line] | None:
    """The same lines with the moves spelt out, or None if they are no chain.

    All must be links: among ordinary moves, a lone square is a move that has lost its end.
    """
    texts = [fold(line.text).partition("#")[0] for line in lines]
    if not all(map(_CHAIN.fullmatch, texts)):
        return None
    moves: list[Line] = []
    last = None
    for line, text in zip(lines, texts, strict=True):
        for square in re.findall(SQUARE, text):
            if last not in (None, square):  # `b1 → c1`, then `c1 → a1`, names each square twice.
                try:
                    moves.append(Line(line.number, str(aimed_move(str(last), square))))
                except IllegalMove as error:
                    raise RecordError(
                        "record.bad_move", line=line.number, count=len(moves) + 1, cause=error.message
                    ) from error
            last = square
    return moves or None
