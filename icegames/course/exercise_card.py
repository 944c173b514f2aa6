"""One exercise on the screen: its question, a way to answer, hints, and the solution on request."""

import re
from html import escape
from typing import Any

from icegames.course.board_questions import FindMove, FindTargets
from icegames.course.exercise import Exercise, Feedback
from icegames.course.learner import Learner
from icegames.course.progress import Entry, Status
from icegames.course.progress_panel import on_binder
from icegames.course.questions import Choice, Formula, Prediction
from icegames.course.tasks import Function
from icegames.course.typed import MAX_LENGTH
from icegames.errors import IcegamesError, SettingError, excerpt
from icegames.locale import speaking, tr
from icegames.search.view import view_of
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.screen import Screen, State
from icegames.widgets.core.still import data_address
from icegames.widgets.core.widget import Widget
from icegames.widgets.games import BOARD_STYLES


class ExerciseScreen(Screen):
    browser_script = "course/exercise.js"
    browser_styles = (*BOARD_STYLES, "course/course.css")
    _areas = ("board", "course")

    def __init__(self, exercise: Exercise, learner: Learner, subject: Any = None) -> None:
        self._exercise, self._learner, self._subject = exercise, learner, subject
        super().__init__(language=learner.language)
        # Judged before the cell ends, and outside the lock, so that Jupyter's stop button can end a loop.
        is_given = subject is not None and subject is not ...
        is_answer = exercise.form == "code" or (exercise.form != "task" and is_given)
        with speaking(self.language):
            _check_picture(exercise)
            judged = self._judge(subject) if is_answer else None
        with self._updating():
            self._share_lock(learner.lock)
            self._start_afresh()
            self._followed = self._record()
            learner.watch(self._follow_learner)
            if judged:
                is_words = exercise.form in ("text", "choice") and judged.right is not None
                self._take(judged, excerpt(subject, MAX_LENGTH) if is_words else "")

    def _start_afresh(self) -> None:
        self._seat = self._learner.seat
        self._feedback: Feedback | None = None
        self._marked: list[str] = []
        self._finished = self._revealed = False

    def _record(self) -> tuple[int, str, Entry]:
        """All that this screen shows of the learner."""
        return self._learner.seat, self._learner.name, self._entry

    def _follow_learner(self) -> None:
        if self._followed == self._record():
            return
        with self._updating():
            self._followed = self._record()
            if self._seat != self._learner.seat:
                self._jobs.cancel()
                self._start_afresh()
                self._moved_on()

    @property
    def _entry(self) -> Entry:
        return self._learner.progress.entry(self._exercise.lesson, self._exercise.name)

    @property
    def _last_answer(self) -> str:
        return self._learner.kept.get((self._exercise.lesson, self._exercise.name), "")

    def _note(self, entry: Entry) -> None:
        self._learner.note(self._exercise.lesson, self._exercise.name, entry)

    def _judge(self, given: Any) -> Feedback:
        try:
            feedback = self._exercise.check(given)
        except IcegamesError as error:
            return Feedback(None, f"{error}.")
        if feedback.right or isinstance(self._exercise, Prediction):
            self._exercise.explanation()  # Its values may be slow to compute: not under the lock.
        return feedback

    def _take(self, feedback: Feedback, words: str) -> None:
        """`words` is what the learner typed or chose, if that is how they answered."""
        if words:
            self._learner.keep(self._exercise.lesson, self._exercise.name, words)
        self._feedback = feedback
        self._moved_on()
        if feedback.right is None:
            return
        entry = self._entry
        if isinstance(self._exercise, Prediction):
            status = Status.PREDICTED
        else:
            status = Status.SOLVED if feedback.right else Status.TRIED
        self._finished |= status is not Status.TRIED
        if entry.status < Status.SHOWN:
            self._note(Entry(status, entry.tries + 1))

    def _submit(self, given: Any) -> None:
        if "check" not in self._jobs:
            words = given[:MAX_LENGTH] if isinstance(given, str) else ""
            self._think("check", lambda: self._judge(given), lambda feedback: self._take(feedback, words))

    @command
    def _do_answer(self, text: str) -> None:
        form = self._exercise.form
        if form == "text" or (form == "choice" and not self._finished and "check" not in self._jobs):
            self._submit(text)

    @command
    def _do_check(self) -> None:
        if self._exercise.form in ("task", "targets"):
            self._submit(self._subject if self._exercise.form == "task" else list(self._marked))

    @command
    def _do_play(self, origin: str, target: str) -> None:
        exercise = self._exercise
        try:
            move = view_of(self._question_picture).clicked_move(origin, target)
        except IcegamesError as error:
            self._feedback = Feedback(None, f"{error}.")
            return
        if isinstance(exercise, FindMove) and self._playable:
            self._submit(move)
        elif isinstance(exercise, FindTargets) and self._playable and exercise.is_in_reach(move):
            self._marked, self._feedback = sorted({*self._marked} ^ {target}), None

    @anytime_command
    def _do_again(self) -> None:
        if self._exercise.form == "move":
            self._jobs.cancel("check")
            self._feedback = None
            self._moved_on()

    @anytime_command
    def _do_hint(self, number: int) -> None:
        if number == self._entry.hints + 1 <= self._exercise.hint_count:
            self._note(Entry(Status.TRIED, hints=self._entry.hints + 1))

    @property
    def _can_reveal(self) -> bool:
        if self._revealed or isinstance(self._exercise, Prediction):
            return False
        if self._finished:
            return self._exercise.form == "code"
        return self._entry.hints >= self._exercise.hint_count or self._entry.status >= Status.SHOWN

    @anytime_command
    def _do_solution(self) -> None:
        def reveal(_texts: object) -> None:
            self._revealed = True
            self._note(Entry(Status.SHOWN))

        if self._can_reveal:
            self._think("solution", lambda: (self._solution(), self._exercise.explanation()), reveal)

    def _solution(self) -> State:
        code = self._exercise.solution_code() if isinstance(self._exercise, Function) else None
        return {"text": self._exercise.solution_text(), "code": code}

    @property
    def _question_picture(self) -> Any:
        return self._exercise.picture and self._exercise.computed(self._exercise.picture)

    @property
    def _answer_picture(self) -> Any:
        return self._feedback and self._feedback.picture

    @property
    def _playable(self) -> bool:
        if self._exercise.form == "targets":
            return not self._finished
        return self._exercise.form == "move" and self._answer_picture is None

    def _picture_state(self) -> State:
        picture = self._question_picture if self._answer_picture is None else self._answer_picture
        board, exercise = view_of(picture).board(playable=self._playable), self._exercise
        if board is None:
            image = _image_address(picture)
            text = view_of(picture).text() if image is None and _is_position(picture) else None
            return {"board": None, "image": image, "sketch": text}
        if exercise.form != "move":
            # The legal moves may be the very answer, so the board shows only the learner's own marks.
            board["moves"] = exercise.marks(self._marked) if isinstance(exercise, FindTargets) else []
        return {"board": board, "image": None, "sketch": None}

    def _options(self) -> dict[str, str]:
        exercise = self._exercise
        return {str(o): exercise.label(o) for o in exercise.options} if isinstance(exercise, Choice) else {}

    @property
    def _kind(self) -> str:
        return "prediction" if isinstance(self._exercise, Prediction) else "exercise"

    def _state(self) -> State:
        exercise, entry, feedback = self._exercise, self._entry, self._feedback
        hints = min(entry.hints, exercise.hint_count)
        tone = None if feedback is None else {True: "good", False: "bad", None: None}[feedback.right]
        return self._picture_state() | {
            "kind": self._kind,
            "form": exercise.form,
            "formula": isinstance(exercise, Formula),
            "title": exercise.text("title"),
            "question": exercise.text("question"),
            "options": list(self._options().items()),
            "chosen": self._last_answer or None,
            "given": self._last_answer,
            "status": str(feedback.text) if feedback else "",
            "tone": None if tone == "bad" and self._kind == "prediction" else tone,
            "finished": self._finished,
            "hints": [exercise.text(f"hint_{number + 1}") for number in range(hints)],
            "hintCount": exercise.hint_count,
            "canReveal": self._can_reveal,
            "solution": self._solution() if self._revealed else None,
            "explanation": exercise.explanation() if self._finished or self._revealed else None,
            "record": entry.status.word,
            "learner": self._learner.name,
            "seat": self._seat,
            "binder": on_binder(),
        }

    def _still(self) -> dict[str, Any]:
        title = tr(f"course.still_{self._kind}", title=self._exercise.text("title"))
        paragraphs, options = self._exercise.text("question").split("\n\n"), self._options().values()
        parts = [f"<p><strong>{escape(title)}</strong></p>", *(f"<p>{_with_code(p)}</p>" for p in paragraphs)]
        if options:
            parts += ["<ul>", *(f"<li>{_with_code(option)}</li>" for option in options), "</ul>"]
        if image := _image_address(self._question_picture):
            parts.append(f'<img alt="{escape(tr("course.picture"))}" src="{image}">')
        return {"text/html": f"<blockquote>{''.join(parts)}</blockquote>"}

    def __repr__(self) -> str:
        return f"Exercise({self._exercise.name!r})"


class ExerciseCard(ExerciseScreen, Widget):
    """`subject` is the learner's function, the widget of a task, or an answer given in code."""


def _is_position(thing: object) -> bool:
    return hasattr(thing, "legal_moves") and not isinstance(thing, type)


def _check_picture(exercise: Exercise) -> None:
    """A view passes over a picture that fails. A question would make no sense without it."""
    if exercise.picture is None:
        return
    try:
        if isinstance(exercise, FindMove | FindTargets):
            picture: Any = exercise.position
        else:
            picture = exercise.computed(exercise.picture)
        view = view_of(picture)
        if view.picture() or (_is_position(picture) and not view.has_picture):
            return
        for method in ("_repr_svg_", "_repr_png_"):
            getattr(picture, method, lambda: None)()
    except Exception as error:
        cause = f"{type(error).__name__}: {excerpt(error, 300)}"
        raise SettingError("course.broken_picture", name=exercise.name, cause=cause) from error
    raise SettingError("course.not_a_picture", name=exercise.name, value=excerpt(repr(picture)))


def _image_address(thing: Any) -> str | None:
    picture = view_of(thing).picture()
    return data_address(*picture) if picture else None


def _with_code(text: str) -> str:
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(text))
