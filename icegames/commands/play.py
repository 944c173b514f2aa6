"""`icegames play`: both games and the puzzles as a web page, with no code in sight."""

import argparse

from icegames.commands.jupyter import serve, with_defaults
from icegames.locale import current_language, tr
from icegames.resources import LESSONS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = tr("cli.other_flags")


def run(arguments: argparse.Namespace) -> int:
    page = LESSONS / "play" / f"{current_language()}.ipynb"
    flags = with_defaults(arguments.jupyter_flags, {"Voila.ip": "127.0.0.1", "template": "icegames"})
    # Voilà asks for no token unless told to, and its kernel runs whatever a visitor sends.
    token = [] if any(flag.startswith("--token") for flag in flags) else ["--token"]
    return serve("voila", [str(page), *flags, *token])
