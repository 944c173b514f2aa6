"""`icegames doctor`: find out why widgets do not show, and say how to mend it."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module, metadata
from multiprocessing import get_context
from typing import NamedTuple

from packaging.requirements import Requirement

from icegames import __version__
from icegames.commands.warm_up import Trial, try_kernels
from icegames.errors import excerpt
from icegames.locale import tr
from icegames.resources import BROWSER, LESSONS

_LIBRARIES = (
    "ipywidgets",
    "anywidget",
    "pythreejs",
    "jupyterlab",
    "voila",
    "numpy",
    "matplotlib",
    "sympy",
    "highspy",
    "filelock",
    "platformdirs",
)
_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "anywidget": "anywidget",
    "jupyter-threejs": "pythreejs",
}


class Finding(NamedTuple):
    level: str
    """The word "ok", "note" or "problem"."""
    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The doctor takes none."""


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _oldest_allowed(name: str) -> str:
    try:
        requirements = metadata.requires("icegames") or []
    except metadata.PackageNotFoundError:
        return "0"
    wanted = (one for one in map(Requirement, requirements) if not one.marker or one.marker.evaluate())
    bounds = (bound for one in wanted if one.name == name for bound in one.specifier)
    return next((bound.version for bound in bounds if bound.operator == ">="), "0")


def _library(name: str) -> Finding:
    try:
        import_module(name)
        version = metadata.version(name)
    except Exception as error:
        return Finding(
            "problem", tr("doctor.broken", name=name, cause=excerpt(error, 200), python=sys.executable)
        )
    if _release(version) < _release(oldest := _oldest_allowed(name)):
        return Finding(
            "problem", tr("doctor.old", name=name, version=version, oldest=oldest, python=sys.executable)
        )
    return Finding("ok", f"{name} {version}")


def _extensions() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    folders = jupyter_path("labextensions")
    installed = get_federated_extensions(folders)
    disabled = get_page_config(folders, f"{get_app_dir()}/settings").get("disabledExtensions", [])
    for name, package in _EXTENSIONS.items():
        if name not in installed:
            yield Finding(
                "problem", tr("doctor.no_extension", name=name, package=package, python=sys.executable)
            )
        elif any(entry.partition(":")[0] == name for entry in disabled):
            yield Finding("problem", tr("doctor.disabled", name=name))
        elif (
            name == "anywidget"
            and _release(installed[name]["version"])[:2] != _release(metadata.version(name))[:2]
        ):
            yield Finding("problem", tr("doctor.mismatch", name=name, folder=installed[name]["ext_path"]))
        else:
            yield Finding("ok", tr("doctor.extension", name=name, version=installed[name]["version"]))


def _kernel() -> Finding:
    from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel

    try:
        python = KernelSpecManager().get_kernel_spec("python3").argv[0]
    except NoSuchKernel:
        return Finding("problem", tr("doctor.no_kernel", python=sys.executable))
    if re.fullmatch(r"python[\d.]*", python):  # Jupyter runs such a kernel with its own Python.
        python = sys.executable
    try:
        check = subprocess.run(
            [python, "-P", "-c", "import icegames"], capture_output=True, timeout=60, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        check = None
    if check is None or check.returncode:
        return Finding("problem", tr("doctor.other_kernel", kernel=python, python=sys.executable))
    return Finding("ok", tr("doctor.kernel", kernel=python))


def _solvers() -> Iterator[Finding]:
    try:
        # In a process of its own: compiled code can crash one.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            trials = pool.submit(try_kernels).result()
    except Exception as error:
        cause = f"{type(error).__name__}: {excerpt(error, 200)}"
        yield Finding("problem", tr("doctor.solver_fails", cause=cause, python=sys.executable))
        return
    if not trials:
        yield Finding("note", tr("doctor.no_numba", cause=tr("doctor.jit_off")))
    for trial in trials:
        yield from _solver(trial)


def _solver(trial: Trial) -> Iterator[Finding]:
    for path in sorted(trial.damaged):
        yield Finding("note", tr("doctor.mended" if path == trial.kept else "doctor.damaged", path=path))
    if not trial.agrees:
        yield Finding("problem", tr("doctor.solver_wrong", name=trial.name, python=sys.executable))
    elif trial.kept is None:
        yield Finding("note", tr("doctor.not_kept", name=trial.name))
    else:
        yield Finding("ok", tr("doctor.solver", name=trial.name, folder=trial.kept.parent))


def examine() -> Iterator[Finding]:
    yield Finding("ok", f"icegames {__version__}, Python {sys.version.split()[0]}")
    for folder in (BROWSER / "core", LESSONS / "en"):
        if not folder.is_dir():
            yield Finding("problem", tr("doctor.no_files", folder=folder))
    libraries = {name: _library(name) for name in _LIBRARIES}
    yield from libraries.values()
    numba = _library("numba")
    if numba.level == "ok":
        yield numba
        yield from _solvers()
    else:
        # Where icegames does not ask for numba, pip has none to install.
        cause = numba.text if _oldest_allowed("numba") != "0" else ""
        yield Finding("note", tr("doctor.no_numba", cause=cause).strip())
    if libraries["jupyterlab"].level == libraries["anywidget"].level == "ok":
        yield from _extensions()
        yield _kernel()


def run(arguments: argparse.Namespace) -> int:
    problems = 0
    for level, text in examine():
        print(f"{tr(f'doctor.{level}'):9} {text}", flush=True)
        problems += level == "problem"
    print(tr("doctor.problems", count=problems) if problems else tr("doctor.healthy"))
    return int(problems > 0)
