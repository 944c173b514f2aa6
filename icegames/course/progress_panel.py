"""The learner's name and progress. widgets/course/keeper.js shares it with the other lessons' kernels."""

import os
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote

from icegames.course.exercise import Exercise
from icegames.course.progress import Entry, Progress, Status
from icegames.course.syllabus import exercises
from icegames.errors import IcegamesError
from icegames.locale import tr
from icegames.storage.header import checked_name
from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.saving import SavingWidget, Work
from icegames.widgets.core.widget import State


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


class ProgressPanel(SavingWidget):
    """It never guesses who is at the keyboard: work has no name until the learner gives or picks one."""

    _esm = script("course/progress.js")
    _css = stylesheet("course/course.css")
    _areas = ("course",)
    _kind = "progress"

    def __init__(self, lesson: int, *, language: str | None = None) -> None:
        self.lesson = lesson
        self.progress = Progress()
        self.learners = 0
        """How many times the seat has changed hands."""
        self.watchers: dict[tuple[int, str], Callable[[], None]] = {}
        self._gathered: dict[str, float] = {}
        super().__init__(language=language)
        self._refresh()

    def note(self, exercise: Exercise, entry: Entry) -> None:
        with self._updating():
            self.progress = self.progress.merged(Progress("", {(exercise.lesson, exercise.name): entry}))

    def _become(self, progress: Progress) -> None:
        if progress != self.progress:
            self.progress = progress
            for watcher in self.watchers.values():
                watcher()

    @anytime_command
    def _do_name(self, name: str) -> None:
        if not (name := checked_name(name)):
            raise IcegamesError("course.name_needed")
        self._become(self.progress.merged(Progress(name)))

    @anytime_command
    def _do_leave(self) -> None:
        """Someone else sits down. The browser keeps the last learner's copy."""
        self.learners += 1
        self._gathered = {}
        self._start_new_work()
        self._become(Progress())

    @anytime_command
    def _do_gather(self, receiver: str, source: str, time: float, text: str) -> None:
        """Take in a copy that the browser kept, unless the learner who asked for it has left since."""
        if receiver == self._work_id:
            self._open(text, "")
            self._gathered[source] = time

    def _open(self, text: str, setup: str) -> None:
        self._become(self.progress.merged(Progress.from_text(text)))

    def _work(self) -> Work:
        progress = self.progress
        summary = tr("course.summary", count=len(progress.entries))
        return Work(progress.to_text(), summary, progress.name, progress == Progress())

    def _shared_state(self) -> State:
        state = super()._shared_state()
        # A shelf for each learner, so that one's many copies never push out another's.
        state["saved"]["kind"] = f"{self._kind}:{quote(self.progress.learner, safe='')}"
        return state

    def _state(self) -> State:
        progress = self.progress
        statuses = {name: progress.entry(self.lesson, name).status for name in exercises(self.lesson)}
        done = sum(status >= Status.SHOWN for status in statuses.values())
        by_lesson = Counter(key[0] for key, entry in progress.entries.items() if entry.status >= Status.SHOWN)
        return {
            "name": progress.name,
            "status": tr("course.done_of", done=done, total=len(statuses)),
            "steps": [
                {"title": exercises(self.lesson)[name].text("title"), "status": status.word}
                for name, status in statuses.items()
            ],
            "lessons": [
                tr("course.lesson_done", lesson=n, count=count) for n, count in sorted(by_lesson.items())
            ],
            "gathered": dict(self._gathered),
            "binder": on_binder(),
        }

    def _still(self) -> dict[str, Any]:
        return {"text/html": f"<p><em>{escape(tr('course.still_progress'))}</em></p>"}
