"""Check that installing icegames needs no compiler on any common machine. `make wheels` runs it."""

import subprocess
import sys
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-manylinux_2_28")
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def resolve(platform: str, python: str, *flags: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    target = ["--python-platform", platform, "--python-version", python]
    done = subprocess.run(
        [*command, *target, *flags, PROJECT], stdout=subprocess.PIPE, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"{platform}, Python {python}: no set of versions fits")
    return set(done.stdout.split())


def main() -> int:
    failures = 0
    for platform, python in product(PLATFORMS, PYTHONS):
        # That older wheels exist is not enough: pip takes the newest version, even one that it must compile.
        to_compile = resolve(platform, python) - resolve(platform, python, "--only-binary", ":all:")
        verdict = f"no wheel for {', '.join(sorted(to_compile))}" if to_compile else "wheels"
        print(f"{platform}, Python {python}: {verdict}", flush=True)
        failures += bool(to_compile)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
