"""What a lesson's notebook calls."""

from typing import Any

from icegames.course.exercise_card import ExerciseCard
from icegames.course.progress_panel import ProgressPanel
from icegames.course.syllabus import exercises, lesson_numbers
from icegames.errors import not_a_choice, whole_number
from icegames.locale import current_language, set_language, tr

_panels: list[ProgressPanel] = []
"""The kernel's one panel, so that running a lesson's first cell again loses nothing."""


class Lesson:
    def __init__(self, number: int, panel: ProgressPanel) -> None:
        self.number, self._panel = number, panel

    def exercise(self, name: str, subject: Any = None) -> ExerciseCard:
        """The exercise of this name. `subject` is the function, the widget or the answer to check."""
        known = exercises(self.number)
        if name not in known:
            raise not_a_choice("name", name, known)
        return ExerciseCard(known[name], self._panel, subject)

    def progress(self) -> ProgressPanel:
        """The learner's name and progress, to download or to open again."""
        return self._panel

    def text(self, key: str, /, **values: object) -> str:
        """A label from this lesson's catalogue, so that both languages run the same code."""
        return tr(f"lesson{self.number:02}.{key}", **values)

    def __repr__(self) -> str:
        return f"Lesson({self.number})"


def start(number: int, language: str | None = None) -> Lesson:
    """Begin a lesson. `language` also becomes that of errors, plots and widgets."""
    if language is not None:
        set_language(language)
    number = whole_number("number", number, 1, max(lesson_numbers()))
    if not _panels:
        _panels.append(ProgressPanel(number))
    panel = _panels[0]
    panel.lesson, panel.language = number, current_language()
    return Lesson(number, panel)
