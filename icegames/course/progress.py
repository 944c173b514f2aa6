"""What a learner has done in the whole course, and the text file that holds it.

Merging keeps the furthest of each figure, so copies can be merged in any order, and more than once.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, Self

from icegames.errors import RecordError, excerpt
from icegames.storage.files import fold
from icegames.storage.header import Format, Line, checked_name

MAX_ENTRIES = 2000
MAX_COUNT = 9999

_FORMAT = Format("progress", 1, {"name": ("nom", "prénom", "learner", "élève")})
_ENTRY = re.compile(
    r"(?:lesson |lecon )?(?P<lesson>[0-9]{1,2}) (?P<exercise>[a-z][a-z0-9_]{0,59}) (?P<status>[a-z]+)"
    r" (?:tries|essais) (?P<tries>[0-9]{1,4}) (?:hints|indices) (?P<hints>[0-9]{1,4})"
)


class Status(IntEnum):
    NEW = 0
    TRIED = 1
    SHOWN = 2
    """The learner asked for the solution before finding it."""
    PREDICTED = 3
    SOLVED = 4

    @property
    def word(self) -> str:
        return self.name.lower()


_STATUSES = {status.word: status for status in Status if status} | {
    "essaye": Status.TRIED,
    "montre": Status.SHOWN,
    "predit": Status.PREDICTED,
    "resolu": Status.SOLVED,
}


class Entry(NamedTuple):
    status: Status = Status.NEW
    tries: int = 0
    hints: int = 0

    def merged(self, other: "Entry") -> "Entry":
        tries, hints = min(max(self.tries, other.tries), MAX_COUNT), max(self.hints, other.hints)
        return Entry(max(self.status, other.status), tries, hints)


@dataclass(frozen=True)
class Progress:
    """`entries` are keyed by the lesson's number and the exercise's name."""

    name: str = ""
    entries: Mapping[tuple[int, str], Entry] = field(default_factory=dict)

    @property
    def learner(self) -> str:
        """The same for "Zoé Martin" and "zoe martin"."""
        return fold(self.name)

    def entry(self, lesson: int, exercise: str) -> Entry:
        return self.entries.get((lesson, exercise), Entry())

    def merged(self, other: "Progress") -> "Progress":
        if self.name and other.name and self.learner != other.learner:
            raise RecordError("course.other_learner", other=other.name, name=self.name)
        changes = {key: self.entry(*key).merged(entry) for key, entry in other.entries.items()}
        return Progress(self.name or other.name, _few_enough({**self.entries, **changes}))

    def to_text(self) -> str:
        lines = [
            f"Lesson {lesson}, {exercise}: {status.word}, tries {tries}, hints {hints}"
            for (lesson, exercise), (status, tries, hints) in sorted(self.entries.items())
        ]
        return "\n".join([*_FORMAT.head({"name": self.name}), "", *lines]).rstrip() + "\n"

    @classmethod
    def from_text(cls, text: str) -> Self:
        document = _FORMAT.read(text)
        if document.version is None:
            raise RecordError("course.not_progress")
        entries: dict[tuple[int, str], Entry] = {}
        for line in document.body:
            if re.search(r"\w", line.text):
                key, entry = _read_entry(line)
                entries[key] = entries.get(key, Entry()).merged(entry)
        return cls(document.value("name", checked_name, ""), _few_enough(entries))


def _few_enough(entries: dict[tuple[int, str], Entry]) -> dict[tuple[int, str], Entry]:
    if len(entries) > MAX_ENTRIES:
        raise RecordError("course.too_many", limit=MAX_ENTRIES)
    return entries


def _read_entry(line: Line) -> tuple[tuple[int, str], Entry]:
    words = re.sub(r"[ ,;:|=\"]+", " ", fold(line.text)).strip(" .")
    match = _ENTRY.fullmatch(words)
    if match is None or match["status"] not in _STATUSES:
        raise RecordError("course.bad_line", line=line.number, text=excerpt(line.text, 60))
    entry = Entry(_STATUSES[match["status"]], int(match["tries"]), int(match["hints"]))
    return (int(match["lesson"]), match["exercise"]), entry
