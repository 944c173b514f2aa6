"""Starting a Jupyter server, for `lab` and `play`."""

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from icegames.commands.warm_up import start_in_background
from icegames.locale import LANGUAGE_VARIABLE, current_language

_JUPYTER_DATA = Path(__file__).parent / "jupyter_data"
_TAKE_A_VALUE = (
    "browser certfile config ip keyfile log-level notebook-dir port port-retries template theme token"
)


def attach_values(words: Iterable[str]) -> list[str]:
    """Turn `--port 8900` into `--port=8900`, so that 8900 is not taken for the folder."""
    joined: list[str] = []
    for word in words:
        flag = joined[-1] if joined else ""
        open_flag = (
            flag.startswith("--") and "=" not in flag and ("." in flag or flag[2:] in _TAKE_A_VALUE.split())
        )
        if open_flag and not word.startswith("-"):
            joined[-1] = f"{flag}={word}"
        else:
            joined.append(word)
    return joined


def with_defaults(flags: Sequence[str], defaults: Mapping[str, object]) -> list[str]:
    """Our settings and the user's flags. Jupyter refuses a setting given twice, so theirs replace ours."""

    def setting(flag: str) -> str:
        return flag.partition("=")[0].lstrip("-").rpartition(".")[2].replace("notebook-dir", "root_dir")

    given = set(map(setting, flags))
    return [*(f"--{name}={value}" for name, value in defaults.items() if setting(name) not in given), *flags]


def serve(module: str, flags: Sequence[str]) -> int:
    """Become the server, so that Ctrl+C and signals reach it directly."""
    command = [sys.executable, "-P", "-m", module, *flags]
    data_folders = os.pathsep.join(filter(None, [os.environ.get("JUPYTER_PATH"), str(_JUPYTER_DATA)]))
    environment = os.environ | {LANGUAGE_VARIABLE: current_language(), "JUPYTER_PATH": data_folders}
    start_in_background()
    sys.stdout.flush()
    if os.name != "nt":  # On Windows, exec would hand the console back while the server still runs.
        os.execve(sys.executable, command, environment)
    return subprocess.call(command, env=environment)
