"""Step through the rulebook's example, leave it to try other moves, and play out its two exercises."""

from typing import Any

from icegames.draw.synapse.board_svg import board_svg
from icegames.errors import whole_number
from icegames.locale import tr
from icegames.search.history import History
from icegames.synapse import example
from icegames.synapse.challenge import Challenge, Progress
from icegames.synapse.position import Position, colour
from icegames.synapse.wording import choice_words, status_sentence
from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.widget import State, Widget
from icegames.widgets.synapse.board import aimed_move, board_state
from icegames.widgets.synapse.example_script import step_number, steps

_EXERCISE_DIAGRAMS = (3, 2)
_CHAPTERS = ("empty", "diagram_1", "diagram_2", "diagram_3", "diagram_4")
_TONES = {Progress.SOLVED: "good", Progress.GONE_WRONG: "bad", Progress.REFUTED: "bad"}
_REPLY_PAUSE = 0.6


class WorkedExample(Widget):
    """Opens on `diagram` 1 to 4 (0 is the empty board), or on `exercise` 1 (Green's win) or 2 (Red's)."""

    _esm = script("synapse/example.js")
    _css = stylesheet("synapse/board.css", "synapse/example.css")
    _areas = ("board", "example")

    def __init__(self, diagram: int = 1, *, exercise: int | None = None, language: str | None = None) -> None:
        step = step_number(_CHAPTERS[whole_number("diagram", diagram, 0, 4)])
        self._solved: set[int] = set()
        super().__init__(language=language)
        with self._updating():
            self._do_step(step)
            if exercise is not None:
                self._do_exercise(exercise)

    @property
    def position(self) -> Position:
        return self._challenge.position if self._challenge else self._detour.position

    @property
    def solved(self) -> frozenset[int]:
        """The exercises that the learner has won."""
        return frozenset(self._solved)

    @anytime_command
    def _do_step(self, step: int) -> None:
        self._step = whole_number("step", step, 0, len(steps()) - 1)
        self._detour = History(steps()[step].position)
        self._challenge: Challenge | None = None
        self._exercise: int | None = None
        self._cancel()
        self._moved_on()

    @anytime_command
    def _do_turn_page(self, forward: bool) -> None:
        if self._challenge:
            return
        if not self._detour.can_undo:
            self._do_step(min(max(self._step + (1 if forward else -1), 0), len(steps()) - 1))
        else:
            (self._detour.redo if forward else self._detour.undo)()
            self._moved_on()

    @anytime_command
    def _do_exercise(self, number: int) -> None:
        diagram = _EXERCISE_DIAGRAMS[whole_number("exercise", number, 1, len(_EXERCISE_DIAGRAMS)) - 1]
        self._do_step(step_number(f"diagram_{diagram}"))
        self._challenge, self._exercise = Challenge(example.diagram(diagram)), number

    @command
    def _do_play(self, origin: str, target: str) -> None:
        move = aimed_move(origin, target)
        if self._challenge is None:
            positions = [step.position for step in steps()]
            if self._detour.play(move) in positions:
                self._do_step(positions.index(self.position))
        elif self._challenge.learners_turn:
            self._challenge.play(move)
            self._defend()
        self._moved_on()

    def _defend(self) -> None:
        challenge = self._challenge
        assert challenge is not None and self._exercise is not None
        if challenge.progress is Progress.SOLVED:
            self._solved.add(self._exercise)
        elif not challenge.position.is_over:
            self._think("reply", challenge.best_move, self._play_reply, pause=_REPLY_PAUSE)

    def _play_reply(self, move: Any) -> None:
        assert self._challenge is not None
        self._challenge.play(move)
        self._moved_on()

    def _page(self) -> State:
        if challenge := self._challenge:
            learner = challenge.start.to_move
            mistake = challenge.mistake and choice_words(challenge.mistake)
            values = {"player": colour(learner), "other": colour(learner.opponent), "mistake": mistake}
            return {
                "mode": "exercise",
                "title": tr(f"example.exercise_{self._exercise}"),
                "text": tr(f"example.{challenge.progress}_exercise", **values),
                "tone": _TONES.get(challenge.progress),
            }
        if self._detour.can_undo:
            moves = ", ".join(map(choice_words, self._detour.moves))
            return {
                "mode": "detour",
                "title": tr("example.detour_title"),
                "text": tr("example.detour", moves=moves),
            }
        return {
            "mode": "book",
            "title": steps()[self._step].title(),
            "text": steps()[self._step].commentary(),
        }

    def _state(self) -> State:
        playable = self._challenge is None or self._challenge.learners_turn
        chapters = {name: step_number(name) for name in _CHAPTERS}
        return {
            "board": board_state(self.position, playable=playable),
            "status": status_sentence(self.position),
            "page": self._page(),
            "step": self._step,
            "lastStep": len(steps()) - 1,
            "canRedo": self._detour.can_redo,
            "chapters": [
                {"step": step, "label": tr(f"example.{name}_title")} for name, step in chapters.items()
            ],
            "exercise": self._exercise,
            "solved": sorted(self._solved),
        }

    def _still(self) -> dict[str, Any]:
        return {"image/svg+xml": board_svg(self.position)}
