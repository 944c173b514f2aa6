"""Opening books: verdicts of early states, the slowest to solve. `icegames tables book` makes them.

A book is an xz file: a line that names its format, then sorted records of 16 bytes, one a canonical state.
"""

import lzma
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from icegames.errors import RecordError
from icegames.storage.files import write_atomically
from icegames.synapse.solver.state import State
from icegames.synapse.solver.symmetry import canonical

DATA = Path(__file__).parent / "data"
BOOKS = ("6x5", "8x8")
FEWEST_PYRAMIDS = 24
"""No state of a book has fewer pyramids left."""

_HEAD = b"icegames opening book, format 1\n"
_RECORD = 16


def book_path(name: str, folder: Path = DATA) -> Path:
    return folder / f"book-{name}.xz"


def _key(state: State) -> bytes:
    return bytes((*state.mine, *state.theirs, state.square)) + state.free.to_bytes(8, "big")


def write_book(verdicts: Mapping[State, bool], path: Path) -> None:
    """`verdicts` says, of canonical states, whether the player to move wins."""
    records = sorted(_key(state) + bytes([won]) for state, won in verdicts.items())
    by_columns = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 21, "lc": 0, "lp": 4, "pb": 4}]
    write_atomically(path, lzma.compress(_HEAD + b"".join(records), filters=by_columns))


@cache
def _records(path: Path) -> bytes:
    try:
        content = lzma.decompress(path.read_bytes())
    except FileNotFoundError:
        return b""
    except lzma.LZMAError:
        content = b""
    if not content.startswith(_HEAD):
        raise RecordError("solver.damaged_book", path=path)
    return content[len(_HEAD) :]


def _find(records: bytes, key: bytes) -> bool | None:
    starts = range(0, len(records), _RECORD)
    start = _RECORD * bisect_left(starts, key, key=lambda start: records[start : start + _RECORD])
    return bool(records[start + len(key)]) if records.startswith(key, start) else None


def look_up(state: State, folder: Path = DATA) -> bool | None:
    """Whether the player to move wins, or None if no book says."""
    if not state.to_the_last_pyramid or state.horizon < FEWEST_PYRAMIDS:
        return None
    key = _key(canonical(state))
    verdicts = (_find(_records(book_path(name, folder)), key) for name in BOOKS)
    return next((won for won in verdicts if won is not None), None)
