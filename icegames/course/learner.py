"""One person in the course. Whatever shows or marks their work is handed their Learner."""

from collections.abc import Callable
from threading import RLock
from weakref import WeakMethod

from icegames.course.progress import Entry, LessonKey, Progress
from icegames.locale import checked_language
from icegames.storage.header import checked_name


class Learner:
    """A name, a language, progress and kept work. With no `language`, their lessons speak the current one.

    >>> zoe = course.Learner("Zoé", language="fr")
    >>> card = course.start(1, learner=zoe).exercise("middle", 9)
    >>> print(zoe.progress.to_text())
    icegames progress, format 1
    Name: Zoé
    <BLANKLINE>
    Lesson 1, middle: solved, tries 1, hints 0
    """

    def __init__(self, name: str = "", language: str | None = None) -> None:
        self.language = None if language is None else checked_language(language)
        self.progress = Progress(checked_name(name))
        self.kept: dict[tuple[LessonKey, str], str] = {}
        """The last answer typed or chosen for each exercise, keyed as the progress is."""
        self.seat = 0
        """How many times someone else has sat down."""
        self.lock = RLock()
        """Their screens share it, so a change can redraw all of them."""
        self._watchers: list[WeakMethod] = []

    @property
    def name(self) -> str:
        return self.progress.name

    def watch(self, method: Callable[[], None]) -> None:
        """Call `method` after each change, for as long as its object lives."""
        with self.lock:
            self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    def merge(self, progress: Progress) -> None:
        """Take in other work of theirs. Someone else's is refused."""
        with self.lock:
            if (merged := self.progress.merged(progress)) != self.progress:
                self.progress = merged
                self._changed()

    def note(self, lesson: LessonKey, exercise: str, entry: Entry) -> None:
        self.merge(Progress("", {(lesson, exercise): entry}))

    def keep(self, lesson: LessonKey, exercise: str, answer: str) -> None:
        with self.lock:
            self.kept[lesson, exercise] = answer

    def leave(self) -> None:
        """Someone else sits down at the same screens, with no name and no work."""
        with self.lock:
            self.progress, self.kept = Progress(), {}
            self.seat += 1
            self._changed()

    def _changed(self) -> None:
        for watcher in self._watchers:
            if method := watcher():
                method()

    def __repr__(self) -> str:
        return f"Learner({self.name!r}, language={self.language!r})"
