"""Each English lesson's time on one core, kernel start included, and its kernel's peak memory. For Linux."""

import ast
import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.report import report, timed
from icegames.resources import LESSONS

# The kernel's own peak: the one in getrusage starts from that of the process that launched it.
_USAGE = """
from time import process_time
process_time(), int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
_SOLVE_ALL = """
for _exercise in lesson.folder.exercises.values():
    _exercise.check(_exercise.model_answer()), _exercise.explanation()
"""


def measure(path: Path) -> None:
    """Runs every cell, then checks every exercise's solution, as a learner's session would."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells += [nbformat.v4.new_code_cell(code) for code in (_SOLVE_ALL, _USAGE)]
    _, seconds = timed(NotebookClient(notebook, timeout=600, store_widget_state=False).execute)
    processor, kilobytes = ast.literal_eval(notebook.cells[-1].outputs[-1].data["text/plain"])
    megabytes = kilobytes * 1024 / 1e6
    figure = f"{seconds:.1f} s, of which {processor:.1f} s of the kernel's CPU"
    report(f"{path.stem}, time", figure)
    report(f"{path.stem}, peak memory", f"{megabytes:.0f} MB")


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    wanted = [int(number) for number in sys.argv[1:]] or range(1, 100)
    for path in sorted((LESSONS / "en").glob("[0-9][0-9]-*.ipynb")):
        if int(path.name[:2]) in wanted:
            measure(path)


if __name__ == "__main__":
    main()
