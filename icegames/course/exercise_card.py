"""One exercise on the screen: its question, a way to answer, hints, and the solution on request."""

from typing import Any

from icegames.course.arithmetic import MAX_LENGTH
from icegames.course.board_questions import FindMove, FindTargets
from icegames.course.exercise import Exercise, Feedback
from icegames.course.pictures import still_html, svg_address
from icegames.course.progress import Entry, Status
from icegames.course.progress_panel import ProgressPanel, on_binder
from icegames.course.questions import Choice, Formula, Prediction
from icegames.course.tasks import Function
from icegames.draw.synapse.pyramid import ANGLES
from icegames.errors import IcegamesError, excerpt
from icegames.locale import tr
from icegames.synapse.position import Position
from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.widget import State, Widget
from icegames.widgets.synapse.board import aimed_move, board_state


class ExerciseCard(Widget):
    """`subject` is the learner's function, the widget of a task, or an answer given in code."""

    _esm = script("course/exercise.js")
    _css = stylesheet("synapse/board.css", "course/course.css")
    _areas = ("board", "course")

    def __init__(self, exercise: Exercise, panel: ProgressPanel, subject: Any = None) -> None:
        self._exercise, self._panel, self._subject = exercise, panel, subject
        self._start_afresh()
        super().__init__()
        panel.watchers[exercise.lesson, exercise.name] = self._follow_progress
        # Judged before the cell ends, and outside the lock, so that Jupyter's stop button can end a loop.
        is_given = subject is not None and subject is not ...
        is_answer = exercise.form == "code" or (exercise.form != "task" and is_given)
        judged = self._judge(subject) if is_answer else None
        with self._updating():
            if judged:
                self._given = excerpt(subject, MAX_LENGTH) if exercise.form == "text" else ""
                self._take(judged)

    def _start_afresh(self) -> None:
        self._learners = self._panel.learners
        self._feedback: Feedback | None = None
        self._marked: list[str] = []
        self._chosen: str | None = None
        self._given = ""
        self._finished = self._revealed = False

    def _follow_progress(self) -> None:
        with self._updating():
            if self._learners != self._panel.learners:
                self._cancel()
                self._start_afresh()
                self._moved_on()

    @property
    def _entry(self) -> Entry:
        return self._panel.progress.entry(self._exercise.lesson, self._exercise.name)

    def _judge(self, given: Any) -> Feedback:
        try:
            feedback = self._exercise.check(given)
        except IcegamesError as error:
            return Feedback(None, f"{error}.")
        if feedback.right or isinstance(self._exercise, Prediction):
            self._exercise.text("explanation")  # Its values may be slow to compute: not under the lock.
        return feedback

    def _take(self, feedback: Feedback) -> None:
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
            self._panel.note(self._exercise, Entry(status, entry.tries + 1))

    def _submit(self, given: Any) -> None:
        if "check" not in self._jobs:
            self._think("check", lambda: self._judge(given), self._take)

    @command
    def _do_answer(self, text: str) -> None:
        form = self._exercise.form
        if form == "text":
            self._submit(text)
        elif form == "choice" and not self._finished and "check" not in self._jobs:
            self._chosen = text
            self._submit(text)

    @command
    def _do_check(self) -> None:
        if self._exercise.form in ("task", "targets"):
            self._submit(self._subject if self._exercise.form == "task" else list(self._marked))

    @command
    def _do_play(self, origin: str, target: str) -> None:
        exercise = self._exercise
        try:
            move = aimed_move(origin, target)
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
            self._cancel("check")
            self._feedback = None
            self._moved_on()

    @anytime_command
    def _do_hint(self, number: int) -> None:
        if number == self._entry.hints + 1 <= self._exercise.hint_count:
            self._panel.note(self._exercise, Entry(Status.TRIED, hints=self._entry.hints + 1))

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
            self._panel.note(self._exercise, Entry(Status.SHOWN))

        if self._can_reveal:
            self._think("solution", lambda: (self._solution(), self._exercise.text("explanation")), reveal)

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
        if not isinstance(picture, Position):
            return {"board": None, "image": None if picture is None else svg_address(picture)}
        board = board_state(picture, playable=self._playable)
        if self._exercise.form != "move":
            # The legal moves may be the very answer, so the board shows only the learner's own marks.
            board["moves"] = [_mark(board["forced"], square) for square in self._marked]
        return {"board": board, "image": None}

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
            "chosen": self._chosen,
            "given": self._given,
            "status": str(feedback.text) if feedback else "",
            "tone": None if tone == "bad" and self._kind == "prediction" else tone,
            "finished": self._finished,
            "hints": [exercise.text(f"hint_{number + 1}") for number in range(hints)],
            "hintCount": exercise.hint_count,
            "canReveal": self._can_reveal,
            "solution": self._solution() if self._revealed else None,
            "explanation": exercise.text("explanation") if self._finished or self._revealed else None,
            "record": entry.status.word,
            "learner": self._panel.progress.name,
            "seat": self._learners,
            "binder": on_binder(),
        }

    def _still(self) -> dict[str, Any]:
        title = tr(f"course.still_{self._kind}", title=self._exercise.text("title"))
        question, options = self._exercise.text("question"), list(self._options().values())
        return {"text/html": still_html(title, question, options, self._question_picture)}

    def __repr__(self) -> str:
        return f"Exercise({self._exercise.name!r})"


def _mark(origin: str, target: str) -> State:
    _, size, direction = aimed_move(origin, target)
    return {
        "square": origin,
        "target": target,
        "size": size,
        "angle": ANGLES[direction],
        "label": tr("course.marked"),
    }
