"""The options that `icegames solve` and `icegames tables` share."""

import argparse
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from icegames.errors import RecordError, SettingError, whole_number
from icegames.locale import tr
from icegames.synapse.solver.checkpoint import Checkpoint
from icegames.synapse.solver.parallel import LONG_MEGABYTES, LongSolve


def add_solver_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--checkpoint", type=Path, metavar="FILE", help=tr("solver.checkpoint_help"))
    parser.add_argument(
        "--memory", type=int, default=LONG_MEGABYTES, metavar="MB", help=tr("solver.memory_help")
    )
    parser.add_argument("--threads", type=int, metavar="N", help=tr("solver.threads_help"))
    parser.add_argument("--quiet", action="store_true", help=tr("solver.quiet_help"))


def note(arguments: argparse.Namespace, text: str) -> None:
    if not arguments.quiet:
        print(text, file=sys.stderr)


def _own_checkpoint(arguments: argparse.Namespace, job: str) -> Checkpoint:
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "icegames"
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"solve-{hashlib.sha256(job.encode()).hexdigest()[:16]}.txt"
        with suppress(RecordError):
            return Checkpoint(path)
        path.unlink()  # Our own file is unreadable, and only saves time: start again.
        return Checkpoint(path)
    except (OSError, RuntimeError):
        note(arguments, tr("solver.no_checkpoint"))
        return Checkpoint()


@contextmanager
def long_solve(arguments: argparse.Namespace, job: str) -> Iterator[LongSolve]:
    """A solve that resumes when the same `job` is run again. Only a named checkpoint outlives it."""
    megabytes = whole_number("--memory", arguments.memory, 1, 1 << 20)
    threads = None if arguments.threads is None else whole_number("--threads", arguments.threads, 1, 1024)
    checkpoint = Checkpoint(arguments.checkpoint) if arguments.checkpoint else _own_checkpoint(arguments, job)
    if checkpoint.solved:
        note(arguments, tr("solver.resuming", path=checkpoint.path))
    try:
        yield LongSolve(checkpoint, megabytes, threads, progress=not arguments.quiet)
    except MemoryError:
        raise SettingError("solver.no_memory", megabytes=megabytes) from None
    except KeyboardInterrupt:
        if checkpoint.path:
            note(arguments, tr("solver.will_resume"))
        raise
    if checkpoint.path and not arguments.checkpoint:
        checkpoint.path.unlink(missing_ok=True)
