"""A won position to convert against best defence. The solver judges, so every winning move passes."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from icegames.search.outcomes import Outcome, Verdict
from icegames.search.solver import move_outcomes
from icegames.synapse.moves import Move
from icegames.synapse.position import Position

Judge = Callable[[Position], Mapping[Move, Outcome]]


class Progress(StrEnum):
    STARTING = "starting"
    ON_TRACK = "on_track"
    SOLVED = "solved"
    GONE_WRONG = "gone_wrong"
    REFUTED = "refuted"


class Challenge:
    """The learner takes the side to move in `start`. After a mistake play goes on, to show why it is one."""

    def __init__(self, start: Position, judge: Judge = move_outcomes) -> None:
        self.start = self.position = start
        self.mistake: Move | None = None
        """The move that threw the win away."""
        self._judge = judge

    @property
    def learners_turn(self) -> bool:
        return self.position.to_move == self.start.to_move and not self.position.is_over

    @property
    def progress(self) -> Progress:
        if self.position.is_over:
            return Progress.SOLVED if self.position.winner == self.start.to_move else Progress.REFUTED
        if self.mistake:
            return Progress.GONE_WRONG
        return Progress.STARTING if self.position == self.start else Progress.ON_TRACK

    def play(self, move: Move) -> None:
        after = self.position.play(move)
        if (
            self.learners_turn
            and not self.mistake
            and self._judge(self.position)[move].verdict is not Verdict.WIN
        ):
            self.mistake = move
        self.position = after

    def best_move(self) -> Move:
        outcomes = self._judge(self.position)
        return max(outcomes, key=lambda move: outcomes[move].preference)
