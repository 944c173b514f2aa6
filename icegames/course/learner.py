"""One person in the course. Whatever shows or marks their work is handed their Learner."""

from collections.abc import Callable
from dataclasses import replace
from inspect import ismethod

from icegames.course.progress import Entry, LessonKey, Progress
from icegames.errors import IcegamesError, not_wanted
from icegames.locale import checked_language
from icegames.search.history import Watched
from icegames.storage.header import checked_name


class Learner(Watched):
    """A name, a language, progress and kept work. With no `language`, their lessons speak the current one.

    >>> zoe = course.Learner("Zoé", language="fr")
    >>> card = course.start(1, learner=zoe).exercise("middle", 9)
    >>> print(zoe.progress.to_text())  # doctest: +ELLIPSIS
    icegames progress, format 2
    Name: Zoé
    Id: k...
    <BLANKLINE>
    Lesson 1, middle: solved, tries 1, hints 0
    [end]
    """

    def __init__(self, name: str = "", language: str | None = None) -> None:
        super().__init__()
        self.language = None if language is None else checked_language(language)
        self.progress = Progress(checked_name(name)).identified()
        self.kept: dict[tuple[LessonKey, str], str] = {}
        """The last answer typed or chosen for each exercise, which its card shows. It is in no file."""
        self.sitting = 0
        """How many times someone else has sat down."""
        self.finds_old_work = False
        """True at a notebook, whose cells may hold the answers of whoever had it last."""
        self._authors: dict[tuple[LessonKey, str], tuple[object, int | None]] = {}

    @property
    def name(self) -> str:
        return self.progress.name

    def watch(self, method: Callable[[], None]) -> None:
        """Call `method` after each change, for as long as its object lives."""
        if not ismethod(method):
            raise not_wanted("method", method, "course.a_method")
        with self.lock:
            self.unwatch(method)  # It also forgets the screens that are gone.
            super().watch(method)

    def merge(self, progress: Progress) -> None:
        """Take in other work of theirs. Work under another name is refused."""
        if not isinstance(progress, Progress):
            raise not_wanted("progress", progress, "course.a_progress")
        with self.lock:
            self._update(self.progress.merged(progress))

    def rename(self, name: str) -> None:
        """Give their name, or correct it. They stay the same learner."""
        if not (name := checked_name(name)):
            raise IcegamesError("course.name_needed")
        with self.lock:
            is_correction = self.name not in ("", name)
            self._update(replace(self.progress, name=name, renamed=self.progress.renamed + is_correction))

    def _update(self, progress: Progress) -> None:
        if progress != self.progress:
            with self.changing():
                self.progress = progress.identified()

    def note(self, lesson: LessonKey, exercise: str, entry: Entry) -> None:
        self.merge(Progress("", {(lesson, exercise): entry}))

    def keep(self, lesson: LessonKey, exercise: str, answer: str) -> None:
        with self.lock:
            self.kept[lesson, exercise] = answer

    def leave(self) -> None:
        """Someone else sits down at the same screens, with no name and no work."""
        with self.changing():
            self.progress, self.kept = Progress(), {}
            self.sitting += 1

    def hand_in(self, key: tuple[LessonKey, str], work: object, *, may_be_old: bool) -> None:
        """`work` is a fingerprint. It becomes theirs if it has changed since it was last seen."""
        with self.lock:
            if key not in self._authors and may_be_old and self.finds_old_work:
                self.sign(key, work, None)
            elif key not in self._authors or self._authors[key][0] != work:
                self.sign(key, work, self.sitting)

    def author(self, key: tuple[LessonKey, str]) -> int | None:
        """The sitting in which that work was done, or None if it was there from the start."""
        return self._authors[key][1]

    def sign(self, key: tuple[LessonKey, str], work: object, sitting: int | None) -> None:
        with self.lock:
            self._authors[key] = work, sitting

    def __repr__(self) -> str:
        return f"Learner({self.name!r}, language={self.language!r})"
