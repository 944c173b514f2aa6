"""Lesson 10: centres of mass, the harmonic overhang, and contact forces."""

from fractions import Fraction
from itertools import accumulate, count

from icegames import OverhangBuilder
from icegames.actop import Stack, Tower, centre_of_mass, check_stability
from icegames.course import Choice, Formula, Function, Number, Prediction, Task

from .plank import Plank

HALF = Fraction(1, 2)
PAIR = Stack(["5/12", "1/4"])
DECEPTIVE = Stack(["1/3", "5/12", 0])
LIMIT = Stack.harmonic(4)
BACKED_OFF = LIMIT.with_step(0, "11/24")
WEIGHTED = Tower.from_cells([[(0, 0, 0)], [(0, 0, 1), (1, 0, 1)]], stones=[(0, 0, 2)])
PLANK = Plank(weight=12, centre=1, span=3)
_FAR_PUSH = Fraction(PLANK.weight * PLANK.centre, PLANK.span)


def overhang(blocks: int) -> Fraction:
    total = Fraction(0)
    for n in range(1, blocks + 1):
        total += Fraction(1, 2 * n)
    return total


def blocks_to_pass(length: int) -> int:
    reaches = accumulate(HALF / n for n in count(1))
    return next(blocks for blocks, reach in enumerate(reaches, 1) if reach > length)


def tipping(stack: Stack) -> int:
    """How many blocks tip over together; 0 if none do."""
    return next((n for n, joint in enumerate(stack.joints, 1) if joint.verdict == "falls"), 0)


def built(stack: Stack) -> OverhangBuilder:
    builder = OverhangBuilder(len(stack.steps))
    for block, step in enumerate(stack.steps, 1):
        builder.slide(block, step)
    return builder


def _fault(stack: Stack, reach: Fraction) -> str | None:
    if len(stack.steps) != len(LIMIT.steps):
        return "four"
    if stack.verdict == "falls":
        return "falls"
    return "short" if stack.overhang < reach else None


def short_of_the_limit(builder: OverhangBuilder) -> str | None:
    return _fault(builder.stack, LIMIT.overhang)


def not_clear(builder: OverhangBuilder) -> str | None:
    fault = _fault(builder.stack, Fraction(1))
    on_an_edge = builder.stack.verdict == "knife-edge"
    return "knife_edge" if on_an_edge and fault != "four" else fault


EXERCISES = [
    Prediction("how_far", ("one", "two", "any"), lambda: "any"),
    Number(
        "centre",
        lambda: PAIR.joints[-1].centre,
        {
            "ends": lambda: sum(PAIR.ends) / 2,
            "sum": lambda: 2 * PAIR.joints[-1].centre,
            "sign": lambda: -PAIR.joints[-1].centre,
            "steps": lambda: sum(PAIR.steps) / 2 - HALF,
        },
        picture=lambda: PAIR,
    ),
    Choice(
        "joints",
        (0, 1, 2, 3),
        lambda: tipping(DECEPTIVE),
        picture=lambda: DECEPTIVE,
        values={"past": lambda: -DECEPTIVE.joints[1].room},
    ),
    Task(
        "limit",
        short_of_the_limit,
        lambda: built(LIMIT),
        values={"steps": lambda: list(LIMIT.steps), "overhang": lambda: LIMIT.overhang},
    ),
    Task("clear", not_clear, lambda: built(BACKED_OFF)),
    Formula(
        "step",
        ["n"],
        lambda n: Stack.harmonic(n).steps[-1],
        [(n,) for n in range(1, 13)],
        "1/(2n)",
        {"halving": "1/2^n", "whole": "1/n", "brackets": "1/2*n"},
    ),
    Function(
        "overhang",
        overhang,
        lambda: (1, 2, 3, 4, 10, 50),
        {
            "one_short": lambda blocks: overhang(blocks - 1),
            "rounded": lambda blocks: sum(1 / (2 * n) for n in range(1, blocks + 1)),
            "last_step": lambda blocks: HALF / blocks,
        },
        values={"two": lambda: blocks_to_pass(2), "three": lambda: blocks_to_pass(3)},
    ),
    Number(
        "posts",
        lambda: _FAR_PUSH,
        {"halves": lambda: Fraction(PLANK.weight, 2), "swapped": lambda: PLANK.weight - _FAR_PUSH},
        picture=lambda: PLANK,
        values={"other": lambda: PLANK.weight - _FAR_PUSH},
    ),
    Prediction(
        "stone",
        ("stands", "knife_edge", "falls"),
        lambda: check_stability(WEIGHTED).verdict.replace("-", "_"),
        values={"room": lambda: 1 - centre_of_mass(WEIGHTED, [1])[0]},
    ),
]
