"""How long an import takes in a new process, beside that of ipywidgets."""

import statistics
import subprocess
import sys

from benchmarks.report import report

RUNS = 9


def import_seconds(statement: str) -> float:
    code = f"import time; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    return statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(RUNS)
    )


def main() -> None:
    seconds = import_seconds("import icegames")
    report("import icegames", f"{seconds:.3f} s")
    for statement in (
        "from icegames import actop, synapse",
        "from icegames import SynapseBoard",
        "import ipywidgets",
    ):
        report(statement, f"{import_seconds(statement):.3f} s")


if __name__ == "__main__":
    main()
