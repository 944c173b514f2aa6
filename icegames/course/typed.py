"""From an answer as people type it to the tokens of its arithmetic.

Only listed words are passed over, so "3 million" and "2 or 3" are refused and never read as 3 or 2.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from icegames.errors import NotationError
from icegames.locale import spellings
from icegames.storage.files import fold

MAX_LENGTH = 200

_SIGNS = str.maketrans("×✕✖·⋅∙•∗÷∕⁄:−–—‐‑[]{}’‘ʼ`ˆ≈≃", "********////-----()()''''^==")
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_SMALL_FRACTION = f"(?:[¼-¾⅐-⅞]|[{_RAISED}]+/[{_LOWERED}]+)"
_GROUPED = r"[1-9][0-9]{0,2}(?P<gap>[ '.,_])[0-9]{3}(?:(?P=gap)[0-9]{3})*(?![0-9])(?:(?!(?P=gap))[.,][0-9]+)?"
_PLAIN = r"[0-9]+(?:[.,][0-9]+)?|(?<![\w).,])[.,][0-9]+"
_NUMBER = (
    rf"(?P<digits>{_GROUPED}|{_PLAIN})(?:e(?P<exponent>[-+]?[0-9]{{1,3}})(?![0-9])|(?P<dots>\.{{3}}|…))?"
)
_WORD = rf"(?:(?![{_RAISED}{_LOWERED}ⁿ¼-¾⅐-⅞])[^\W\d_])+"
_LABEL = re.compile(rf"{_WORD}\w*(?:[ ']{_WORD})* ?(?:\([\w ,;']*\))?")


class Token(NamedTuple):
    """`kind` is "number", "variable" or a sign. Any other kind is an error, which quotes `typed`."""

    kind: str
    typed: str
    name: str = ""
    value: Fraction = Fraction(0)
    places: int | None = None
    """How many decimals it has, if it is written in digits alone."""
    goes_on: bool = False
    """Whether dots follow them, as in 0.666…"""


def _plain(character: str) -> str:
    """Always one character, so that a place in the plain text is the same place in the typed one."""
    if unicodedata.decomposition(character).startswith("<wide>") or character.isalpha():
        character = folded if character != "ⁿ" and len(folded := fold(character)) == 1 else character
    return str(int(character)) if character.isdecimal() else character.translate(_SIGNS)


def _plain_text(text: str) -> str:
    return "".join(map(_plain, text))


def _any_of(words: Iterable[str]) -> str:
    plain = sorted({_plain_text(word) for word in words if word}, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, plain)) or '(?!)'})"


def _phrase(entry: str) -> str:
    return rf"{_any_of(spellings(f'typed.number_{entry}'))}(?![^\W\d_])"


def sides(text: str, variables: Sequence[str] = (), units: Sequence[str] = ()) -> list[str]:
    """What stands between the equals signs, less a name such as "N", opening words, units and a full stop."""
    if len(text) > MAX_LENGTH:
        raise NotationError("course.too_long", limit=MAX_LENGTH)
    visible = (c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    text = " ".join("".join(visible).replace("\N{VARIATION SELECTOR-16}", "").split())
    parts = [part.strip() for part in re.split("[=＝≈≃]", text) if part.strip()] or [""]
    if len(parts) > 1 and _LABEL.fullmatch(_plain_text(parts[0])):
        del parts[0]
    if len(parts) > 1 and not variables and len(parts[-1]) == 1 and parts[-1].isalpha():
        del parts[-1]
    unit = _any_of({*spellings("typed.number_units"), *units} - {*variables})
    closing = re.compile(rf"(?:(?<![^\W\d_]){unit}|\({unit}\)|[ ,;?]|(?<!\.)\.)$")
    return [_trimmed(part, closing) for part in parts]


def _trimmed(text: str, closing: re.Pattern[str]) -> str:
    if opening := re.match(rf"(?:{_phrase('openings')}(?: ?/)? ?|~ ?)+(?=.)", _plain_text(text)):
        text = text[opening.end() :]
    while (end := closing.search(_plain_text(text))) and end.start():
        text = text[: end.start()]
    return text


def tokens(text: str, variables: Sequence[str], thousands: str, *, ratios: bool = True) -> list[Token]:
    """`thousands` holds the marks that group digits in 3,750 and 3.750. `ratios` lets "2 out of 3" divide."""
    pattern = re.compile(
        rf"(?P<mixed>(?<![/^])(?<![/^] )(?P<whole>[0-9]+)(?: {_phrase('and')})?"
        rf"(?P<part> ?{_SMALL_FRACTION}| (?![0-9]{{3}})[1-9][0-9]* ?/ ?[0-9]++(?![.,][0-9]| ?[(^!]|\w)))"
        rf"|(?P<fraction>{_SMALL_FRACTION})|(?P<number>{_NUMBER})|(?P<raised>[{_RAISED}ⁿ⁺⁻]+)"
        rf"|(?P<percent>{_phrase('percent')})|(?P<ratio>{_phrase('out_of') if ratios else '(?!)'})"
        rf"|(?P<word>(?:{_any_of(variables)}|{_WORD})+)|\*\*|\S"
    )
    found: list[Token] = []
    for match in pattern.finditer(_plain_text(text)):
        typed, kind = text[match.start() : match.end()], match.lastgroup
        if kind == "number":
            found.append(_number(match, typed, thousands))
        elif kind in ("mixed", "fraction"):
            found.append(_fraction(match["whole"], match["part"] or match[0], typed))
        elif kind == "raised":
            inside = tokens(unicodedata.normalize("NFKC", typed), variables, thousands)
            power = [Token("^", ""), Token("(", ""), *inside, Token(")", "")]
            found += [token._replace(typed=typed) for token in power]
        elif kind == "word" or typed in variables:
            found += _letters(typed, variables)
        else:
            sign = {"percent": "%", "ratio": "/", "**": "^"}.get(kind or match[0], match[0])
            found.append(Token(sign, typed))
    return list(_with_dots_as_products(found))


def _number(match: re.Match[str], typed: str, thousands: str) -> Token:
    digits, gap = match["digits"], match["gap"]
    may_be_decimal = re.fullmatch("[0-9]+[.,][0-9]{3}", digits)
    if gap and (gap in thousands or not may_be_decimal):
        digits = digits.replace(gap, "")
    digits, exponent = digits.replace(",", "."), int(match["exponent"] or 0)
    value, places = Fraction(digits) * Fraction(10) ** exponent, len(digits.partition(".")[2]) - exponent
    return Token("number", typed, value=value, places=places, goes_on=bool(match["dots"]) and places > 0)


def _fraction(whole: str | None, part: str, typed: str) -> Token:
    above, below = map(int, re.findall("[0-9]+", unicodedata.normalize("NFKC", part)))
    if not below or (whole and above >= below):
        return Token("unknown", typed)
    return Token("number", typed, value=int(whole or 0) + Fraction(above, below))


def _letters(word: str, variables: Sequence[str]) -> list[Token]:
    """A run of variables, among which x multiplies."""
    names = {"x": ""} | {_plain_text(name): name for name in variables}
    found = []
    for match in re.finditer(f"{_any_of(names)}|.", _plain_text(word)):
        typed = word[match.start() : match.end()]
        name = typed if typed in variables else names.get(match[0])
        if name is None:
            return [Token("word", typed if variables and len(word) < 3 else word)]
        found.append(Token("variable" if name else "*", typed, name))
    return found


def _with_dots_as_products(found: list[Token]) -> Iterator[Token]:
    """As in (m-k).n, but never between two numbers: "3. 75" is no product."""
    kinds = ["", *(token.kind for token in found), ""]
    for before, token, after in zip(kinds, found, kinds[2:], strict=False):
        yield token._replace(kind="*") if token.kind == "." and not before == after == "number" else token
