"""A class's progress files, gathered into tables and written as spreadsheets."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from icegames.course.exercise import Exercise
from icegames.course.folder import lesson_numbers, our_lesson
from icegames.course.progress import LessonKey, Progress, Status, lesson_order
from icegames.course.questions import Prediction
from icegames.errors import IcegamesError
from icegames.locale import decimal_mark, tr
from icegames.storage.files import read_text

Table = list[list[str | int | None]]
"""Its first row holds the headings."""

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _WIDEST = 11, 60


@dataclass
class Submission:
    """All the files of one learner."""

    progress: Progress = field(default_factory=Progress)
    files: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.progress.name or tr("report.no_name", file=self.files[0])

    def count(self, status: Status) -> int:
        return sum(entry.status is status for entry in self.progress.entries.values())

    def solved_in(self, lesson: LessonKey) -> int | None:
        """None for a lesson that was never begun."""
        names = [name for key, name in self.progress.entries if key == lesson]
        if not names:
            return None
        marked = _marked(lesson) if isinstance(lesson, int) else names
        return sum(self.progress.entry(lesson, name).status is Status.SOLVED for name in marked)


def _exercises(lesson: LessonKey) -> dict[str, Exercise]:
    """Empty for a teacher's folder, whose code a report never runs, and for a later edition's lesson."""
    return our_lesson(lesson).exercises if lesson in lesson_numbers() else {}


def _marked(lesson: int) -> list[str]:
    return [name for name, exercise in _exercises(lesson).items() if not isinstance(exercise, Prediction)]


def _title(lesson: LessonKey, name: str) -> str:
    exercise = _exercises(lesson).get(name)
    return exercise.text("title") if exercise else name


def _place(key: tuple[LessonKey, str]) -> tuple:
    lesson, name = key
    return lesson_order(lesson), [*_exercises(lesson), name].index(name)


def _label(lesson: LessonKey) -> str | int:
    """A folder named "3" must not read as lesson 3."""
    return lesson if isinstance(lesson, int) else tr("report.folder", folder=lesson)


class Gradebook:
    """Files that bear the same name are merged. `unread` gives the cause for each file that was left out."""

    def __init__(self, folder: Path, paths: list[Path]) -> None:
        self.unread: dict[str, str] = {}
        found: dict[tuple[str, str], Submission] = {}
        for path in paths:
            file = path.relative_to(folder).as_posix()
            try:
                progress = Progress.from_text(read_text(path))
                key = ("name", progress.learner) if progress.name else ("unnamed", file)
                learner = found.get(key, Submission())
                found[key] = Submission(learner.progress.merged(progress), [*learner.files, file])
            except IcegamesError as error:
                self.unread[file] = str(error)
            except OSError as error:
                self.unread[file] = error.strerror or str(error)
        self.learners = [found[key] for key in sorted(found)]

    def summary(self) -> Table:
        begun = {lesson for learner in self.learners for lesson, _ in learner.progress.entries}
        folders = sorted(lesson for lesson in begun if isinstance(lesson, str))
        columns: list[LessonKey] = [*lesson_numbers(), *folders]
        lessons = [tr("report.lesson_of", lesson=n, total=len(_marked(n))) for n in lesson_numbers()]
        lessons += [str(_label(folder)) for folder in folders]
        table: Table = [[*_headings("name", "solved"), *lessons, *_headings("shown", "all_hints", "files")]]
        for learner in self.learners:
            solved = [learner.solved_in(lesson) for lesson in columns]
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
                place = [learner.name, _label(key[0]), _title(*key)]
                table.append([*place, tr(f"course.{status.word}"), tries, hints])
        return table

    def notes(self) -> Table:
        unread = [tr("report.unread", file=file, cause=cause) for file, cause in self.unread.items()]
        return [
            [line] for line in (tr("report.notes"), tr("report.self_reported"), tr("report.key"), *unread)
        ]


def _headings(*names: str) -> list[str]:
    return [tr(f"report.{name}") for name in names]


def _storable(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def as_xlsx(sheets: Mapping[str, Table]) -> bytes:
    """A text such as =1+1 stays a text."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, table in sheets.items():
        _fill(book.create_sheet(title), table)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, table: Table) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, values in enumerate(table, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, _storable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
                if row == 1 or len(values) == 1:
                    cell.alignment = wrapped
    for heading, (_, *values) in zip(sheet[1], zip(*table, strict=True), strict=True):
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="E0EEFB")
        longest = max((len(str(value)) for value in values), default=0)
        sheet.column_dimensions[heading.column_letter].width = min(max(longest + 2, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"


def as_csv(table: Table) -> bytes:
    """As Excel expects it: with a byte order mark, and with semicolons where a comma marks decimals."""

    def inert(value: str | int | None) -> str | int | None:
        if not isinstance(value, str):
            return value
        return "'" * value.lstrip().startswith(tuple("=+-@")) + _storable(value)

    file = io.StringIO()
    delimiter = ";" if decimal_mark() == "," else ","
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(inert, row) for row in table)
    return file.getvalue().encode("utf-8-sig")
