"""How long an import takes in a new process, beside that of ipywidgets; and the very first hint."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from unittest.mock import patch

from benchmarks.report import report
from icegames._compiling import BACKGROUND, turn
from tests.browser.jupyter import Server, lab_flags

RUNS = 9
# The position is past the opening book, and too hard for the plain solver.
HINT = """
import time
from icegames.synapse import Position, players
position = Position.start().after("f3,3,W c3,2,S c1,3,E f1,1,N f2,3,W c2,3,N c5,3,E f5,1,S")
input()
start, cpu = time.perf_counter(), time.process_time()
verdict = players.advise(position).outcome.verdict
print(f"{time.perf_counter() - start:.1f} s, {time.process_time() - cpu:.1f} s of CPU, verdict {verdict}")
"""


def import_seconds(statement: str) -> float:
    code = f"import time; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    return statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(RUNS)
    )


def first_hint(command: str, after: float) -> str:
    """The wait for a hint asked for `after` seconds from the launch of `command`, with nothing compiled."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
        launched = time.monotonic()
        with Server([sys.executable, "-m", *command.split(), *lab_flags()], folder):
            pipe = subprocess.PIPE
            kernel = subprocess.Popen([sys.executable, "-c", HINT], stdin=pipe, stdout=pipe, text=True)
            time.sleep(max(0, launched + after - time.monotonic()))
            figure = kernel.communicate("\n")[0].strip()
        with turn(BACKGROUND, patience=600):  # The compiler must end before its folder goes.
            return figure


def main() -> None:
    seconds = import_seconds("import icegames")
    report("import icegames", f"{seconds:.3f} s")
    for statement in (
        "from icegames import actop, synapse",
        "from icegames import SynapseBoard",
        "import ipywidgets",
    ):
        report(statement, f"{import_seconds(statement):.3f} s")
    for command, after in (("icegames lab", 3), ("icegames lab", 20), ("jupyterlab", 20)):
        report(f"A hint {after} s after the very first `{command}`", first_hint(command, after))


if __name__ == "__main__":
    main()
