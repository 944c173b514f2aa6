"""The learner's copies of the lessons: making them, bringing them up to date, and trusting them."""

import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from icegames.commands.editions import edition, parse, rich_outputs, runs_only_ours, shipped_editions
from icegames.locale import FALLBACK, LANGUAGES
from icegames.resources import LESSONS
from icegames.storage.files import write_atomically

EARLIER = "earlier"
"""The subfolder that keeps each copy that was replaced, with its outputs."""


@dataclass
class Copies:
    new: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    left: list[Path] = field(default_factory=list)
    """Those that differ from ours, and are not ours to replace."""


def lessons_in(language: str) -> dict[str, bytes]:
    """The lessons by file name, in order. English stands in for those that this language lacks."""
    english, own = (
        {path.name[:2]: path for path in (LESSONS / code).glob("*.ipynb")} for code in (FALLBACK, language)
    )
    found = {}
    for number, path in sorted((english | own).items()):
        content = path.read_bytes()
        if number not in own:
            for other in english.keys() & own.keys():
                old, new = f"]({english[other].name}", f"]({own[other].name}"
                content = content.replace(old.encode(), new.encode())
        found[path.name] = content
    return found


def copy_lessons(folder: Path) -> Copies:
    """Copy the lessons that `folder` lacks, and replace those that are out of date and unedited."""
    copies, notary, shipped = Copies(), NotebookNotary(), shipped_editions()
    for language in LANGUAGES:
        (folder / language).mkdir(parents=True, exist_ok=True)
        for name, content in lessons_in(language).items():
            target, ours = folder / language / name, parse(content)
            assert ours is not None
            copy = _read(target)
            if not os.path.lexists(target):
                write_atomically(target, content)
                copies.new.append(target)
                copy = ours
            elif copy is None or not _is_current(copy, ours, notary):
                if copy is not None and edition(name, copy) in shipped and _is_replaceable(target):
                    _keep(target, folder / EARLIER / language)
                    write_atomically(target, content)
                    copies.updated.append(target)
                    copy = ours
                else:
                    copies.left.append(target)
            # Only a signed notebook runs by itself.
            if copy is not None and runs_only_ours(copy, ours):
                notary.sign(copy)
    return copies


def _read(path: Path) -> NotebookNode | None:
    return parse(path.read_bytes()) if path.is_file() and os.access(path, os.R_OK) else None


def _is_current(copy: NotebookNode, ours: NotebookNode, notary: NotebookNotary) -> bool:
    """Whether it is today's lesson, and will open live. That needs a signature, and a picture under it."""
    return (
        edition("", copy) == edition("", ours)
        and copy.metadata.get("icegames") == ours.metadata.get("icegames")
        and bool(rich_outputs(copy)) == bool(rich_outputs(ours))
        and (runs_only_ours(copy, ours) or notary.check_signature(copy))
    )


def _is_replaceable(path: Path) -> bool:
    return not path.is_symlink() and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _keep(path: Path, folder: Path) -> None:
    """The name comes from the content, so that nothing kept before is written over."""
    content = path.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / f"{path.stem}-{hashlib.sha256(content).hexdigest()[:8]}.ipynb", content)
