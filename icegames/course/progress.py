"""What a learner has done in the whole course, and the text file that holds it.

Merging keeps the furthest of each figure, so copies can be merged in any order, and more than once.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple, Self

from icegames.errors import RecordError, SettingError, excerpt
from icegames.storage.files import fold
from icegames.storage.header import Format, Line, checked_name
from icegames.storage.words import aliases, any_word_for, meanings

MAX_ENTRIES = 2000
MAX_COUNT = 9999
MAX_FOLDER_NAME = 60
EXERCISE_NAME = "[a-z][a-z0-9_]{0,59}"

LessonKey = int | str
"""The number of one of our lessons, or the name of anyone's folder."""


_FORMAT = Format("progress", 2, aliases("progress", ["name"]))
_ENTRY = re.compile(
    rf"(?:(?:{any_word_for('progress_lesson')} )?(?P<number>[0-9]{{1,2}})"
    rf"|{any_word_for('progress_folder')} (?P<folder>[\w-]{{1,{MAX_FOLDER_NAME}}}))"
    rf" (?P<exercise>{EXERCISE_NAME}) (?P<status>\w+)"
    rf" {any_word_for('progress_tries')} (?P<tries>[0-9]{{1,4}})"
    rf" {any_word_for('progress_hints')} (?P<hints>[0-9]{{1,4}})"
)


def folder_key(name: str) -> str:
    """A folder's name as a progress file spells it: "Échecs 2" is "echecs-2"."""
    # Twice, since taking "ℕ" apart leaves a capital.
    key = "-".join(re.findall(r"\w+", fold(fold(name))))
    if not 0 < len(key) <= MAX_FOLDER_NAME:
        raise SettingError("course.bad_folder_name", name=excerpt(name), limit=MAX_FOLDER_NAME)
    return key


def lesson_order(lesson: LessonKey) -> tuple[bool, LessonKey]:
    """Ours come first."""
    return isinstance(lesson, str), lesson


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


_STATUSES = meanings(aliases("progress", [status.word for status in Status if status]))


class Entry(NamedTuple):
    status: Status = Status.NEW
    tries: int = 0
    hints: int = 0

    def merged(self, other: "Entry") -> "Entry":
        tries, hints = min(max(self.tries, other.tries), MAX_COUNT), max(self.hints, other.hints)
        return Entry(max(self.status, other.status), tries, hints)


@dataclass(frozen=True)
class Progress:
    """`entries` are keyed by the lesson and the exercise's name."""

    name: str = ""
    entries: Mapping[tuple[LessonKey, str], Entry] = field(default_factory=dict)

    @property
    def learner(self) -> str:
        """The same for "Zoé Martin" and "zoe martin"."""
        return fold(self.name)

    def entry(self, lesson: LessonKey, exercise: str) -> Entry:
        return self.entries.get((lesson, exercise), Entry())

    def merged(self, other: "Progress") -> "Progress":
        if self.name and other.name and self.learner != other.learner:
            raise RecordError("course.other_learner", other=other.name, name=self.name)
        changes = {key: self.entry(*key).merged(entry) for key, entry in other.entries.items()}
        return Progress(self.name or other.name, _few_enough({**self.entries, **changes}))

    def to_text(self) -> str:
        """In format 1 when that can hold it, so that an older icegames reads it too."""
        lines = []
        for lesson, exercise in sorted(self.entries, key=lambda key: (lesson_order(key[0]), key[1])):
            status, tries, hints = self.entries[lesson, exercise]
            kind = "Folder" if isinstance(lesson, str) else "Lesson"
            lines.append(f"{kind} {lesson}, {exercise}: {status.word}, tries {tries}, hints {hints}")
        has_folders = any(isinstance(lesson, str) for lesson, _ in self.entries)
        head = (_FORMAT if has_folders else replace(_FORMAT, version=1)).head({"name": self.name})
        return "\n".join([*head, "", *lines]).rstrip() + "\n"

    @classmethod
    def from_text(cls, text: str) -> Self:
        document = _FORMAT.read(text)
        if document.version is None:
            raise RecordError("course.not_progress")
        entries: dict[tuple[LessonKey, str], Entry] = {}
        for line in document.body:
            if re.search(r"\w", line.text):
                key, entry = _read_entry(line)
                entries[key] = entries.get(key, Entry()).merged(entry)
        return cls(document.value("name", checked_name, ""), _few_enough(entries))


def _few_enough(entries: dict[tuple[LessonKey, str], Entry]) -> dict[tuple[LessonKey, str], Entry]:
    if len(entries) > MAX_ENTRIES:
        raise RecordError("course.too_many", limit=MAX_ENTRIES)
    return entries


def _read_entry(line: Line) -> tuple[tuple[LessonKey, str], Entry]:
    words = re.sub(r"[ ,;:|=\"]+", " ", fold(line.text)).strip(" .")
    match = _ENTRY.fullmatch(words)
    if match is None or match["status"] not in _STATUSES:
        raise RecordError("course.bad_line", line=line.number, text=excerpt(line.text, 60))
    entry = Entry(Status[_STATUSES[match["status"]].upper()], int(match["tries"]), int(match["hints"]))
    return (match["folder"] or int(match["number"]), match["exercise"]), entry
