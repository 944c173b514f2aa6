"""How soon lesson 1 comes alive; each English lesson's time on one core and peak memory. For Linux."""

import ast
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient

from benchmarks.report import report, timed
from icegames.resources import LESSONS
from tests.browser.jupyter import Notebook, chromium, icegames_lab

# The kernel's own peak: the one in getrusage starts from that of the process that launched it.
_USAGE = """
from time import process_time
process_time(), int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
_SOLVE_ALL = """
for _exercise in lesson.folder.exercises.values():
    _exercise.check(_exercise.model_answer()), _exercise.explanation()
"""
# Plays a move as soon as there is a board, and waits for Python's answer.
_FIRST_ANSWER = """async () => {
    const until = async (find) => {
        while (!find()) await new Promise((resolve) => setTimeout(resolve, 10));
        return find();
    };
    const kernel = await until(() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel);
    await kernel.info;
    const ready = performance.now();
    const square = (name) => document.querySelector(`.ig-synapse [data-square=${name}]`);
    await until(() => square("b1"));
    for (const name of ["b1", "b2"]) square(name).dispatchEvent(new MouseEvent("click", {bubbles: true}));
    await until(() => square("b1").querySelector(".ig-pyramid:not(.ig-ghost)"));
    const answered = performance.now();
    await until(() => !document.querySelector(".icegames-waking"));
    return [answered - ready, performance.now() - ready].map((milliseconds) => milliseconds / 1000);
}"""


def measure_opening(runs: int = 5) -> None:
    """From `icegames lab` in an empty folder, with a new kernel and an empty browser cache each time."""
    times = []
    with tempfile.TemporaryDirectory() as folder, icegames_lab(folder) as server, chromium() as browser:
        for _ in range(runs):
            tab = Notebook(browser, server, height=800).visit("en/01-play.ipynb")
            times.append(tab.page.evaluate(_FIRST_ANSWER))
            tab.context.close()
            server.stop_kernels()
    for work, seconds in zip(
        ("first answered click", "every cell run"), zip(*times, strict=True), strict=True
    ):
        report(
            f"01-play, kernel ready to {work}", f"median {median(seconds):.1f} s, worst {max(seconds):.1f} s"
        )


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
    wanted = [int(number) for number in sys.argv[1:]] or range(1, 100)
    if 1 in wanted:
        measure_opening()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for path in sorted((LESSONS / "en").glob("[0-9][0-9]-*.ipynb")):
        if int(path.name[:2]) in wanted:
            measure(path)


if __name__ == "__main__":
    main()
