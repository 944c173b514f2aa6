"""A class's progress files, gathered into tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property

from icegames.course.exercise import Exercise
from icegames.course.folder import lesson_numbers, our_lesson
from icegames.course.hand_ins import HandIn
from icegames.course.progress import LessonKey, Progress, Status, lesson_order
from icegames.course.questions import Prediction
from icegames.course.roll import Copy, Group, doubts, grouped
from icegames.course.spreadsheet import Table
from icegames.errors import IcegamesError, excerpt
from icegames.locale import tr
from icegames.storage.files import decode
from icegames.storage.notes import gathering_notes, sentences

_LONGEST_PATH = 300


@dataclass
class Submission:
    """All the files of one learner. `name` heads their row."""

    name: str
    progress: Progress
    copies: Group

    def count(self, status: Status) -> int:
        return sum(entry.status is status for entry in self.progress.entries.values())

    @cached_property
    def solved(self) -> Counter[LessonKey]:
        """By lesson. One that was never begun is not there."""
        solved: Counter[LessonKey] = Counter()
        for (lesson, name), entry in self.progress.entries.items():
            solved[lesson] += entry.status is Status.SOLVED and (
                isinstance(lesson, str) or name in _marked(lesson)
            )
        return solved


def _exercises(lesson: LessonKey) -> dict[str, Exercise]:
    """Empty for a teacher's folder, whose code a report never runs, and for a later edition's lesson."""
    return our_lesson(lesson).exercises if lesson in lesson_numbers() else {}


@cache
def _marked(lesson: int) -> list[str]:
    return [name for name, exercise in _exercises(lesson).items() if not isinstance(exercise, Prediction)]


def _title(lesson: LessonKey, name: str) -> str:
    exercise = _exercises(lesson).get(name)
    return exercise.text("title") if exercise else name


def _place(key: tuple[LessonKey, str]) -> tuple:
    lesson, name = key
    return lesson_order(lesson), [*_exercises(lesson), name].index(name), name


def _label(lesson: LessonKey) -> str | int:
    """A folder named "3" must not read as lesson 3."""
    return lesson if isinstance(lesson, int) else tr("report.folder", folder=lesson)


def _unknown_exercises(copies: list[Copy]) -> Iterator[str]:
    files = defaultdict(list)
    known = {(number, name) for number in lesson_numbers() for name in _exercises(number)}
    for file, progress in copies:
        for key in progress.entries.keys() - known:
            if isinstance(key[0], int):
                files[key].append(file)
    for lesson, name in sorted(files):
        note = tr("report.unknown_exercise", lesson=lesson, name=name, files=", ".join(files[lesson, name]))
        close = get_close_matches(name, _exercises(lesson), 1)
        yield f"{note} {tr('report.perhaps', name=close[0])}" if close else note


class Gradebook:
    """`remarks` are what the teacher should look into: files left out or cut short, and doubtful rows."""

    def __init__(self, hand_ins: Iterable[HandIn]) -> None:
        self.remarks: list[str] = []
        copies = [copy for hand_in in hand_ins for copy in self._read(hand_in)]
        rows = [self._submission(group) for group in grouped(copies)]
        self.learners = sorted(rows, key=lambda row: (not row.progress.name, row.progress.name_key))
        seen: Counter[str] = Counter()
        for learner in self.learners:
            seen[learner.name] += 1
            if seen[learner.name] > 1:
                learner.name += f" ({seen[learner.name]})"
        self.remarks += map(str, doubts([(learner.name, learner.copies) for learner in self.learners]))
        self.remarks += _unknown_exercises(copies)

    def _leave_out(self, file: str, error: Exception) -> None:
        self.remarks.append(tr("report.unread", file=file, cause=getattr(error, "strerror", None) or error))

    def _read(self, hand_in: HandIn) -> Iterator[Copy]:
        file = excerpt(hand_in.file, _LONGEST_PATH)
        if isinstance(hand_in.content, Exception):
            self._leave_out(file, hand_in.content)
            return
        try:
            with gathering_notes() as notes:
                progress = Progress.from_text(decode(hand_in.content), partial=True)
        except IcegamesError as error:
            self._leave_out(file, error)
            return
        self.remarks += (tr("report.about", file=file, note=note) for note in sentences(notes))
        yield Copy(file, progress)

    def _submission(self, group: Group) -> Submission:
        (first, progress), *others = group
        for file, more in others:
            try:
                progress = progress.joined(more)
            except IcegamesError as error:
                self._leave_out(file, error)
        return Submission(progress.name or tr("report.no_name", file=first), progress, group)

    def summary(self) -> Table:
        begun = {lesson for learner in self.learners for lesson, _ in learner.progress.entries}
        folders = sorted(lesson for lesson in begun if isinstance(lesson, str))
        columns: list[LessonKey] = [*lesson_numbers(), *folders]
        lessons = [tr("report.lesson_of", lesson=n, total=len(_marked(n))) for n in lesson_numbers()]
        lessons += [str(_label(folder)) for folder in folders]
        table: Table = [[*_headings("name", "solved"), *lessons, *_headings("shown", "all_hints", "files")]]
        for learner in self.learners:
            solved = [learner.solved.get(lesson) for lesson in columns]
            hints = sum(entry.hints for entry in learner.progress.entries.values())
            others = [learner.count(Status.SHOWN), hints]
            table.append(
                [
                    learner.name,
                    sum(filter(None, solved)),
                    *solved,
                    *others,
                    ", ".join(sorted(copy.file for copy in learner.copies)),
                ]
            )
        return table

    def details(self) -> Table:
        table: Table = [[*_headings("name", "lesson", "exercise", "status", "tries", "hints")]]
        keys = sorted({key for learner in self.learners for key in learner.progress.entries}, key=_place)
        order = {key: index for index, key in enumerate(keys)}
        labels = {key: (_label(key[0]), _title(*key)) for key in keys}
        words = {status: tr(f"course.{status.word}") for status in Status}
        for learner in self.learners:
            for key in sorted(learner.progress.entries, key=order.__getitem__):
                status, tries, hints = learner.progress.entries[key]
                table.append((learner.name, *labels[key], words[status], tries, hints))
        return table

    def notes(self) -> Table:
        return [[line] for line in (*_headings("notes", "self_reported", "key"), *self.remarks)]


def _headings(*names: str) -> list[str]:
    return [tr(f"report.{name}") for name in names]
