"""What every benchmark shares: a stopwatch, and one way to print a figure."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The work's result, and the seconds that it took."""
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def report(work: str, figure: str) -> None:
    print(f"{work}: {figure}", flush=True)
