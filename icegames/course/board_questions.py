"""Exercises answered on a Synapse-Ice board, which is their `picture`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from icegames.course.exercise import RIGHT, Exercise, Feedback, check_functions
from icegames.course.words import in_words
from icegames.draw.synapse.board_state import aim_state
from icegames.errors import IcegamesError, IllegalMove, not_wanted
from icegames.locale import Message, tr
from icegames.search.solver import move_outcomes
from icegames.search.view import view_of
from icegames.synapse.analysis import winning_moves
from icegames.synapse.moves import Move, aimed_move
from icegames.synapse.position import Position, colour
from icegames.synapse.wording import choice_words

_FEW_EMPTY_SQUARES = 14


def _quickest(position: Position, wins: list[Move]) -> Move:
    outcomes = move_outcomes(position)
    return min((move for move in outcomes if move in wins), key=lambda move: outcomes[move].moves_left or 0)


class _OnBoard(Exercise):
    def __post_init__(self) -> None:
        super().__post_init__()
        check_functions(picture=self.picture)

    @property
    def position(self) -> Position:
        assert self.picture is not None
        if not isinstance(position := self.computed(self.picture), Position):
            raise not_wanted("picture()", position, "course.a_position")
        return position


@dataclass(eq=False)
class FindMove(_OnBoard):
    """Every move of `right_moves(position)` passes: by default, every move that the solver finds to win.

    `mistakes` maps a text's part to the wrong move that earns it. Any other earns the part
    `wrong`; without one, it is refuted on the board.
    """

    right_moves: Callable[[Position], list[Move]] = winning_moves
    mistakes: Mapping[str, str] = field(default_factory=dict)
    form = "move"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_functions(right_moves=self.right_moves)
        if not isinstance(self.mistakes, Mapping):
            raise not_wanted("mistakes", self.mistakes, "course.named_texts")

    def _right(self) -> list[Move]:
        return self.right_moves(self.position)

    def check(self, given: Any) -> Feedback:
        move = self.position.read_move(given)
        after = self.position.play(move)
        if move in self.computed(self._right):
            return RIGHT._replace(picture=after)
        for part, mistake in self.mistakes.items():
            if move == self.position.read_move(mistake):
                return Feedback(False, self.message(part), after)
        if self.has("wrong"):
            return Feedback(False, self.message("wrong"), after)
        if after.is_over or not (replies := winning_moves(after)):
            return Feedback(False, Message("course.wins_otherwise", move=choice_words(move)), after)
        is_small = len(after.squares) - len(after.moves) <= _FEW_EMPTY_SQUARES
        reply = _quickest(after, replies) if is_small else replies[0]
        end = after.play(reply)
        key = "course.trapped" if end.is_over else "course.refuted"
        words = {"move": choice_words(move), "reply": choice_words(reply), "square": end.target}
        return Feedback(False, Message(key, other=colour(after.to_move), **words), end)

    def model_answer(self) -> Move:
        return self.computed(self._right)[0]

    def answer_words(self) -> str:
        words = view_of(self.position).move_words
        return f" {Message('course.or')} ".join(map(words, self.computed(self._right)))


@dataclass(eq=False)
class FindTargets(_OnBoard):
    """The learner marks every square that the player to move may aim at. The rules explain each wrong one."""

    form = "targets"

    def marks(self, squares: list[str]) -> list[dict[str, Any]]:
        """The learner's marks, which the board draws as it would moves."""
        moves = (aimed_move(str(self.position.target), square) for square in squares)
        return [aim_state(move) | {"label": tr("course.marked")} for move in moves]

    def is_in_reach(self, move: Move) -> bool:
        return move.square == self.position.target and move.target in self.position.squares

    def squares_in_reach(self) -> list[str]:
        squares = []
        for square in map(str, self.position.squares):
            with suppress(IcegamesError):
                aimed_move(str(self.position.target), square)
                squares.append(square)
        return squares

    def check(self, given: Any) -> Feedback:
        position = self.position
        if not isinstance(given, list | tuple | set | frozenset) or not all(
            isinstance(s, str) for s in given
        ):
            raise not_wanted("given", given, "course.some_squares")
        if not given:
            raise IcegamesError("course.mark_some")
        for square in given:
            try:
                position.play(aimed_move(str(position.target), square))
            except IllegalMove as error:
                return Feedback(False, Message("course.not_a_target", square=square, cause=error.message))
        missing = len(set(self.model_answer()) - set(given))
        return Feedback(False, Message("course.targets_missing", count=missing)) if missing else RIGHT

    def model_answer(self) -> list[str]:
        return sorted(str(move.target) for move in self.position.legal_moves())

    def answer_words(self) -> str:
        return in_words(self.model_answer())
