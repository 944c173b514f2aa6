"""A won position to convert against best defence. The solver judges, so every winning move passes."""

from enum import StrEnum
from itertools import pairwise
from typing import Any

from icegames.search.history import History
from icegames.search.match import PERSON, Match, Seat
from icegames.search.outcomes import Verdict, seen_from
from icegames.search.protocol import Player, Position
from icegames.search.solver import Solver


class Progress(StrEnum):
    STARTING = "starting"
    ON_TRACK = "on_track"
    SOLVED = "solved"
    GONE_WRONG = "gone_wrong"
    REFUTED = "refuted"


class Challenge(Match[Any]):
    """The learner takes the side to move in `start`. After a mistake play goes on, to show why it is one."""

    def __init__(self, start: Position, solver: Solver, pause: float = 0) -> None:
        self.start, self.solver = start, solver
        self._perfect = Seat("perfect", solver.best_move)
        seats = [PERSON if player == start.to_move else self._perfect for player in Player]
        super().__init__(History(start), seats, pause)

    def play(self, move: Any) -> None:
        """Where the solver may be slow, ask it for the position's `outcomes` first, in the background."""
        with self.lock:
            self.solver.outcomes(self.position)
            super().play(move)

    def show_the_rest(self, pause: float) -> None:
        """The solver takes the learner's seat too."""
        self.pause = pause
        self.sit([self._perfect, self._perfect])

    @property
    def is_shown(self) -> bool:
        return PERSON not in self.seats

    @property
    def learners_turn(self) -> bool:
        return not self.computers_turn and not self.position.is_over

    @property
    def mistake(self) -> Any:
        """The move that threw the win away, or None."""
        for before, after in pairwise(self.game.line):
            outcome = seen_from(before.position, after.position, self.solver.known(after.position))
            if before.position.to_move == self.start.to_move and outcome.verdict is not Verdict.WIN:
                return after.move
        return None

    @property
    def progress(self) -> Progress:
        if self.position.is_over:
            return Progress.SOLVED if self.position.winner == self.start.to_move else Progress.REFUTED
        if self.mistake is not None:
            return Progress.GONE_WRONG
        return Progress.ON_TRACK if self.game.can_undo else Progress.STARTING
