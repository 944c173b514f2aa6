"""The bounded table of solved states, which all threads share.

An entry is two words: the state's squares, and a note with the rest of the state and what was proved.
The whole state is stored and compared, so a hash collision can only evict an entry, never answer for it.
To read an answer or to write, a thread first swaps the note for BUSY, so it never sees half an entry.
One that finds BUSY goes on without the entry.
"""

import numpy as np

from icegames._jit import inlined
from icegames.synapse.solver.intrinsics import swap

WON, LOST, UNKNOWN = 1, 0, -1

_BUCKET = 8  # words: four entries, one cache line
_BUSY = -1
# A note, from its low bits: work (8), won (1), horizon (7), label.
_WON_AT, _HORIZON_AT, _LABEL_AT = 8, 9, 16
_ODD_MIXERS = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D


def new_table(size: int) -> np.ndarray:
    """An empty table of at most `size` bytes, and at least one bucket. numpy asks for huge pages itself."""
    words = 1 << max(size // 8, _BUCKET).bit_length() - 1
    memory = np.zeros(words + _BUCKET, np.int64)
    return memory[-memory.ctypes.data % 64 // 8 :][:words]


@inlined
def label_of(square: int, mine: int, theirs: int, shared: bool) -> int:
    return square | mine << 6 | theirs << 18 | shared << 30


@inlined
def bucket_of(table: np.ndarray, squares: int, label: int) -> int:
    mixed = (squares ^ squares >> 29) * _ODD_MIXERS[0] + label
    mixed = (mixed ^ mixed >> 32) * _ODD_MIXERS[1]
    return mixed >> 28 & len(table) - _BUCKET


@inlined
def _answers(note: int, horizon: int) -> bool:
    """Whether a verdict proved for one horizon holds for another.

    The horizon works against one player, who can win only by a trap. If that player won, the same trap wins
    with more time, and wins for sure when the horizon works against the opponent. If that player lost,
    less time does not help.
    """
    proved, won = note >> _HORIZON_AT & 127, note >> _WON_AT & 1
    same_player = (proved - horizon) & 1 == 0
    if won != proved & 1:
        return horizon >= proved or not same_player
    return horizon <= proved and same_player


@inlined
def look_up(table: np.ndarray, squares: int, label: int, horizon: int) -> int:
    """WON, LOST or UNKNOWN, for the player to move."""
    bucket = bucket_of(table, squares, label)
    for entry in range(bucket, bucket + _BUCKET, 2):
        if table[entry] == squares and table[entry + 1] >> _LABEL_AT == label:
            note = swap(table, entry + 1, _BUSY)
            if note != _BUSY:
                still_there = table[entry] == squares and note >> _LABEL_AT == label
                swap(table, entry + 1, note)
                if still_there and _answers(note, horizon):
                    return note >> _WON_AT & 1
    return UNKNOWN


@inlined
def store(table: np.ndarray, squares: int, label: int, horizon: int, won: bool, nodes: int) -> None:
    """Replace the entry of the bucket that took the least work to prove."""
    bucket = bucket_of(table, squares, label)
    cheapest = 256 * _BUCKET
    for offset in range(0, _BUCKET, 2):
        cheapest = min(cheapest, (table[bucket + offset + 1] & 255) * _BUCKET + offset)
    entry = bucket + (cheapest & _BUCKET - 1)
    work = (np.float64(nodes).view(np.int64) >> 52) - 1022  # its bit length, from the exponent of a float
    if swap(table, entry + 1, _BUSY) != _BUSY:
        table[entry] = squares
        swap(table, entry + 1, label << _LABEL_AT | horizon << _HORIZON_AT | won << _WON_AT | work)
