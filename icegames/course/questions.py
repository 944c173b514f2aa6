"""Exercises answered by typing a number or a formula, or by choosing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from numbers import Rational, Real
from typing import Any

from icegames.course.arithmetic import Expression, Reading, read_formula, read_number
from icegames.course.exercise import RIGHT, Exercise, Feedback, check_functions, check_mapping
from icegames.course.words import in_words
from icegames.errors import IcegamesError, NotationError, excerpt, flag, not_a_choice, not_wanted, real_number
from icegames.locale import Message, tr


def _as_text(given: object) -> str:
    try:
        return str(given)
    except ValueError:  # Python refuses to write out thousands of digits.
        raise NotationError("course.too_big") from None


def _fraction(name: str, value: object) -> Fraction:
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise not_wanted(name, value, "course.a_number") from None


def _float_error(exact: Fraction, *sources: object) -> Fraction:
    """How far from `exact` the rounding of floats may lead, if any of `sources` is one."""
    floats = [source for source in sources if isinstance(source, Real) and not isinstance(source, Rational)]
    if not floats:
        return Fraction(0)
    digits = 6 if any(getattr(source, "itemsize", 8) < 8 for source in floats) else 12
    return min((abs(exact) or Fraction(1)) / 10**digits, Fraction(1, 1000))


def _is_list(value: object) -> bool:
    return hasattr(value, "__len__") and hasattr(value, "__iter__") and len(value) > 0


class _Typed(Exercise):
    form = "text"

    def _units(self) -> list[str]:
        return [unit.strip() for unit in self.text("units").split(",")] if self.has("units") else []


@dataclass(eq=False)
class Number(_Typed):
    """`mistakes` maps a text's part to the typical wrong number that earns it. `tolerance` is absolute.

    With `rounded`, a decimal or a percentage also passes if it is rightly rounded, has two significant digits
    or more, and could not be one of the mistakes rounded.

    >>> odds = course.Number("odds", lambda: 2 / 3, rounded=True)
    >>> [odds.check(typed).right for typed in ("p = 2/3", "66,7 %", "0.66", "0.7")]
    [True, True, False, False]
    """

    answer: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]] = field(default_factory=dict)
    tolerance: float | Fraction = 0
    rounded: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_functions(answer=self.answer)
        check_mapping("mistakes", self.mistakes)
        real_number("tolerance", self.tolerance, 0, inf)
        flag("rounded", self.rounded)

    def _exact(self, source: Callable[[], Any]) -> Fraction:
        return _fraction("answer()" if source is self.answer else "mistakes[…]()", self.computed(source))

    def check(self, given: Any) -> Feedback:
        text, answer = _as_text(given), self._exact(self.answer)
        # "9 out of 30" gives a count of 9, and "2 out of 3" a probability.
        readings = read_number(text, self._units(), ratios=answer.denominator != 1)
        if any(self._is_right(reading, given) for reading in readings):
            return RIGHT
        if text.replace(" ", "") == f"{answer}!":
            raise NotationError("course.factorial")
        return Feedback(False, self._fault(readings, given))

    def _equals(self, reading: Reading, source: Callable[[], Any], given: object) -> bool:
        number = self._exact(source)
        margin = max(self.tolerance, _float_error(number, given, self.computed(source)))
        return abs(reading.value - number) <= margin

    def _is_right(self, reading: Reading, given: object) -> bool:
        if self._equals(reading, self.answer, given):
            return True
        if not (self.rounded and reading.step and abs(reading.value) >= 10 * reading.step):
            return False
        could_be_wrong = any(reading.stands_for(self._exact(mistake)) for mistake in self.mistakes.values())
        return reading.stands_for(self._exact(self.answer)) and not could_be_wrong

    def _fault(self, readings: list[Reading], given: object) -> Message:
        answer = self._exact(self.answer)
        for part, mistake in self.mistakes.items():
            if any(self._equals(reading, mistake, given) for reading in readings):
                return self.message(part)
        if any(reading.stands_for(answer) for reading in readings):
            return Message("course.more_digits" if self.rounded else "course.nearly")
        for part, mistake in self.mistakes.items():
            if any(reading.stands_for(self._exact(mistake)) for reading in readings):
                return self.message(part)
        number = readings[0].value
        if answer.denominator != 1 and abs(number - answer) <= abs(answer) / 100:
            return Message("course.badly_rounded" if self.rounded and readings[0].step else "course.nearly")
        return Message("course.too_low" if number < answer else "course.too_high")

    def model_answer(self) -> str:
        return str(self._exact(self.answer))

    def answer_words(self) -> str:
        return in_words(self.computed(self.answer))


@dataclass(eq=False)
class Formula(_Typed):
    """Any formula passes that agrees with `truth(*case)` on every case: give enough to pin it down.

    `solution` and the `mistakes` are formulas as a learner would type them.
    """

    variables: Sequence[str]
    truth: Callable[..., Any]
    cases: Sequence[tuple[int | Fraction, ...]]
    solution: str
    mistakes: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_functions(truth=self.truth)
        check_mapping("mistakes", self.mistakes, texts=True)
        names, cases = self.variables, self.cases
        if not _is_list(names) or not all(isinstance(name, str) and name.isidentifier() for name in names):
            raise not_wanted("variables", names, "course.some_letters")
        if not _is_list(cases) or not all(_is_list(case) and len(case) == len(names) for case in cases):
            raise not_wanted("cases", cases, "course.some_cases")
        for case in cases:
            for value in case:
                real_number("cases", value, -inf, inf)
        if not isinstance(self.solution, str):
            raise not_wanted("solution", self.solution, "course.a_text")
        read_formula(self.solution, names)

    def _table(self, expression: Expression) -> list[Fraction | None]:
        def value(case: tuple[int | Fraction, ...]) -> Fraction | None:
            try:
                return expression(dict(zip(self.variables, case, strict=True)))
            except ZeroDivisionError:
                return None

        return [value(case) for case in self.cases]

    def _truths(self) -> list[Any]:
        return [self.truth(*case) for case in self.cases]

    def _difference(self, table: list[Fraction | None]) -> Message | None:
        for case, found, truth in zip(self.cases, table, self.computed(self._truths), strict=True):
            wanted = _fraction("truth()", truth)
            if found is None or abs(found - wanted) > _float_error(wanted, truth):
                return self._counterexample(case, found, wanted)
        return None

    def check(self, given: Any) -> Feedback:
        tables = [self._table(way) for way in read_formula(_as_text(given), self.variables, self._units())]
        differences = [self._difference(table) for table in tables]
        if None in differences:
            return RIGHT
        return Feedback(False, self._known_mistake(tables[0]) or differences[0])

    def _known_mistake(self, table: list[Fraction | None]) -> Message | None:
        for part, mistake in self.mistakes.items():
            if table == self._table(read_formula(mistake, self.variables)[0]):
                return self.message(part)
        return None

    def _counterexample(self, case: tuple, found: Fraction | None, wanted: Fraction) -> Message:
        where = ", ".join(f"{name} = {value}" for name, value in zip(self.variables, case, strict=True))
        if found is None:
            return Message("course.undefined_at", case=where)
        return Message(
            "course.differs_at", case=where, found=excerpt(in_words(found)), wanted=in_words(wanted)
        )

    def model_answer(self) -> str:
        return self.solution

    def answer_words(self) -> str:
        return f"`{self.solution}`"


@dataclass(eq=False)
class Choice(Exercise):
    """An option's label is the part of that name, or else itself. Its feedback is `<option>_feedback`."""

    options: Sequence[object]
    answer: Callable[[], object]
    form = "choice"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_functions(answer=self.answer)
        if not _is_list(self.options):
            raise not_wanted("options", self.options, "course.some_options")

    def label(self, option: object) -> str:
        return self.text(str(option)) if self.has(str(option)) else in_words(option)

    def check(self, given: Any) -> Feedback:
        if _as_text(given) not in map(str, self.options):
            raise IcegamesError("course.choose")
        if str(given) == self.model_answer():
            return RIGHT
        part = f"{given}_feedback"
        return Feedback(False, self.message(part) if self.has(part) else Message("course.not_that"))

    def model_answer(self) -> str:
        if (answer := str(self.computed(self.answer))) not in map(str, self.options):
            raise not_a_choice("answer()", answer, self.options)
        return answer

    def answer_words(self) -> str:
        return self.label(self.computed(self.answer))

    def solution_text(self) -> str:
        return tr("course.choice_is", answer=self.answer_words())


class Prediction(Choice):
    """A guess, made once and never marked. Whatever it is, the explanation unfolds."""

    def check(self, given: Any) -> Feedback:
        if super().check(given).right:
            return Feedback(True, Message("course.well_guessed"))
        return Feedback(False, Message("course.surprise", answer=self.answer_words()))
