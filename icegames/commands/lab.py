"""`icegames lab`: copy the lessons to a working folder and open JupyterLab there."""

import argparse
import os
from pathlib import Path

from icegames.commands.jupyter import serve, with_defaults
from icegames.locale import FALLBACK, LANGUAGES, current_language, tr
from icegames.resources import LESSONS
from icegames.storage.files import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("icegames-lessons"), help=tr("cli.folder")
    )
    parser.add_argument("--copy-only", action="store_true", help=tr("cli.copy_only"))
    parser.epilog = tr("cli.other_flags")


def _lessons(language: str) -> dict[str, bytes]:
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


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return them. A file that is there is never touched."""
    copied = []
    for language in LANGUAGES:
        (folder / language).mkdir(parents=True, exist_ok=True)
        for name, content in _lessons(language).items():
            target = folder / language / name
            if not os.path.lexists(target):
                write_atomically(target, content)
                copied.append(target)
    return copied


def _trust(notebooks: list[Path]) -> None:
    """JupyterLab hides the saved pictures of a notebook that it has not signed. These are our own."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    for path in notebooks:
        notary.sign(nbformat.read(path, nbformat.NO_CONVERT))


def run(arguments: argparse.Namespace) -> int:
    folder, language = arguments.folder.expanduser().resolve(), current_language()
    copied = copy_lessons(folder)
    _trust(copied)
    print(tr("cli.copied", count=len(copied), folder=folder))
    if arguments.copy_only:
        return 0
    first_lesson = next(name for name in _lessons(language) if name.startswith("01-"))
    defaults = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder,
        "ServerApp.jpserver_extensions": "icegames.commands.old_browsers=True",
        "LabApp.default_url": f"/lab/tree/{language}/{first_lesson}",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    # In a container, root is the only user.
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return serve("jupyterlab", [*as_root, *with_defaults(arguments.jupyter_flags, defaults)])
