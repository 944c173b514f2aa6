"""The message catalogue, in English and French.

The key "synapse.taken" is the entry `taken` of messages/synapse.toml. An entry has an `en` and a `fr` text,
or for each a [singular, plural] pair that the value `count` chooses from.
"""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr")
CATALOGUE = Path(__file__).parent / "messages"
LANGUAGE_VARIABLE = "ICEGAMES_LANGUAGE"

_default = "fr" if os.environ.get(LANGUAGE_VARIABLE) == "fr" else "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


def checked_language(language: object) -> str:
    """Our code for a language written as "fr", "FR" or "fr_CA"."""
    code = re.split("[-_]", str(language).strip().lower())[0]
    if code not in LANGUAGES:
        from icegames.errors import SettingError

        raise SettingError("common.unknown_language", language=repr(language))
    return code


def set_language(language: str) -> None:
    """Choose "en" or "fr" for errors, plots and the widgets made from now on."""
    global _default
    _default = checked_language(language)


def current_language() -> str:
    return _override.get() or _default


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Use another language in this block and this thread only. None keeps the current one."""
    token = _override.set(current_language() if language is None else checked_language(language))
    try:
        yield
    finally:
        _override.reset(token)


@cache
def _entries(area: str) -> dict[str, Any]:
    return tomllib.loads((CATALOGUE / f"{area}.toml").read_text(encoding="utf-8"))


def _template(key: str, count: Any = None) -> str:
    area, _, name = key.partition(".")
    language = current_language()
    text = _entries(area)[name][language]
    if isinstance(text, list):
        singular = abs(count) < 2 if language == "fr" else count == 1
        text = text[0 if singular else 1]
    if language == "fr":
        # French punctuation must not wrap onto a line of its own.
        text = re.sub(r" (?=[:;?!»%])|(?<=«) ", "\N{NO-BREAK SPACE}", text)
    return text


def tr(key: str, /, **values: object) -> str:
    """The message in the current language, with its {fields} filled in."""
    return _template(key, values.get("count")).format(**values)


def labels(*areas: str) -> dict[str, str]:
    """Every message of these areas that has no plural, unfilled, for the browser."""
    keys = [f"{area}.{name}" for area in areas for name, entry in _entries(area).items() if _is_plain(entry)]
    return {key: _template(key) for key in keys}


def _is_plain(entry: dict[str, Any]) -> bool:
    return isinstance(entry[current_language()], str)


def format_number(value: float, decimals: int = 0) -> str:
    """1,234.5 in English and 1 234,5 in French."""
    text = f"{value:,}" if isinstance(value, int) and not decimals else f"{value:,.{decimals}f}"
    if current_language() == "fr":
        return text.replace(",", "\N{NARROW NO-BREAK SPACE}").replace(".", ",")
    return text


class Message:
    """A message that is translated only when it is shown. Its values may be messages too."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return tr(self.key, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))
