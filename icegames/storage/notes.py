"""What a reader tells the person: the lines that it skipped, and the readings that it chose."""

import inspect
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from icegames.errors import RecordWarning
from icegames.locale import Message, tr

_MOST_SHOWN = 10


class Note(NamedTuple):
    line: int | None
    message: Message

    def __str__(self) -> str:
        if self.line is None:
            return str(self.message)
        return tr("common.at_line", line=self.line, cause=self.message)

    def __repr__(self) -> str:
        return repr(str(self))


_gathered: ContextVar[list[Note] | None] = ContextVar("notes", default=None)


@contextmanager
def gathering_notes() -> Iterator[list[Note]]:
    """For a caller that shows the notes itself: in this block they go to the list, and warn nobody."""
    notes: list[Note] = []
    token = _gathered.set(notes)
    try:
        yield notes
    finally:
        _gathered.reset(token)


def tell(notes: Sequence[Note]) -> None:
    """Give notes to whoever gathers them, or else as one warning at the line that called icegames."""
    if (gathered := _gathered.get()) is not None:
        gathered.extend(notes)
    elif notes:
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__name__", "").startswith("icegames."):
            frame, level = frame.f_back, level + 1
        warnings.warn("\n".join(sentences(notes)), RecordWarning, stacklevel=level)


def sentences(notes: Sequence[Note]) -> list[str]:
    """The first few notes in the current language, and how many more there are."""
    more = len(notes) - _MOST_SHOWN
    return [*map(str, notes[:_MOST_SHOWN]), *[tr("storage.more_notes", count=more)] * (more > 0)]
