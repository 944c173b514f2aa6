"""Lesson 11: the perfect tower as an exact cover, and counting up to rotation."""

import math
from fractions import Fraction
from functools import cache

from icegames import TowerBuilder, actop
from icegames.course import Choice, Function, Number, Prediction, Task


def pieces(names: str) -> actop.PieceSet:
    return actop.PieceSet(actop.STANDARD[name] for name in names.split())


FIVE, TOY, AWKWARD = pieces("I2 I3 O4 L4 P5"), pieces("I2 V3 L4"), pieces("I2 O4 L4 T4 S4")
DOMINOES = pieces("I2 " * 9)
ROWS = {
    "A": {"I2", "a2", "a3"},
    "B": {"I2", "b3", "c3"},
    "C": {"V3", "a2", "b2", "b3"},
    "D": {"V3", "a2", "b2", "a3"},
    "E": {"L4", "a1", "b1", "a2", "a3"},
    "F": {"L4", "a1", "b1", "c1", "c2"},
}
_TRIPLES = ("ACF", "ADF", "BCF", "BDE", "BDF")
_GUESSES = (20, 2000, 2_000_000, 2_000_000_000)
_BOX_ROTATIONS = 8
_SECONDS_A_YEAR = 31_557_600


@cache
def count(piece_set: actop.PieceSet, up_to_rotation: bool = False) -> int:
    return actop.count_perfect_towers(piece_set, up_to_rotation=up_to_rotation, progress=False)


def toy_placements(name: str) -> int:
    return len(actop.Game("perfect", pieces=TOY).position.placements(name))


def is_exact_cover(chosen: list[set[str]], items: list[str]) -> bool:
    return all(sum(item in option for option in chosen) == 1 for item in items)


def choices() -> list[tuple[list[set[str]], list[str]]]:
    """Each letter is an item."""
    spelt = ["ab c", "ab", "ab bc", "ab b", "abc", "a b c", "a a bc", ""]
    return [([set(option) for option in text.split()], list("abc")) for text in spelt]


def covering_rows() -> str:
    items = sorted(set().union(*ROWS.values()))
    return next(rows for rows in _TRIPLES if is_exact_cover([ROWS[row] for row in rows], items))


def unbalanced_piece() -> str:
    return next(piece.name for piece in AWKWARD if sum((-1) ** sum(cell) for cell in piece.cells))


def unfilled(builder: TowerBuilder) -> str | None:
    rules = builder.game.rules
    if rules.mode is not actop.Mode.PERFECT or rules.pieces != FIVE:
        return "other_game"
    if builder.solutions:
        return None
    return "dead_end" if actop.complete_tower(builder.tower, FIVE) is None else "unfinished"


def filled_builder() -> TowerBuilder:
    tower = actop.complete_tower(actop.Tower(), FIVE)
    assert tower is not None
    return TowerBuilder(actop.Game.from_tower(tower, "perfect", pieces=FIVE))


EXERCISES = [
    Task("by_hand", unfilled, filled_builder),
    Prediction(
        "how_many",
        _GUESSES,
        lambda: min(_GUESSES, key=lambda guess: abs(guess - count(actop.STANDARD))),
        values={
            "count": lambda: count(actop.STANDARD),
            "years": lambda: count(actop.STANDARD) // _SECONDS_A_YEAR,
        },
    ),
    Number(
        "placements",
        lambda: toy_placements("V3"),
        {"one_kind": lambda: 4, "outside": lambda: 4 * 9, "turned_over": lambda: 2 * toy_placements("V3")},
        values={
            "domino": lambda: toy_placements("I2"),
            "ell": lambda: toy_placements("L4"),
            "triples": lambda: math.prod(map(toy_placements, TOY.names)),
        },
    ),
    Choice("rows", _TRIPLES, covering_rows),
    Function(
        "recognise",
        is_exact_cover,
        choices,
        {
            "overlap": lambda chosen, items: set().union(*chosen) == set(items),
            "gap": lambda chosen, _: len(set().union(*chosen)) == sum(map(len, chosen)),
            "total": lambda chosen, items: sum(map(len, chosen)) == len(items),
        },
    ),
    Choice("colours", AWKWARD.names, unbalanced_piece),
    Number(
        "different",
        lambda: count(FIVE, True),
        {
            "upright": lambda: Fraction(count(FIVE), 4),
            "cube": lambda: Fraction(count(FIVE), 24),
            "mirrors": lambda: Fraction(count(FIVE), 2 * _BOX_ROTATIONS),
        },
        values={"count": lambda: count(FIVE)},
    ),
    Number(
        "burnside",
        lambda: count(DOMINOES, True),
        {
            "divided": lambda: Fraction(count(DOMINOES), _BOX_ROTATIONS),
            "rounded": lambda: round(count(DOMINOES) / _BOX_ROTATIONS),
            "total": lambda: count(DOMINOES, True) * _BOX_ROTATIONS,
        },
        values={"total": lambda: count(DOMINOES, True) * _BOX_ROTATIONS},
    ),
]
