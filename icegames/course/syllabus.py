"""The lessons, found by name: lesson 3's exercises are `EXERCISES` in lesson03.py."""

import pkgutil
import re
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from icegames.course.exercise import Exercise
from icegames.locale import tr


@cache
def lesson_numbers() -> tuple[int, ...]:
    names = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    return tuple(sorted(int(name[-2:]) for name in names if re.fullmatch(r"lesson\d\d", name)))


def lesson_title(number: int) -> str:
    return tr(f"lesson{number:02}.title")


@cache
def exercises(number: int) -> dict[str, Exercise]:
    module = import_module(f"icegames.course.lesson{number:02}")
    return {exercise.name: replace(exercise, lesson=number) for exercise in module.EXERCISES}
