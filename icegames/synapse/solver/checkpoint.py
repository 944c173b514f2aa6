"""The finished parts of a long solve, in a text file that only grows."""

import zlib
from contextlib import suppress
from pathlib import Path

from icegames.errors import RecordError
from icegames.storage.files import write_atomically
from icegames.storage.header import Format
from icegames.synapse.solver.state import State

FORMAT = Format("solver checkpoint", 1, {})


def _line(state: State, target: int | None) -> bytes:
    free, square, mine, theirs, horizon, shared = state
    numbers = (free, square, *mine, *theirs, horizon, shared, -1 if target is None else target)
    text = " ".join(f"{number:x}" for number in numbers).encode()
    return b"%s %08x" % (text, zlib.crc32(text))


def _read_line(line: bytes) -> tuple[State, int | None]:
    free, square, *stashes, horizon, shared, target, _ = (int(word, 16) for word in line.split())
    state = State(free, square, tuple(stashes[:3]), tuple(stashes[3:]), horizon, bool(shared))
    result = state, None if target < 0 else target
    if _line(*result) != line.strip():
        raise ValueError(line)
    return result


class Checkpoint:
    """`solved` maps states to their winning targets. Without a path nothing is saved.

    Each line is a fact about one state, with a checksum. So a checkpoint of another solve misleads nothing,
    and a line that a crash or an editor damaged is only solved again.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.solved: dict[State, int | None] = {}
        if path is not None and path.exists() and path.stat().st_size:
            self._read(path)
        elif path is not None:
            write_atomically(path, FORMAT.head({})[0])

    def _read(self, path: Path) -> None:
        with path.open("rb") as file:
            if FORMAT.read(file.readline(200).decode(errors="replace")).version is None:
                raise RecordError("solver.not_a_checkpoint", path=path)
            for line in file:
                with suppress(ValueError):
                    self.solved.update([_read_line(line)])

    def add(self, state: State, target: int | None) -> None:
        self.solved[state] = target
        if self.path is not None:
            with self.path.open("ab") as file:
                file.write(b"\n" + _line(state, target))
