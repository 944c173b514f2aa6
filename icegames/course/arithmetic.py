"""Numbers and formulas as learners type them, read by a small grammar and worked out in exact fractions."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from icegames.errors import NotationError, excerpt
from icegames.locale import decimal_mark

MAX_LENGTH = 200
MAX_NESTING = 20
MAX_BITS = 4000

Values = Mapping[str, int | Fraction]
Expression = Callable[[Values], Fraction]

_SIGNS = str.maketrans("×·⋅÷∕⁄:−–—[]", "***////---()")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ", "0123456789n")
_FRACTIONS = {"½": "(1/2)", "⅓": "(1/3)", "¼": "(1/4)", "⅔": "(2/3)", "¾": "(3/4)"}
_NUMBER = r"[0-9]*\.?[0-9]+(?:e[-+]?[0-9]{1,3}(?![0-9]))?"


def parse(text: str, variables: Sequence[str] = ()) -> Expression:
    """A function from the variables' values to the text's value. It may raise ZeroDivisionError."""
    if len(text) > MAX_LENGTH:
        raise NotationError("course.too_long", limit=MAX_LENGTH)
    parser = _Parser(_tokens(text, variables), variables)
    expression = parser.sum()
    if parser.next:
        raise parser.surprise()
    return expression


def read_number(text: str) -> Fraction:
    try:
        return parse(text)({})
    except ZeroDivisionError:
        raise NotationError("course.by_zero") from None


def _tokens(text: str, variables: Sequence[str]) -> list[str]:
    text = " ".join(text.lower().split()).translate(_SIGNS).replace("**", "^")
    if mixed := re.search(f"[0-9] ?[{''.join(_FRACTIONS)}]", text):
        raise NotationError("course.unexpected", text=mixed[0])
    text = text.translate(str.maketrans(_FRACTIONS))
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+", lambda power: f"^({power[0].translate(_SUPERSCRIPTS)})", text)
    gap = " " if decimal_mark() == "," else "[ ,]"
    thousands = rf"(?<![0-9.,])[1-9][0-9]{{0,2}}(?:{gap}[0-9]{{3}})+(?![0-9])"
    text = re.sub(thousands, lambda number: re.sub(gap, "", number[0]), text)
    text = re.sub("(?<=[0-9]),(?=[0-9])", ".", text)
    if "x" not in variables:
        text = text.replace("x", "*")
    names = "".join(f"{re.escape(name)}|" for name in sorted(variables, key=len, reverse=True))
    return re.findall(rf"{_NUMBER}|{names}[a-z]+|\S", text)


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

    def __init__(self, tokens: list[str], variables: Sequence[str]) -> None:
        self.tokens, self.variables, self.nesting = tokens[::-1], variables, 0

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next in wanted else ""

    def surprise(self) -> NotationError:
        if not self.next:
            return NotationError("course.unfinished")
        if self.next.isalpha() and self.variables:
            return NotationError("course.letters", text=excerpt(self.next), letters=", ".join(self.variables))
        return NotationError(
            "course.unexpected" if self.variables else "course.not_a_number", text=excerpt(self.next)
        )

    def sum(self) -> Expression:
        total = self.product()
        while sign := self.take("+", "-"):
            total = _applied(operator.add if sign == "+" else operator.sub, total, self.product())
        return total

    def product(self) -> Expression:
        total, last = self.signed(), ""
        while (sign := self.take("*", "/")) or self.next in ("(", *self.variables):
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
        if name := self.take(*self.variables):
            return lambda values: Fraction(values[name])
        if re.fullmatch(_NUMBER, self.next):
            return _constant(_bounded(Fraction(self.tokens.pop())))
        if self.take("("):
            inside = self.sum()
            if self.take(")"):
                return inside
        raise self.surprise()
