"""Lesson 4: counting openings, with symmetry, and estimating the number of games."""

import math
import random
from functools import cache
from itertools import product

from icegames.course import Formula, Function, Number, Prediction
from icegames.search import count_tree
from icegames.synapse import Direction, Move, Position, Square, example

SIZES, SIDES = (1, 2, 3), range(3, 9)
SAMPLES = 1000
SECONDS_IN_A_YEAR = 365 * 24 * 3600


def openings(width: int, height: int) -> int:
    return len(Position.start(width, height).legal_moves())


def by_formula(width: int, height: int) -> int:
    return 12 * width * height - 12 * (width + height)


def eastward(width: int, height: int, size: int) -> int:
    moves = Position.start(width, height).legal_moves()
    return sum((move.size, move.direction) == (size, Direction.E) for move in moves)


def family(move: Move, board: Position) -> frozenset[tuple[Square, ...]]:
    """A move's mirror images, each as its square and its target."""

    def image(square: Square, across: bool, over: bool) -> Square:
        column, row = square
        return Square(board.width - 1 - column if across else column, board.height - 1 - row if over else row)

    flips = product((False, True), repeat=2)
    return frozenset((image(move.square, *flip), image(move.target, *flip)) for flip in flips)


def family_sizes() -> list[int]:
    board = Position.start()
    return [len(members) for members in {family(move, board) for move in board.legal_moves()}]


def two_moves(position: Position) -> int:
    return sum(len(position.play(move).legal_moves()) for move in position.legal_moves())


def choices_in_the_book() -> list[int]:
    position, choices = example.diagram(1), []
    for move in example.diagram(4).moves[len(position.moves) :]:
        choices.append(len(position.legal_moves()))
        position = position.play(move)
    return choices


@cache
def estimated_games() -> float:
    dice, total = random.Random(0), 0
    for _ in range(SAMPLES):
        position, guess = Position.start(), 1
        while moves := position.legal_moves():
            guess *= len(moves)
            position = position.play(dice.choice(moves))
        total += guess
    return total / SAMPLES


def nearest(count: float, options: tuple[int, ...]) -> int:
    return min(options, key=lambda option: abs(math.log(count / option)))


_TINY_GUESSES = (30, 300, 3000, 30_000)
_DIGITS = (7, 10, 16, 31)

EXERCISES = [
    Prediction(
        "tiny_games",
        _TINY_GUESSES,
        lambda: nearest(count_tree(Position.start(3, 3)).leaves, _TINY_GUESSES),
        values={"games": lambda: count_tree(Position.start(3, 3)).leaves},
    ),
    Number(
        "tiny_openings",
        lambda: openings(3, 3),
        {
            "squares": lambda: len(Position.start(3, 3).squares),
            "off_board": lambda: len(Position.start(3, 3).squares) * len(SIZES) * len(Direction),
            "ones": lambda: eastward(3, 3, 1) * len(Direction),
        },
    ),
    Formula(
        "eastward",
        ("m", "n", "k"),
        eastward,
        list(product(SIDES[::-1], SIDES, SIZES[::-1])),
        "(m - k)n",
        {"swapped": "m(n - k)", "both": "(m - k)(n - k)", "one_row": "m - k", "fence": "(m - k + 1)n"},
    ),
    Formula(
        "openings",
        ("m", "n"),
        openings,
        list(product(SIDES, SIDES)),
        "12mn - 12(m + n)",
        {"edges": "12mn", "half": "6mn - 6(m + n)", "square": "12mn - 24n", "right": "3mn - 6n"},
    ),
    Prediction(
        "narrow",
        ("yes", "no"),
        lambda: "yes" if by_formula(2, 2) == openings(2, 2) else "no",
        values={"true": lambda: openings(2, 2), "formula": lambda: by_formula(2, 2)},
    ),
    Number(
        "families",
        lambda: len(family_sizes()),
        {"quarter": lambda: openings(6, 5) // 4, "half": lambda: openings(6, 5) // 2},
        picture=Position.start,
        values={
            "pairs": lambda: family_sizes().count(2),
            "fours": lambda: family_sizes().count(4),
            "on_axis": lambda: 2 * family_sizes().count(2),
            "others": lambda: 4 * family_sizes().count(4),
        },
    ),
    Function(
        "two_moves",
        two_moves,
        lambda: [
            example.diagram(3),
            example.diagram(2),
            example.diagram(1),
            example.diagram(4),
            Position.start(3, 3),
            Position.start(),
        ],
        {
            "squared": lambda position: len(position.legal_moves()) ** 2,
            "one_move": lambda position: len(position.legal_moves()),
        },
        values={"count": lambda: two_moves(Position.start())},
    ),
    Number(
        "one_guess",
        lambda: math.prod(choices_in_the_book()),
        {"added": lambda: sum(choices_in_the_book())},
        values={"choices": choices_in_the_book, "games": lambda: count_tree(example.diagram(1)).leaves},
    ),
    Prediction(
        "all_games",
        _DIGITS,
        lambda: min(_DIGITS, key=lambda digits: abs(math.log10(estimated_games()) + 1 - digits)),
        values={
            "samples": lambda: SAMPLES,
            "games": lambda: int(float(f"{estimated_games():.1e}")),
            "years": lambda: int(float(f"{estimated_games() / 1e6 / SECONDS_IN_A_YEAR:.0e}")),
        },
    ),
]
