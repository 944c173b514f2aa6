"""Steps as people type them: `L4 0,0,0 0,1,0 1,0,0 2,0,0`, `Pierre (0 ; 1 ; 1)`, `tuile 4`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from icegames.actop.polycube import Cells
from icegames.actop.sets import PieceSet
from icegames.actop.steps import Draw, Drop, Pick, Step, Stone, TakeBack
from icegames.errors import NotationError, excerpt
from icegames.storage.files import fold
from icegames.storage.words import aliases, any_word_for, meanings

MAX_STEP_LENGTH = 2000
VERBS = meanings(aliases("step", ["draw", "pick", "drop", "stone", "remove", "back", "here"]))

_MARKS = r"[\s,;:./|()\[\]{}\"“”«»=+>→⇒➡\ufe0f_\-\u2010-\u2015]"
_NUMBER = re.compile(r"(?P<minus>(?<![\w)\]])[-−](?=[0-9]))?(?P<digits>[0-9]+)")
_ONLY_NUMBERS = re.compile(rf"(?:[0-9−]|{_MARKS})*+")
_LINKS = re.compile(rf"\b{any_word_for('links')}\b")


def read_numbers(text: str) -> list[int]:
    """The whole numbers of a text that holds nothing else but separators."""
    if not _ONLY_NUMBERS.fullmatch(text):
        stray = re.search(rf"(?!{_MARKS})[^0-9]\S*", text)
        raise NotationError("actop_files.stray_word", text=excerpt(stray[0] if stray else text))
    found = list(_NUMBER.finditer(text))
    if long := [match[0] for match in found if len(match["digits"]) > 6]:
        raise NotationError("actop_files.stray_word", text=excerpt(long[0]))
    return [int(match["digits"]) * (-1 if match["minus"] else 1) for match in found]


def read_cells(text: str) -> Cells:
    """Cells from numbers in threes, with any separators."""
    numbers = read_numbers(text)
    if not numbers or len(numbers) % 3 or _in_other_groups(text):
        raise NotationError("actop_files.bad_cells", text=excerpt(text.strip(" ,;:")))
    return tuple(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))


def _in_other_groups(text: str) -> bool:
    """Whether the separators cut the numbers into groups that are not threes, as in `0,0 1,0 2,0`."""
    gaps = ["".join(gap.split()) for gap in re.split("[-−]?[0-9]+", text)[1:-1]]
    return len(set(gaps)) > 1 and not set(gaps[2::3]).isdisjoint(gaps[0::3] + gaps[1::3])


@lru_cache(maxsize=16)
def _vocabulary(pieces: PieceSet) -> tuple[re.Pattern[str], dict[str, str]]:
    names = {fold(name): name for name in pieces.names}
    words = "|".join(map(re.escape, sorted([*names, *VERBS], key=len, reverse=True)))
    return re.compile(rf"(?<![^\W\d])({words})(?![\w'])"), names


def _phrases(text: str, pieces: PieceSet) -> Iterator[tuple[str, str]]:
    """Each verb or piece's name of a text, folded, with what follows it."""
    if len(text) > MAX_STEP_LENGTH:
        raise NotationError("actop_files.long_line", limit=MAX_STEP_LENGTH)
    before, *parts = _vocabulary(pieces)[0].split(fold(text).replace("’", "'"))
    if not re.fullmatch(rf"{_MARKS}*+", before):
        raise NotationError("actop_files.not_a_step", text=excerpt(text))
    return zip(parts[::2], (_LINKS.sub(" ", rest) for rest in parts[1::2]), strict=True)


def read_steps(text: str, pieces: PieceSet) -> list[Step]:
    """All the steps of one line."""
    names = _vocabulary(pieces)[1]
    steps: list[Step] = []
    words = _phrases(text, pieces)
    for word, rest in words:
        verb = None if word in names else VERBS.get(word)  # A set may be older than a language.
        if verb in ("pick", "drop"):
            name, cells = next(words, ("", ""))
            if name not in names or read_numbers(rest):
                raise NotationError("actop_files.not_a_step", text=excerpt(text))
            if verb == "pick":
                steps.append(Pick(names[name]))
            if verb == "drop" or read_numbers(cells):
                steps.append(Drop(names[name], read_cells(cells)))
        elif verb is None:
            steps.append(Drop(names[word], read_cells(rest)))
        elif verb == "draw" and len(sizes := read_numbers(rest)) == 1 and 0 < sizes[0] < 100:
            steps.append(Draw(sizes[0]))
        elif verb in ("stone", "remove") and len(places := read_cells(rest)) == 1:
            steps.append(Stone(places[0]) if verb == "stone" else TakeBack(places[0]))
        else:
            raise NotationError("actop_files.not_a_step", text=excerpt(f"{word}{rest}"))
    return steps


def read_step(step: object, pieces: PieceSet) -> Step:
    """One step from its text, or a step with its piece's name spelt as in the set."""
    if isinstance(step, Pick | Drop) and step.name not in pieces.names:
        return replace(step, name=_vocabulary(pieces)[1].get(fold(step.name), step.name))
    if isinstance(step, Step):
        return step
    steps = read_steps(step, pieces) if isinstance(step, str) else []
    if len(steps) != 1:
        raise NotationError("actop_files.not_a_step", text=excerpt(step))
    return steps[0]
