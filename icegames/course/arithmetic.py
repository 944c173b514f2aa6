"""Numbers and formulas as learners type them, read by a small grammar and worked out in exact fractions."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from icegames.course.typed import Token, sides, tokens
from icegames.errors import NotationError, excerpt
from icegames.locale import decimal_mark

MAX_NESTING = 20
MAX_BITS = 4000

Values = Mapping[str, int | Fraction]
Expression = Callable[[Values], Fraction]


class Reading(NamedTuple):
    value: Fraction
    step: Fraction | None = None
    """What its last digit is worth, if it is a lone decimal or percentage, and so may have been rounded."""
    goes_on: bool = False

    def stands_for(self, number: Fraction) -> bool:
        """Whether `number` gives these digits: rounded, or cut off if dots follow."""
        if self.step is None:
            return self.value == number
        if self.goes_on and int(number / self.step) * self.step == self.value:
            return True
        gap = abs(number - self.value) * 2
        return gap < self.step or (gap == self.step and abs(self.value) > abs(number))


def _thousands_marks() -> list[str]:
    """The ways to read 3,750 and 3.750, with the language's own first."""
    return ["", ",", ".", ",."] if decimal_mark() == "," else [",", "", ".", ",."]


def _each_way(read: Callable[[str], object]) -> list:
    """Every reading that makes sense. If none does, the likeliest one's error."""
    found, errors = [], []
    for marks in _thousands_marks():
        try:
            found.append(read(marks))
        except NotationError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return list(dict.fromkeys(found))


def read_formula(text: str, variables: Sequence[str], units: Sequence[str] = ()) -> list[Expression]:
    """Each reading, as a function of the variables' values. It may raise ZeroDivisionError."""
    formula, *others = sides(text, variables, units)
    if others:
        raise NotationError("course.one_formula")
    ways = _each_way(lambda marks: tuple(tokens(formula, variables, marks)))
    return [_Parser(way, variables).whole() for way in ways]


def read_number(text: str, units: Sequence[str] = (), *, ratios: bool = True) -> list[Reading]:
    """Each reading, with the likeliest first. A calculation may come with its result, if they agree."""
    parts = sides(text, (), units)
    if not (aside := re.fullmatch(r"([^()]*[0-9%]) \(([^()]+)\)", parts[-1])):
        return _agreed(parts, ratios)
    # "63 (9x7)" says one thing twice, and "63 (64)" two things. Only a sum in brackets may be a factor.
    products = _agreed(parts, ratios) if re.search("[-+−]", aside[2]) else []
    try:
        return _agreed([*parts[:-1], *aside.groups()], ratios) + products
    except NotationError:
        if not products:
            raise
        return products


def _agreed(parts: list[str], ratios: bool) -> list[Reading]:
    def read(marks: str) -> Reading:
        readings = [_reading(tokens(part, (), marks, ratios=ratios)) for part in parts]
        finest = min(readings, key=lambda reading: reading.step or 0)
        for part, reading in zip(parts, readings, strict=True):
            if not reading.stands_for(finest.value):
                other = parts[readings.index(finest)]
                raise NotationError("course.sides_differ", one=excerpt(other), other=excerpt(part))
        return finest

    return _each_way(read)


def _reading(found: Sequence[Token]) -> Reading:
    try:
        value = _Parser(found, ()).whole()({})
    except ZeroDivisionError:
        raise NotationError("course.by_zero") from None
    number, *rest = found[1:] if found[0].kind in ("+", "-") else found
    if number.places is None or [token.kind for token in rest] not in ([], ["%"]):
        return Reading(value)
    places = number.places + 2 * len(rest)
    return Reading(value, Fraction(1, 10**places), number.goes_on) if places > 0 else Reading(value)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Fraction) -> Fraction:
    if _bits(value) > MAX_BITS:
        raise NotationError("course.too_big")
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise NotationError("course.whole_only")
    if _bits(base) * abs(exponent) > 2 * MAX_BITS:
        raise NotationError("course.too_big")
    return base ** int(exponent)


def _factorial(value: Fraction) -> Fraction:
    if value.denominator != 1 or value < 0:
        raise NotationError("course.whole_only")
    return Fraction(math.factorial(min(int(value), MAX_BITS)))


def _constant(value: int | Fraction) -> Expression:
    return lambda _: Fraction(value)


def _applied(operation: Callable[..., Fraction], *operands: Expression) -> Expression:
    return lambda values: _bounded(operation(*(operand(values) for operand in operands)))


class _Parser:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, found: Sequence[Token], variables: Sequence[str]) -> None:
        self.tokens, self.variables, self.nesting = list(reversed(found)), variables, 0
        self.last = Token("", "")

    @property
    def next(self) -> str:
        return self.tokens[-1].kind if self.tokens else ""

    def take(self, *wanted: str) -> str:
        if self.next not in wanted:
            return ""
        self.last = self.tokens.pop()
        return self.last.kind

    def surprise(self) -> NotationError:
        if not self.next:
            return NotationError("course.unfinished")
        text = excerpt(self.tokens[-1].typed)
        if self.next == "word" and self.variables:
            return NotationError("course.letters", text=text, letters=", ".join(self.variables))
        return NotationError("course.unexpected" if self.variables else "course.not_a_number", text=text)

    def whole(self) -> Expression:
        expression = self.sum()
        if self.next:
            raise self.surprise()
        return expression

    def factor_follows(self) -> bool:
        if self.next == "number":
            return bool(self.variables) and self.last.kind == ")" and self.last.typed in ")]}"
        return self.next in ("(", "variable")

    def sum(self) -> Expression:
        total = self.product()
        while sign := self.take("+", "-"):
            total = _applied(operator.add if sign == "+" else operator.sub, total, self.product())
        return total

    def product(self) -> Expression:
        total, last = self.signed(), ""
        while (sign := self.take("*", "/")) or self.factor_follows():
            if last == "/" and not sign:
                raise NotationError("course.ambiguous")
            total = _applied(operator.truediv if sign == "/" else operator.mul, total, self.signed())
            last = sign
        return total

    def signed(self) -> Expression:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise NotationError("course.too_deep", limit=MAX_NESTING)
        if sign := self.take("+", "-"):
            value = _applied(operator.pos if sign == "+" else operator.neg, self.signed())
        else:
            value = self.atom()
            if self.take("!"):
                value = _applied(_factorial, value)
            if self.take("%"):
                value = _applied(operator.truediv, value, _constant(100))
            if self.take("^"):
                value = _applied(_power, value, self.signed())
        self.nesting -= 1
        return value

    def atom(self) -> Expression:
        if self.take("variable"):
            name = self.last.name
            return lambda values: Fraction(values[name])
        if self.take("number"):
            return _constant(_bounded(self.last.value))
        if self.take("("):
            inside = self.sum()
            if self.take(")"):
                return inside
        raise self.surprise()
