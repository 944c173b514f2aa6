"""Lesson 12: blocking with stones, and exact expectations when tiles are drawn."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from statistics import mean, mode
from typing import Any

from icegames import TowerBuilder, actop
from icegames.actop import Position, Stone
from icegames.course import Function, Number, Prediction, Task

from .endgames import prepared_game

SIZES = sorted((piece.size for piece in actop.STANDARD), reverse=True)
UPPER, LOWER = Stone((0, 1, 5)), Stone((0, 2, 4))


def _position(name: str) -> Position:
    return prepared_game(name).position


def safe_places(name: str) -> list[actop.Drop]:
    moves = actop.safe_moves(_position("behind"))
    return [move for move in moves if isinstance(move, actop.Drop) and move.name == name]


def winning_turns() -> list[Any]:
    endgame = actop.Endgame(_position("behind"))
    return [turn for turn in endgame.legal_moves() if endgame.play(turn).winner is endgame.to_move]


def untrapped(builder: TowerBuilder) -> str | None:
    """Judges the learner's own turn, whatever the computer has done since."""
    start, line = _position("behind"), [node.position for node in builder.game.current.path()]
    if start not in line:
        return "other_game"
    after = next((position for position in line if position.turn > start.turn), None)
    if after is None:
        return "toppled" if builder.position.fallen else "unfinished"
    if not actop.safe_moves(after):
        return None
    return "escape" if after.pool[0].name == "O4" else "wrong_piece"


def trapping_builder() -> TowerBuilder:
    game, turn = prepared_game("behind"), winning_turns()[0]
    game.play(turn.drop)
    game.play(turn.stone)
    return TowerBuilder(game)


def meanest_stone(position: actop.Position) -> Any:
    def replies(stone: Any) -> int:
        return len(actop.safe_moves(position.play(stone)))

    return min(actop.safe_moves(position), key=replies)


def _replies(position: Position, stone: Any) -> int:
    return len(actop.safe_moves(position.play(stone)))


def _is_meanest(found: Any, position: Position) -> bool:
    if found not in actop.safe_moves(position):
        return False
    return _replies(position, found) == _replies(position, meanest_stone(position))


def stones_due() -> list[Position]:
    behind = _position("behind")
    return [_position("stone"), *map(behind.play, safe_places("I4")[:3])]


def stone_worth(stone: Stone) -> Fraction:
    return actop.step_probabilities(_position("dilemma"))[stone]


def better_stone() -> str:
    upper, lower = stone_worth(UPPER), stone_worth(LOWER)
    return "same" if upper == lower else "upper" if upper > lower else "lower"


def tile_worths() -> list[Fraction]:
    """After the 2, then after a 4."""
    return list(actop.step_probabilities(_position("three left")).values())


def worth(position: actop.Position, me: int) -> "Fraction | int":
    if position.is_over:
        return 1 if me in position.winners else 0
    if position.phase != "draw":
        values = [worth(position.play(move), me) for move in actop.safe_moves(position)]
        return max(values, default=0) if position.seat == me else min(values, default=1)
    odds = position.draw_odds()
    return sum(odds[size] * worth(position.play(actop.Draw(size)), me) for size in odds)


def _miscounted(combine: Callable[[list[Fraction]], Fraction], position: Position, me: int) -> Fraction:
    """`worth`, with a wrong way to combine the tiles."""
    if position.is_over:
        return Fraction(me in position.winners)
    values = [_miscounted(combine, position.play(move), me) for move in actop.safe_moves(position)]
    if position.phase == "draw":
        return combine(values)
    return max(values, default=Fraction(0)) if position.seat == me else min(values, default=Fraction(1))


def tiles_due() -> list[tuple[Position, int]]:
    dilemma = _position("dilemma")
    last_draws = [(dilemma.play(stone), me) for stone in (LOWER, UPPER) for me in (1, 0)]
    return [*last_draws, (_position("three left"), 1)]


_MEANEST_MISTAKES: Mapping[str, Callable[[Position], Any]] = {
    "kindest": lambda position: max(actop.safe_moves(position), key=partial(_replies, position)),
    "count": lambda position: _replies(position, meanest_stone(position)),
    "legal": lambda position: min(
        actop.safe_moves(position), key=lambda stone: len(position.play(stone).legal_moves())
    ),
}

EXERCISES = [
    Number(
        "greedy",
        lambda: sum(SIZES[::2]),
        {"second": lambda: sum(SIZES[1::2]), "six_biggest": lambda: sum(SIZES[:6])},
        values={"second": lambda: sum(SIZES[1::2])},
    ),
    Number(
        "places",
        lambda: len(safe_places("O4")),
        {
            "legal": lambda: len(_position("behind").placements("O4")),
            "no_board": lambda: sum(drop.cells[0][2] > 0 for drop in safe_places("O4")),
        },
    ),
    Task(
        "trap",
        untrapped,
        trapping_builder,
        values={
            "turns": lambda: len(actop.Endgame(_position("behind")).legal_moves()),
            "winning": lambda: len(winning_turns()),
        },
    ),
    Function("meanest", meanest_stone, stones_due, _MEANEST_MISTAKES, accepts=_is_meanest),
    Number(
        "tile",
        lambda: mean(map(Fraction, SIZES)),
        {"sizes": lambda: mean(map(Fraction, set(SIZES))), "likeliest": lambda: mode(SIZES)},
        rounded=True,
    ),
    Prediction(
        "dilemma",
        ("upper", "lower", "same"),
        better_stone,
        values={"upper": lambda: stone_worth(UPPER), "lower": lambda: stone_worth(LOWER)},
    ),
    Number(
        "odds",
        lambda: actop.win_probability(_position("three left")),
        {
            "even": lambda: mean(tile_worths()),
            "best": lambda: max(tile_worths()),
            "swapped": lambda: (2 * tile_worths()[0] + tile_worths()[1]) / 3,
            "one_branch": lambda: tile_worths()[0] / 3,
        },
        rounded=True,
        values={
            "yours": lambda: _position("three left").scores[1],
            "theirs": lambda: _position("three left").scores[0],
        },
    ),
    Function(
        "worth", worth, tiles_due, {"even": partial(_miscounted, mean), "lucky": partial(_miscounted, max)}
    ),
]
