"""`icegames play`: the games, the puzzles and the first lessons as a web page, with no code in sight."""

import argparse
import os

from icegames.commands.jupyter import serve, with_defaults
from icegames.locale import tr
from icegames.resources import LESSONS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = tr("cli.other_flags")


def run(arguments: argparse.Namespace) -> int:
    page = LESSONS / "play" / "page.ipynb"
    flags = with_defaults(arguments.jupyter_flags, {"Voila.ip": "127.0.0.1", "template": "icegames"})
    # Any user can read a command line, so the user's own token moves to the environment.
    for flag in list(flags):
        name, _, token = flag.partition("=")
        if name in ("--token", "--Voila.token") and token:
            os.environ["JUPYTER_TOKEN"] = token
            flags.remove(flag)
    # Voilà asks for no token unless told to, and its kernel runs whatever a visitor sends.
    if not any(flag.startswith("--token") for flag in flags):
        flags.append("--token")
    return serve("icegames.commands.play_server", [str(page), *flags])
