from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icegames.course.arithmetic import read_formula, read_number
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
        ("x = -1/24", "-1/24"),
        ("N = 63", 63),
        ("63 (9x7)", 63),
        ("9 (2+3+4)", 9),
        ("2 (3+4)", 14),
        ("2/3 (67%)", "2/3"),
        ("63 = N", 63),
        ("P(win) ≈ 0,67", "0.67"),
        ("63.", 63),
        ("63 squares", 63),
        ("Il y a 63 cases différentes.", 63),
        ("Réponse : 63", 63),
        ("It’s 63 (moves)", 63),
        ("2+3+2+2 = 9", 9),
        ("2/3 ≈ 0.67", "2/3"),
        ("3 3/4", "15/4"),
        ("-3 et 3/4", "-15/4"),
        ("3¾", "15/4"),
        ("3³⁄₄ points", "15/4"),
        ("⅚", "5/6"),
        ("1’532", 1532),
        ("1.234.567,5", "1234567.5"),
        ("2 chances sur 3", "2/3"),
        ("75 pour cent", "3/4"),
        ("\u200e６３", 63),
        ("2⁻¹", "1/2"),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert read_number(text)[0].value == Fraction(value)


def test_a_french_comma_is_first_a_decimal_point():
    with speaking("fr"):
        assert [reading.value for reading in read_number("1,532")] == [Fraction("1.532"), 1532]
        assert [reading.value for reading in read_number("1 532")] == [1532]


@pytest.mark.parametrize(
    "text",
    [
        "12mn - 12(m + n)",
        "12*M*N-12*m-12*n",
        "12[(m-1)(n-1) - 1]",
        "12 x m x n - 12m - 12n",
        "12.(m-1).(n-1) - 12",
        "f(m, n) = 12.m.n - 12xm - n.12.",
        "N = (mn-m-n)12 openings",
    ],
)
def test_formulas_as_people_type_them(text):
    assert read_formula(text, ("m", "n"))[0]({"m": 6, "n": 5}) == 228


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("(1+2", "missing"),
        ("nine", "“nine” cannot stand"),
        ("3 million", "“million” cannot stand"),
        ("3 Millions de cases", "“Millions” cannot stand"),
        ("2 or 3", "“or” cannot stand"),
        ("x = 2 ou x = 3", "“ou” cannot stand"),
        ("5 thirds", "“thirds” cannot stand"),
        ("3 squared", "“squared” cannot stand"),
        ("63 (64)", "not equal"),
        ("3k", "“k” cannot stand"),
        ("six", "“six” cannot stand"),
        ("not 3", "“not” cannot stand"),
        ("2 squares 3 moves", "“squares” cannot stand"),
        ("2 and 3", "“and” cannot stand"),
        ("2, 3", "“,” cannot stand"),
        ("3. 75", "“.” cannot stand"),
        ("1.2.3", "“.” cannot stand"),
        ("1/2 3/4", "“3” cannot stand"),
        ("1 5/4", "“1 5/4” cannot stand"),
        ("x <= 3", "“x” cannot stand"),
        ("2 + × 3", "“×” cannot stand"),
        ("2 + 2 = 5", "“2 . 2” and “5” are not equal"),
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
        read_formula("2mk", ("m", "n"))


@settings(max_examples=400)
@given(st.text("0123456789+-*/^!%().,e x²½=’⁄₄…ⁿ", max_size=14) | st.text(max_size=20))
def test_any_text_gives_a_number_or_our_own_error(text):
    try:
        assert isinstance(read_number(text)[0].value, Fraction)
    except NotationError as error:
        for quoted in set(error.message.values) & {"text", "one", "other"}:
            if text.isascii() and text.isprintable():
                assert error.message.values[quoted] in " ".join(text.split())
