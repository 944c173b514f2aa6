"""A class's progress files, gathered into tables."""

from dataclasses import dataclass, field
from pathlib import Path

from icegames.course.progress import Progress, Status
from icegames.course.questions import Prediction
from icegames.course.syllabus import exercises, lesson_numbers
from icegames.errors import IcegamesError
from icegames.locale import tr
from icegames.storage.files import read_text

Table = list[list[str | int | None]]
"""Its first row holds the headings."""


@dataclass
class Learner:
    progress: Progress = field(default_factory=Progress)
    files: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.progress.name or tr("report.no_name", file=self.files[0])

    def count(self, status: Status) -> int:
        return sum(entry.status is status for entry in self.progress.entries.values())

    def solved_in(self, lesson: int) -> int | None:
        """None for a lesson that was never begun."""
        if all(number != lesson for number, _ in self.progress.entries):
            return None
        return sum(self.progress.entry(lesson, name).status is Status.SOLVED for name in _marked(lesson))


def _marked(lesson: int) -> list[str]:
    return [name for name, exercise in exercises(lesson).items() if not isinstance(exercise, Prediction)]


def _title(lesson: int, name: str) -> str:
    """A file from a later edition may name exercises that this one lacks."""
    exercise = exercises(lesson).get(name) if lesson in lesson_numbers() else None
    return exercise.text("title") if exercise else name


def _place(key: tuple[int, str]) -> tuple[int, int]:
    lesson, name = key
    names = [*(exercises(lesson) if lesson in lesson_numbers() else ()), name]
    return lesson, names.index(name)


class Gradebook:
    """Files that bear the same name are merged. `unread` gives the cause for each file that was left out."""

    def __init__(self, folder: Path, paths: list[Path]) -> None:
        self.unread: dict[str, str] = {}
        found: dict[tuple[str, str], Learner] = {}
        for path in paths:
            file = path.relative_to(folder).as_posix()
            try:
                progress = Progress.from_text(read_text(path))
                key = ("name", progress.learner) if progress.name else ("unnamed", file)
                learner = found.get(key, Learner())
                found[key] = Learner(learner.progress.merged(progress), [*learner.files, file])
            except IcegamesError as error:
                self.unread[file] = str(error)
            except OSError as error:
                self.unread[file] = error.strerror or str(error)
        self.learners = [found[key] for key in sorted(found)]

    def summary(self) -> Table:
        lessons = [tr("report.lesson_of", lesson=n, total=len(_marked(n))) for n in lesson_numbers()]
        table: Table = [[*_headings("name", "solved"), *lessons, *_headings("shown", "all_hints", "files")]]
        for learner in self.learners:
            solved = [learner.solved_in(number) for number in lesson_numbers()]
            hints = sum(entry.hints for entry in learner.progress.entries.values())
            others = [learner.count(Status.SHOWN), hints]
            table.append(
                [learner.name, sum(filter(None, solved)), *solved, *others, ", ".join(learner.files)]
            )
        return table

    def details(self) -> Table:
        table: Table = [[*_headings("name", "lesson", "exercise", "status", "tries", "hints")]]
        for learner in self.learners:
            for key in sorted(learner.progress.entries, key=_place):
                status, tries, hints = learner.progress.entries[key]
                table.append([learner.name, key[0], _title(*key), tr(f"course.{status.word}"), tries, hints])
        return table

    def notes(self) -> Table:
        unread = [tr("report.unread", file=file, cause=cause) for file, cause in self.unread.items()]
        return [
            [line] for line in (tr("report.notes"), tr("report.self_reported"), tr("report.key"), *unread)
        ]


def _headings(*names: str) -> list[str]:
    return [tr(f"report.{name}") for name in names]
