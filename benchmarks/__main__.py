"""`python -m benchmarks [NAME ...]` runs each benchmark in a process of its own, or only those named."""

import os
import pkgutil
import platform
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main() -> int:
    modules = pkgutil.iter_modules([str(FOLDER)])
    runnable = [
        m.name for m in modules if not m.ispkg and '== "__main__"' in (FOLDER / f"{m.name}.py").read_text()
    ]
    names = sys.argv[1:] or [name for name in runnable if name != "__main__"]
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failures = 0
    for name in names:
        print(f"\n## {name}", flush=True)
        failures += subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]) != 0
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
