"""Lesson 7's opponent, who wins by a pairing, and pairings as a learner types them."""

import io
import re
from typing import NamedTuple

from icegames.synapse import Pairing, Position, Square, pairing_bot

SIZES = (1, 2, 3)
_SQUARE = re.compile(r"[a-z]\d+")


class Unreadable(ValueError):
    """Names the part of the exercise's words that says why."""

    def __init__(self, part: str, **values: object) -> None:
        self.part, self.values = part, values


def read_pairs(position: Position, text: str) -> Pairing:
    """Squares two by two, as in "a1-b1 c1-c3". They need not cover the board."""
    if stray := re.search(r"[^\W_]+", _SQUARE.sub(" ", text.lower())):
        raise Unreadable("not_a_square", text=stray[0][:40])
    known, names = {str(square): square for square in position.squares}, _SQUARE.findall(text.lower())
    for place, name in enumerate(names):
        if name not in known:
            raise Unreadable("not_a_square", text=name[:40])
        if name in names[:place]:
            raise Unreadable("twice", square=name)
    if not names or len(names) % 2:
        raise Unreadable("two_by_two")
    pairs = tuple((known[one], known[other]) for one, other in zip(names[::2], names[1::2], strict=True))
    for pair in pairs:
        if not _is_one_aim(*pair):
            raise Unreadable("out_of_reach", one=pair[0], other=pair[1])
    return Pairing(position, tuple((min(pair), max(pair)) for pair in pairs))


def _is_one_aim(one: Square, other: Square) -> bool:
    across, along = sorted((abs(one.column - other.column), abs(one.row - other.row)))
    return across == 0 and along in SIZES


def singles(pairing: Pairing) -> list[Square]:
    return [square for square in pairing.position.squares if pairing.partner(square) is None]


class PairingPicture(NamedTuple):
    pairing: Pairing

    def _repr_svg_(self) -> str:
        # A bare Figure, since pyplot would show it in the notebook, and is not safe in a widget's thread.
        from matplotlib.figure import Figure

        figure, file = Figure(figsize=(3.4, 3.8)), io.StringIO()
        self.pairing.plot(figure.add_axes((0, 0, 1, 1)))
        figure.savefig(file, format="svg", bbox_inches="tight", pad_inches=0)
        return file.getvalue()


SECRET = read_pairs(Position.start(4, 3), "a1-b1 c1-d1 a2-b2 c2-d2 a3-c3 b3-d3")

sphinx = pairing_bot(SECRET)
sphinx.__name__ = "Sphinx"
