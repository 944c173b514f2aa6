"""The one way to do slow work in the background, and to cancel it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from threading import Event, Thread, current_thread
from typing import NamedTuple, TypeVar

from icegames.locale import current_language, speaking
from icegames.search.budget import stopped_by

T = TypeVar("T")


class _Job(NamedTuple):
    thread: Thread
    stop: Event


class Jobs:
    """The jobs of one owner, by name. The owner starts and cancels them while it holds its lock.

    `finishing` is entered to hand over a result: it takes that lock, and deals with what a job raised.
    """

    def __init__(self, finishing: Callable[[], AbstractContextManager[object]]) -> None:
        self._finishing = finishing
        self._running: dict[str, _Job] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._running

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._running))

    def start(self, name: str, work: Callable[[], T], then: Callable[[T], object], pause: float = 0) -> None:
        """Run `work`, then hand its result to `then`, unless it was cancelled meanwhile.

        A job replaces the one of the same name. `pause` holds it back, so that the eye can follow a reply.
        """
        stop, language = Event(), current_language()

        def give_up(error: BaseException) -> None:
            with self._finishing():
                if not stop.is_set():
                    self.cancel(name)
                raise error  # After a cancel too: the thread is still spinning.

        def run() -> None:
            if stop.wait(pause):
                return
            failure: BaseException | None = None
            try:
                with speaking(language), stopped_by(stop, give_up):
                    result = work()
            except BaseException as error:  # Whatever it is, the job must be seen to end.
                failure = error
            with self._finishing():
                if not stop.is_set():
                    del self._running[name]
                    if failure:
                        raise failure
                    then(result)

        self.cancel(name)
        job = self._running[name] = _Job(Thread(target=run, name=f"icegames {name}", daemon=True), stop)
        if sys.platform == "emscripten":  # Python in a browser has no threads.
            run()
        else:
            job.thread.start()

    def cancel(self, *names: str) -> None:
        """Stop these jobs, or all of them. Any search in one ends at its next node."""
        for name in names or self:
            if job := self._running.pop(name, None):
                job.stop.set()

    def threads(self) -> list[Thread]:
        return [job.thread for job in self._running.values() if job.thread is not current_thread()]


def wait_for(
    threads: Callable[[], list[Thread]], locked: Callable[[], AbstractContextManager[object]]
) -> None:
    """Return once there are no `threads`. They are listed under the lock, as one job may start the next."""
    while True:
        with locked():
            running = threads()
        if not running:
            return
        running[0].join(0.5)  # A job that cannot be stopped leaves the list, though its thread lives on.
