"""Whose each file is. Files go together by their ids, or else by name, and whatever is doubtful is said."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from icegames.course.progress import Progress, name_words
from icegames.locale import Message

_MOST_NAMED = 12
_LONG_NAME = 8


class Copy(NamedTuple):
    file: str
    progress: Progress


Group = list[Copy]


def grouped(copies: Sequence[Copy]) -> list[Group]:
    """Each learner's files. One with no id joins the only learner of its name, if there is just one."""
    groups = _by_id([copy for copy in copies if copy.progress.ids])
    bearers: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        for key in _name_keys(group):
            bearers[key].append(group)
    by_name: dict[str, Group] = defaultdict(list)
    for copy in copies:
        if copy.progress.ids:
            continue
        if not copy.progress.name:
            groups.append([copy])
        elif len(known := bearers[copy.progress.name_key]) == 1:
            known[0].append(copy)
        else:
            by_name[copy.progress.name_key].append(copy)
    return [*groups, *by_name.values()]


def _name_keys(group: Group) -> set[str]:
    return {copy.progress.name_key for copy in group if copy.progress.name}


def _by_id(copies: Sequence[Copy]) -> list[Group]:
    """An id links no two names unless the panel made the change: the file may be a classmate's, edited."""
    first_name: dict[tuple[str, int], str] = {}
    disputed = set()
    for _, progress in copies:
        for one in progress.ids if progress.name else ():
            if first_name.setdefault((one, progress.renamed), progress.name_key) != progress.name_key:
                disputed.add(one)
    leaders = list(range(len(copies)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    holders: dict[tuple[str, str], int] = {}
    for index, (_, progress) in enumerate(copies):
        for one in progress.ids:
            holder = holders.setdefault((one, progress.name_key if one in disputed else ""), index)
            leaders[leader(index)] = leader(holder)
    groups: dict[int, Group] = defaultdict(list)
    for index, copy in enumerate(copies):
        groups[leader(index)].append(copy)
    return list(groups.values())


def doubts(rows: Sequence[tuple[str, Group]]) -> Iterator[Message]:
    """Rows that may hold two learners, then rows that may be one. Each row comes with its heading."""
    for name, group in rows:
        files = _listed(copy.file for copy in group)
        if _is_joined_on_a_guess(group):
            yield Message("report.by_name_only", name=name, files=files)
        if len(_name_keys(group)) > 1:
            yield Message("report.renamed", name=name, names=_listed(copy.progress.name for copy in group))
    same_id: dict[str, set[int]] = defaultdict(set)
    alike: dict[str, set[int]] = defaultdict(set)
    lone = {
        words[0] for _, group in rows for copy in group if len(words := name_words(copy.progress.name)) == 1
    }
    for index, (_, group) in enumerate(rows):
        for _, progress in group:
            for one in progress.ids:
                same_id[one].add(index)
            for key in _near_names(progress.name, lone):
                alike[key].add(index)
    told = set()
    for key, sets in (("report.same_id", same_id), ("report.maybe_one", alike)):
        for indices in sorted({tuple(sorted(indices)) for indices in sets.values() if len(indices) > 1}):
            if indices not in told:
                told.add(indices)
                yield Message(key, rows=_listed(f"{rows[i][0]} [{rows[i][1][0].file}]" for i in indices))


def _is_joined_on_a_guess(group: Group) -> bool:
    """Not if they bear one full name, spelt one way, and one file holds all that the others do."""
    if len(group) == 1 or all(copy.progress.ids for copy in group):
        return False
    all_work = [copy.progress for copy in group]
    fullest = max(all_work, key=lambda progress: sum(map(sum, progress.entries.values())))
    return (
        len({progress.name for progress in all_work}) > 1
        or " " not in fullest.name
        or any(
            fullest.entry(*key).merged(entry) != fullest.entry(*key)
            for progress in all_work
            for key, entry in progress.entries.items()
        )
    )


def _near_names(name: str, lone: set[str]) -> set[str]:
    """Two names share one of these if they differ by word order or a letter, or one is a lone word."""
    words = name_words(name)
    whole = "".join(words)
    near = {whole, "".join(sorted(words)), *lone.intersection(words)} - {""}
    if len(whole) >= _LONG_NAME:
        near.update(whole[:n] + whole[n + 1 :] for n, letter in enumerate(whole) if letter.isalpha())
    return near


def _listed(texts: Iterable[str]) -> str:
    different = list(dict.fromkeys(filter(None, texts)))
    return ", ".join(different[:_MOST_NAMED]) + ", …" * (len(different) > _MOST_NAMED)
