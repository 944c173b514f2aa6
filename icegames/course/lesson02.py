"""Lesson 2: the rulebook's example, its two exercises and its false claim."""

from icegames.course.board_questions import FindMove
from icegames.course.lesson01 import traps
from icegames.course.questions import Choice, Prediction
from icegames.course.tasks import Task
from icegames.search.counting import count_tree
from icegames.search.outcomes import Verdict
from icegames.search.protocol import Player
from icegames.search.solver import Solver, solve
from icegames.synapse.example import diagram
from icegames.synapse.position import Position
from icegames.widgets.synapse.example import WorkedExample


def winner(position: Position) -> Player:
    return position.to_move if solve(position).verdict is Verdict.WIN else position.to_move.opponent


def claims() -> dict[str, bool]:
    return {
        "a": len(diagram(1).legal_moves()) == 2,
        "b": bool(traps(diagram(1).play("1-left"))),
        "c": winner(diagram(3)) is Player.FIRST,
        "d": winner(diagram(2).play("1-right")) is Player.SECOND,
    }


def rescue() -> str:
    moves = {"left": "1-left", "right": "2-right"}
    return next((way for way, move in moves.items() if winner(diagram(1).play(move)) is Player.FIRST), "none")


def unsolved(book: WorkedExample) -> str | None:
    return "green_left" if 1 not in book.solved else "red_left" if 2 not in book.solved else None


def solved_book() -> WorkedExample:
    book = WorkedExample()
    for number in (1, 2):
        book._do_exercise(number)
        while not book.position.is_over:
            move = Solver().best_move(book.position)
            book._do_play(str(move.square), str(move.target))
            book.wait()
    return book


EXERCISES = [
    Prediction("endings", (6, 27, 850, 40_000), lambda: count_tree(diagram(1)).leaves),
    Choice(
        "third_move",
        ("blocked", "far", "spent"),
        lambda: "blocked" if diagram(1).stash_of(Player.FIRST)[2] else "spent",
        picture=lambda: diagram(1),
    ),
    FindMove("left", traps, picture=lambda: diagram(1).play("1-left")),
    FindMove("green_wins", mistakes={"as_played": "1-up"}, picture=lambda: diagram(3)),
    Choice(
        "false_claim",
        ("a", "b", "c", "d"),
        lambda: next(letter for letter, is_true in claims().items() if not is_true),
        picture=lambda: diagram(2),
    ),
    FindMove("red_wins", picture=lambda: diagram(2)),
    Task("play_out", unsolved, solved_book),
    Choice("rescue", ("left", "right", "none"), rescue),
]
