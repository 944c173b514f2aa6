"""Exercises answered by typing a number or a formula, or by choosing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from icegames.course.arithmetic import Expression, parse, read_number
from icegames.course.exercise import RIGHT, Exercise, Feedback
from icegames.course.words import in_words
from icegames.errors import IcegamesError, excerpt
from icegames.locale import Message, tr


@dataclass(eq=False)
class Number(Exercise):
    """`mistakes` maps a text's part to the typical wrong number that earns it. `tolerance` is absolute."""

    answer: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]] = field(default_factory=dict)
    tolerance: float | Fraction = 0
    form = "text"

    def _exact(self, source: Callable[[], Any]) -> Fraction:
        return Fraction(str(self.computed(source)))

    def check(self, given: Any) -> Feedback:
        number, answer = read_number(str(given)), self._exact(self.answer)
        if abs(number - answer) <= self.tolerance:
            return RIGHT
        for part, mistake in self.mistakes.items():
            if abs(number - self._exact(mistake)) <= self.tolerance:
                return Feedback(False, self.message(part))
        if answer.denominator != 1 and abs(number - answer) < abs(answer) / 100:
            return Feedback(False, Message("course.nearly"))
        return Feedback(False, Message("course.too_low" if number < answer else "course.too_high"))

    def model_answer(self) -> str:
        return str(self._exact(self.answer))

    def answer_words(self) -> str:
        return in_words(self.computed(self.answer))


@dataclass(eq=False)
class Formula(Exercise):
    """Any formula passes that agrees with `truth(*case)` on every case: give enough to pin it down.

    `solution` and the `mistakes` are formulas as a learner would type them.
    """

    variables: Sequence[str]
    truth: Callable[..., Any]
    cases: Sequence[tuple[int | Fraction, ...]]
    solution: str
    mistakes: Mapping[str, str] = field(default_factory=dict)
    form = "text"

    def _table(self, expression: Expression) -> list[Fraction | None]:
        def value(case: tuple[int | Fraction, ...]) -> Fraction | None:
            try:
                return expression(dict(zip(self.variables, case, strict=True)))
            except ZeroDivisionError:
                return None

        return [value(case) for case in self.cases]

    def _true_table(self) -> list[Fraction]:
        return [Fraction(str(self.truth(*case))) for case in self.cases]

    def check(self, given: Any) -> Feedback:
        table = self._table(parse(str(given), self.variables))
        for case, found, wanted in zip(self.cases, table, self.computed(self._true_table), strict=True):
            if found != wanted:
                return Feedback(
                    False, self._known_mistake(table) or self._counterexample(case, found, wanted)
                )
        return RIGHT

    def _known_mistake(self, table: list[Fraction | None]) -> Message | None:
        for part, mistake in self.mistakes.items():
            if table == self._table(parse(mistake, self.variables)):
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

    def label(self, option: object) -> str:
        return self.text(str(option)) if self.has(str(option)) else in_words(option)

    def check(self, given: Any) -> Feedback:
        if str(given) not in map(str, self.options):
            raise IcegamesError("course.choose")
        if str(given) == self.model_answer():
            return RIGHT
        part = f"{given}_feedback"
        return Feedback(False, self.message(part) if self.has(part) else Message("course.not_that"))

    def model_answer(self) -> str:
        return str(self.computed(self.answer))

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
