from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icegames.course.arithmetic import parse, read_number
from icegames.errors import NotationError
from icegames.locale import speaking


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 1532 ", 1532),
        ("1,532", 1532),
        ("1\N{NARROW NO-BREAK SPACE}532", 1532),
        ("1,234,567.5", "1234567.5"),
        ("0,125", "1/8"),
        ("1,5", "3/2"),
        (".5", "1/2"),
        ("¾", "3/4"),
        ("75 %", "3/4"),
        ("9 x 4", 36),
        ("9×4 − 1", 35),
        ("2**3^2", 512),
        ("-2²", -4),
        ("2^-1", "1/2"),
        ("8/4/2", 1),
        ("7-2-1", 4),
        ("4!", 24),
        ("7e15", 7 * 10**15),
        ("2(3+4)", 14),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert read_number(text) == Fraction(value)


def test_a_french_comma_is_always_a_decimal_point():
    with speaking("fr"):
        assert read_number("1,532") == Fraction("1.532")
        assert read_number("1 532") == 1532


@pytest.mark.parametrize(
    "text", ["12mn - 12(m + n)", "12*M*N-12*m-12*n", "12[(m-1)(n-1) - 1]", "12 x m x n - 12m - 12n"]
)
def test_formulas_as_people_type_them(text):
    assert parse(text, ("m", "n"))({"m": 6, "n": 5}) == 228


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("(1+2", "missing"),
        ("nine", "“nine” cannot stand"),
        ("1 1/2", "“1” cannot stand"),
        ("1½", "“1½” cannot stand"),
        ("1/0", "by zero"),
        ("0^-1", "by zero"),
        ("1/2(3)", "two ways"),
        ("9^9^9", "too large"),
        ("(99!)!", "too large"),
        ("2^0.5", "whole numbers"),
        ("(" * 50 + "1" + ")" * 50, "levels"),
        ("1+" * 200, "200 characters"),
        ("__import__('os')", "cannot stand"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_number(text)


def test_an_unknown_letter_names_the_known_ones():
    with pytest.raises(NotationError, match=r"“k” is unknown.*m, n"):
        parse("2mk", ("m", "n"))


@settings(max_examples=400)
@given(st.text("0123456789+-*/^!%().,e x²½", max_size=14) | st.text(max_size=20))
def test_any_text_gives_a_number_or_our_own_error(text):
    try:
        assert isinstance(read_number(text), Fraction)
    except NotationError as error:
        assert str(error)
