"""Lesson 2: the rulebook's example, its two exercises and its false claim."""

from icegames import WorkedExample
from icegames.course import Choice, FindMove, Prediction, Task
from icegames.search import Verdict, count_tree, solve
from icegames.synapse import Move, Player, Position, example, winning_moves


def traps(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if position.play(move).is_over]


def winner(position: Position) -> Player:
    return position.to_move if solve(position).verdict is Verdict.WIN else position.to_move.opponent


def claims() -> dict[str, bool]:
    return {
        "a": len(example.diagram(1).legal_moves()) == 2,
        "b": bool(traps(example.diagram(1).play("1-left"))),
        "c": winner(example.diagram(3)) is Player.FIRST,
        "d": winner(example.diagram(2).play("1-right")) is Player.SECOND,
    }


def rescue() -> str:
    moves = {"left": "1-left", "right": "2-right"}
    return next(
        (way for way, move in moves.items() if winner(example.diagram(1).play(move)) is Player.FIRST), "none"
    )


def unsolved(book: WorkedExample) -> str | None:
    return "green_left" if 1 not in book.solved else "red_left" if 2 not in book.solved else None


def solved_book() -> WorkedExample:
    book = WorkedExample()
    for number in (1, 2):
        book.start_exercise(number)
        while not book.position.is_over:
            book.play(winning_moves(book.position)[0])
            book.wait()
    return book


EXERCISES = [
    Prediction("endings", (6, 27, 850, 40_000), lambda: count_tree(example.diagram(1)).leaves),
    Choice(
        "third_move",
        ("blocked", "far", "spent"),
        lambda: "blocked" if example.diagram(1).stash_of(Player.FIRST)[2] else "spent",
        picture=lambda: example.diagram(1),
    ),
    FindMove("left", traps, picture=lambda: example.diagram(1).play("1-left")),
    FindMove("green_wins", mistakes={"as_played": "1-up"}, picture=lambda: example.diagram(3)),
    Choice(
        "false_claim",
        ("a", "b", "c", "d"),
        lambda: next(letter for letter, is_true in claims().items() if not is_true),
        picture=lambda: example.diagram(2),
    ),
    FindMove("red_wins", picture=lambda: example.diagram(2)),
    Task("play_out", unsolved, solved_book),
    Choice("rescue", ("left", "right", "none"), rescue),
]
