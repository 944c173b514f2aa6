"""What all exercises share. Their words are in the lesson's catalogue, under `<name>_<part>`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import count, takewhile
from string import Formatter
from typing import Any, ClassVar, NamedTuple

from icegames.locale import Message, current_language, format_number, labels, tr


class Feedback(NamedTuple):
    """`right` is None when there was nothing to judge yet. `picture` replaces the question's own."""

    right: bool | None
    text: object
    picture: Any = None


RIGHT = Feedback(True, Message("course.right"))


@cache
def _templates(area: str, _language: str) -> dict[str, str]:
    return labels(area)


def in_words(value: object) -> str:
    """A value as a sentence shows it: numbers in the reader's language, lists with commas."""
    if isinstance(value, Fraction) and value.denominator == 1:
        value = value.numerator
    if type(value) is int:
        return format_number(value)
    if isinstance(value, float):
        return format_number(value, len(f"{value:.6f}".rstrip("0").partition(".")[2]))
    return ", ".join(map(in_words, value)) if isinstance(value, list) else str(value)


@dataclass(eq=False)
class Exercise:
    """Whatever costs time is a function of no arguments, called once and only when it is needed.

    `picture` gives a position, or anything with `_repr_svg_`. `values` fills the {fields} of the texts.
    """

    name: str
    picture: Callable[[], Any] | None = field(default=None, kw_only=True)
    values: Mapping[str, Callable[[], object]] = field(default_factory=dict, kw_only=True)
    lesson: int = field(default=0, kw_only=True)
    _computed: dict[Callable[[], Any], Any] = field(default_factory=dict, init=False, repr=False)

    form: ClassVar[str]
    """How the learner answers: "text", "choice", "move", "targets", "code" or "task"."""

    def check(self, given: Any) -> Feedback:
        """Judge an answer. One that cannot be read raises an IcegamesError, and does not count as a try."""
        raise NotImplementedError

    def model_answer(self) -> Any:
        """An answer that `check` accepts."""
        raise NotImplementedError

    def answer_words(self) -> str:
        """The field {answer} of the texts."""
        return in_words(self.model_answer())

    def solution_text(self) -> str:
        return (
            self.text("solution")
            if self.has("solution")
            else tr("course.answer_is", answer=self.answer_words())
        )

    def computed(self, source: Callable[[], Any]) -> Any:
        if source not in self._computed:
            self._computed[source] = source()
        return self._computed[source]

    def _template(self, part: str) -> str | None:
        area = f"lesson{self.lesson:02}"
        return _templates(area, current_language()).get(f"{area}.{self.name}_{part}")

    def has(self, part: str) -> bool:
        return self._template(part) is not None

    def message(self, part: str) -> Message:
        fields = {name for _, name, _, _ in Formatter().parse(self._template(part) or "") if name}
        return Message(f"lesson{self.lesson:02}.{self.name}_{part}", **{f: self._field(f) for f in fields})

    def text(self, part: str) -> str:
        return str(self.message(part))

    def _field(self, name: str) -> str:
        return self.answer_words() if name == "answer" else in_words(self.computed(self.values[name]))

    @property
    def hint_count(self) -> int:
        return len(list(takewhile(lambda number: self.has(f"hint_{number}"), count(1))))
