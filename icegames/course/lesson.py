"""What a lesson's notebook calls."""

import sys
from types import ModuleType
from typing import Any

from icegames.course.exercise_card import ExerciseCard
from icegames.course.folder import LessonFolder
from icegames.course.learner import Learner
from icegames.course.progress_panel import ProgressPanel
from icegames.errors import not_a_choice
from icegames.locale import speaking


class Lesson:
    """One lesson, for one learner."""

    def __init__(self, folder: LessonFolder, learner: Learner, panel: ProgressPanel | None = None) -> None:
        self.folder, self.learner, self._panel = folder, learner, panel

    @property
    def number(self) -> int | None:
        """None for a lesson that is not one of ours."""
        return self.folder.key if isinstance(self.folder.key, int) else None

    def exercise(self, name: str, subject: Any = None) -> ExerciseCard:
        """The exercise of this name. `subject` is the function, the widget or the answer to check."""
        known = self.folder.exercises
        if not isinstance(name, str) or name not in known:
            raise not_a_choice("name", name, known)
        return ExerciseCard(known[name], self.learner, subject, sys._getframe(1).f_globals)

    def progress(self) -> ProgressPanel:
        """The learner's name and progress, to download or to open again."""
        with self.learner.lock:
            self._panel = self._panel or ProgressPanel(self.folder, self.learner)
            return self._panel

    def text(self, key: str, /, **values: object) -> str:
        """One of this lesson's words, so that every language runs the same code."""
        with speaking(self.learner.language):
            return self.folder.words.text(key, values)

    def module(self, name: str) -> ModuleType:
        """A Python file of this lesson's folder, by its name without ".py"."""
        return self.folder.module(name)

    def __repr__(self) -> str:
        return f"Lesson({self.folder.key!r})"
