"""A state to draw, and commands to obey. A screen does not know what carries them to the browser."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock, Thread
from typing import Any, ClassVar, TypeVar

from icegames._compiling import is_compiling, watch_compiling
from icegames.errors import IcegamesError, excerpt
from icegames.locale import checked_language, current_language, labels, speaking, tr
from icegames.search.jobs import Jobs, wait_for
from icegames.search.outcomes import Verdict
from icegames.widgets.core.commands import anytime_command, run_command

T = TypeVar("T")

State = dict[str, Any]

Host = Callable[[str, State], None]
"""Takes "_labels" or "_screen", and the value that the browser's `model.get` must now give for it."""


class Screen:
    """A subclass names its browser side, and writes `_state`, `_still` and its `_do_…` commands.

    Every change happens inside `with self._updating():`, as commands and `_think`'s results already do.
    A host calls `connect`, and passes each of the browser's messages to `obey`.
    """

    browser_script: ClassVar[str]
    browser_styles: ClassVar[tuple[str, ...]] = ()
    _areas: ClassVar[tuple[str, ...]] = ()
    """The parts of the catalogue that the browser side reads."""

    def __init__(self, *, language: str | None = None) -> None:
        self._language = current_language() if language is None else checked_language(language)
        self._lock = RLock()
        self._update: ExitStack | None = None
        self._hosts: list[Host] = []
        self._published: dict[str, State] = {}
        self._revision = 0
        self._problem: State | None = None
        self._closed = False
        self._jobs = Jobs(self._showing_errors)
        self._translate()

    def _state(self) -> State:
        """Everything that the browser draws, as JSON values. Its "status" is announced to screen readers."""
        raise NotImplementedError

    def _still(self) -> dict[str, Any]:
        """A picture by MIME type, for readers of a notebook who have no kernel."""
        raise NotImplementedError

    def connect(self, host: Host) -> None:
        """Tell `host` what is on the screen, now and after each change."""
        with self._locked():
            self._hosts.append(host)
            for name, value in self._published.items():
                host(name, value)

    def disconnect(self, host: Host) -> None:
        with self._locked():
            self._hosts.remove(host)

    def obey(self, message: object) -> State:
        """Take a message from the browser. Send back what this returns: it tells that we are here."""
        if message != {"command": "ping"}:
            with self._showing_errors():
                self._problem = None
                run_command(self, message, self._revision)
        return {"event": "heard"}

    @anytime_command
    def _do_dismiss(self) -> None:
        """Any command clears the problem on display; this one does nothing else."""

    @property
    def language(self) -> str:
        return self._language

    @language.setter
    def language(self, language: str) -> None:
        code = checked_language(language)
        with self._updating():
            self._language = code
            self._translate()

    def _translate(self) -> None:
        symbols = {f"verdict.{verdict}": verdict.symbol for verdict in Verdict}
        with speaking(self._language):
            self._publish("_labels", labels("widget", *self._areas) | symbols)

    def _publish(self, name: str, value: State) -> None:
        self._published[name] = value
        for host in self._hosts:
            host(name, value)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        while True:
            with (lock := self._lock):
                if lock is self._lock:  # It may have been swapped while we waited for it.
                    yield
                    return

    def _share_lock(self, lock: RLock) -> None:
        """Take on the lock of what this screen shows. Call it inside `_updating`.

        A click locks a screen and then its game; a move made from code locks the game and then its screens.
        With a lock each, the two would deadlock.
        """
        assert self._update is not None
        self._update.enter_context(lock)
        self._lock = lock

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Change the screen in its own language, then redraw once."""
        with self._locked(), speaking(self._language):
            if self._update is not None:
                yield
                return
            with ExitStack() as self._update:
                try:
                    yield
                finally:
                    self._update = None
                    self._redraw()

    def _redraw(self) -> None:
        if not self._closed:
            with speaking(self._language):
                self._publish("_screen", self._explaining_waits(self._state()) | self._shared_state())

    def _explaining_waits(self, state: State) -> State:
        """Thinking takes far longer while a solver compiles, so the status says why."""
        if self._threads():
            watch_compiling(self._refresh)
            if is_compiling():
                return state | {"status": f"{state.get('status', '')} {tr('widget.getting_ready')}".strip()}
        return state

    def _shared_state(self) -> State:
        return {
            "language": self._language,
            "revision": self._revision,
            "problem": self._problem,
            "thinking": list(self._jobs),
        }

    def _refresh(self) -> None:
        with self._updating():
            pass

    def _moved_on(self) -> None:
        """The position on screen has changed, so clicks that are still on their way no longer apply."""
        self._revision += 1

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """An update that nobody called, and so nobody can catch for: what it raises goes on the screen."""
        with self._updating():
            try:
                yield
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self._show_problem(error)

    def _show_problem(self, error: BaseException) -> None:
        if isinstance(error, IcegamesError):
            self._problem = {"text": str(error), "details": None}
        else:
            cause = f"{type(error).__name__}: {excerpt(error, 300)}"
            details = "".join(traceback.format_exception(error, limit=-6))
            self._problem = {"text": tr("widget.crash", cause=cause), "details": details}

    def _think(self, name: str, work: Callable[[], T], then: Callable[[T], object], pause: float = 0) -> None:
        """Run `work` in the background and in this screen's language: see `Jobs.start`."""
        with speaking(self._language):
            self._jobs.start(name, work, then, pause)

    def _threads(self) -> list[Thread]:
        return self._jobs.threads()

    def wait(self) -> None:
        """Return once the thinking is done. For scripts, and never inside `game.changing()`."""
        wait_for(self._threads, self._locked)

    def _release(self) -> None:
        """Stop working, and let go of what is shown."""
        self._jobs.cancel()

    def close(self) -> None:
        with self._locked():
            self._closed = True
            self._release()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"
