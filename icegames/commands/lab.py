"""`icegames lab`: copy the lessons to a working folder and open JupyterLab there."""

import argparse
import json
import os
from importlib.metadata import entry_points
from pathlib import Path

from jupyter_core.paths import jupyter_runtime_dir

from icegames.commands.copies import EARLIER, Copies, copy_lessons, lessons_in
from icegames.commands.jupyter import serve, with_defaults
from icegames.locale import current_language, tr
from icegames.resources import LAB_EXTENSIONS
from icegames.storage.files import write_atomically

_QUIET_SETTINGS: dict[str, dict[str, object]] = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("icegames-lessons"), help=tr("cli.folder")
    )
    parser.add_argument("--copy-only", action="store_true", help=tr("cli.copy_only"))
    parser.epilog = tr("cli.other_flags")


def write_settings(config: Path, language: str | None = None) -> None:
    """Put our defaults in a folder of Jupyter's configuration. What users have set themselves still wins.

    With no language, each page takes that of the lesson that it opens on.
    """
    settings = dict(_QUIET_SETTINGS)
    if language:
        packs = sorted(entry_points(group="jupyterlab.languagepack").names)
        locale = next((name for name in packs if name.partition("_")[0] == language), "en")
        settings["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
    (config / "labconfig").mkdir(parents=True, exist_ok=True)
    write_atomically(config / "labconfig/default_setting_overrides.json", json.dumps(settings))


def _report(copies: Copies, folder: Path) -> None:
    def list_files(heading: str, paths: list[Path]) -> None:
        if paths:
            print(heading, *(path.relative_to(folder) for path in paths), sep="\n  ")

    new, updated, left = copies.new, copies.updated, copies.left
    print(tr("cli.copied", count=len(new), folder=folder) if new else tr("cli.lessons_in", folder=folder))
    list_files(tr("cli.updated", count=len(updated), folder=folder / EARLIER), updated)
    list_files(tr("cli.left", count=len(left)), left)


def run(arguments: argparse.Namespace) -> int:
    folder, language = arguments.folder.expanduser().resolve(), current_language()
    _report(copy_lessons(folder), folder)
    if arguments.copy_only:
        return 0
    config = Path(jupyter_runtime_dir()) / f"icegames-{language}"
    config.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # Jupyter keeps its tokens there.
    write_settings(config, language)
    configs = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(config)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(configs)
    first_lesson = next(name for name in lessons_in(language) if name.startswith("01-"))
    defaults = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder,
        "ServerApp.jpserver_extensions": "icegames.commands.old_browsers=True",
        "LabApp.default_url": f"/lab/tree/{language}/{first_lesson}",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    if LAB_EXTENSIONS.is_dir():
        defaults["LabApp.extra_labextensions_path"] = LAB_EXTENSIONS
    # In a container, root is the only user.
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return serve("jupyterlab", [*as_root, *with_defaults(arguments.jupyter_flags, defaults)])
