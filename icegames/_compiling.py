"""Where compiled code is kept, and who is compiling now. Importing this module does not load numba."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from weakref import WeakMethod

PACKAGE = Path(__file__).parent
BACKGROUND = "background"
"""The turn of the process that `icegames lab` and `icegames play` start."""

_under_way: list[str] = []
_watchers: set[WeakMethod[Callable[[], None]]] = set()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _users_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("icegames", appauthor=False) / "kernels"


def cache_folders(sources: Path) -> list[Path]:
    """For the kernels of one folder: the cache that all users share, then this user's own."""
    name, chosen = digest(str(sources)), os.environ.get("NUMBA_CACHE_DIR")
    if chosen:
        return [Path(chosen) / f"icegames-{name}", _users_folder() / digest(name, chosen)]
    return [sources / "__pycache__", _users_folder() / name]


@contextmanager
def turn(name: str, patience: float) -> Iterator[bool]:
    """Keep this user's other processes out of the block. Gives False if one is still in it after `patience`.

    The system frees the lock of a process that dies. Where no lock can be made, everyone goes ahead.
    """
    from filelock import FileLock, Timeout

    path = _users_folder() / f"{name}-{digest(str(PACKAGE), os.environ.get('NUMBA_CACHE_DIR'))}.lock"
    with ExitStack() as held:
        ours = True
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(path, timeout=patience))
            except Timeout:
                ours = False
        yield ours


def is_compiling_in_background(kernel: str) -> bool:
    def is_taken(name: str) -> bool:
        with turn(name, patience=0) as ours:
            return not ours

    return is_taken(kernel) and is_taken(BACKGROUND)


def is_compiling() -> bool:
    """Whether this process is compiling a kernel, or waiting for another process to."""
    return bool(_under_way)


def watch_compiling(method: Callable[[], None]) -> None:
    """Call `method` whenever `is_compiling()` may have changed, for as long as its object lives."""
    _watchers.add(WeakMethod(method, _watchers.discard))


@contextmanager
def compiling(kernel: str) -> Iterator[None]:
    _under_way.append(kernel)
    _tell_watchers()
    try:
        yield
    finally:
        _under_way.remove(kernel)
        _tell_watchers()


def _tell_watchers() -> None:
    for watcher in _watchers.copy():
        if method := watcher():
            # In a thread, since a watcher may need a lock whose holder is waiting for the kernel.
            Thread(target=method, daemon=True).start()
