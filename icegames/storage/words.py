"""The words that our readers accept, from each language's typed.toml."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache

from icegames.locale import CATALOGUE
from icegames.storage.files import fold


@cache
def _word_lists() -> list[dict[str, str]]:
    """A folder may have its words before it has its texts, and so before it is a language."""
    paths = sorted(CATALOGUE.glob("*/typed.toml"))
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]


def _spellings(entry: str) -> list[str]:
    words = (word.strip() for entries in _word_lists() for word in entries.get(entry, "").split(","))
    return list(filter(None, words))


def words_for(entry: str) -> tuple[str, ...]:
    """An entry's words in every language, folded."""
    return tuple(dict.fromkeys(map(fold, _spellings(entry))))


def any_of(words: Iterable[str]) -> str:
    """A regular expression for these words, the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(dict.fromkeys(words), key=len, reverse=True)))})"


def any_word_for(entry: str) -> str:
    """A regular expression for an entry's words, with their accents or without."""
    return any_of([*words_for(entry), *_spellings(entry)])


def aliases(kind: str, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The other words for each name that we write. Those for the step "draw" are the entry `step_draw`."""
    return {name: words_for(f"{kind}_{name}".replace(" ", "_").replace("-", "_")) for name in names}


def meanings(others: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """From each folded word to its name. A name means itself, so that no language can spoil a saved file."""
    found = {fold(word): name for name, words in others.items() for word in (name, *words)}
    return found | {fold(name): name for name in others}
