"""What every game's record says of the match: who sat in each seat, and an ending that no move made."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from icegames.errors import NotationError, RecordError, excerpt
from icegames.search.history import CAUSES, EarlyEnding, History, Node
from icegames.storage.files import fold
from icegames.storage.header import Document, checked_name
from icegames.storage.words import aliases, any_of, meanings, words_for

_SITTERS = meanings(aliases("seat", ["person", "computer", "function"]))
_CAUSES = meanings(aliases("ending", CAUSES))


def seat_fields(count: int) -> dict[str, tuple[str, ...]]:
    return {
        f"seat {number}": tuple(word.format(number=number) for word in words_for("seat_number"))
        for number in range(1, count + 1)
    }


def seat_values(game: History[Any]) -> dict[str, str]:
    return {f"seat {number}": seat for number, seat in enumerate(game.seats, 1)}


def read_seats(game: History[Any], document: Document, count: int) -> None:
    names = seat_fields(count)
    given = [name for name in document.fields if name.startswith("seat ")]
    for name in given:
        if name not in names:
            raise RecordError("record.no_such_seat", line=document.fields[name].number, count=count)
    if given:
        game.seats = tuple(document.value(name, _read_seat, "person") for name in names)
        game.seats_from_file = True


def _read_seat(text: str) -> str:
    word, _, name = checked_name(re.sub(r"^(\w+) ?:", r"\1 ", text)).partition(" ")
    kind = _SITTERS.get(fold(word))
    if kind is None or bool(name) == (kind == "person"):
        raise NotationError("record.not_a_seat", text=excerpt(text))
    return f"{kind} {fold(name) if kind == 'computer' else name}".strip()


def ending_mark(ending: EarlyEnding, players: Sequence[str]) -> str:
    return f"[{ending.cause}]" if ending.loser is None else f"[{players[ending.loser]} {ending.cause}]"


def ending_pattern(players: Iterable[str]) -> str:
    """Matches an ending in folded text, without its brackets."""
    return rf"(?:(?P<loser>{any_of(players)}) ?:? ?)?(?P<cause>{any_of(_CAUSES)})\b"


class Endings:
    """The endings met in a record. They are put in at the last, since moves may follow a mark."""

    def __init__(self, document: Document, players: Mapping[str, int]) -> None:
        self._document, self._players = document, players
        self._found: dict[Node[Any], tuple[EarlyEnding, int]] = {}

    def take(self, match: re.Match[str], line: int, node: Node[Any], to_move: int) -> None:
        if node.position.is_over:
            self._document.note("record.ending_after_end", line)
            return
        if node in self._found:
            raise RecordError("record.ending_twice", line=line)
        cause, loser = _CAUSES[match["cause"]], None
        if CAUSES[cause]:
            loser = self._players[match["loser"]] if match["loser"] else to_move
            if not match["loser"]:
                self._document.note("record.loser_to_move", line, text=match["cause"])
        self._found[node] = EarlyEnding(cause, loser), line

    def put_in(self, game: History[Any]) -> None:
        passed = {node.parent for node in game.current.path()}
        for node, (ending, line) in self._found.items():
            if node in passed:
                self._document.note("record.ending_passed", line)
            else:
                node.ending = ending
