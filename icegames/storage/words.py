"""The words that our readers accept, from each language's typed.toml."""

import re
from collections.abc import Iterable, Mapping

from icegames.locale import spellings
from icegames.storage.files import fold


def words_for(entry: str) -> tuple[str, ...]:
    """An entry's words in every language, folded."""
    return tuple(dict.fromkeys(map(fold, spellings(f"typed.{entry}"))))


def any_word_for(entry: str) -> str:
    """A regular expression for an entry's words, with their accents or without."""
    words = dict.fromkeys([*words_for(entry), *spellings(f"typed.{entry}")])
    return f"(?:{'|'.join(map(re.escape, words))})"


def aliases(kind: str, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The other words for each name that we write. Those for the step "draw" are the entry `step_draw`."""
    return {name: words_for(f"{kind}_{name}".replace(" ", "_").replace("-", "_")) for name in names}


def meanings(others: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """From each folded word to its name. A name means itself, so that no language can spoil a saved file."""
    found = {fold(word): name for name, words in others.items() for word in (name, *words)}
    return found | {fold(name): name for name in others}
