"""What all our widgets share. Python owns the state; the browser draws it and sends back commands."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread, current_thread
from typing import Any, ClassVar, TypeVar

import anywidget
import traitlets

from icegames.errors import IcegamesError, excerpt
from icegames.locale import checked_language, current_language, labels, speaking, tr
from icegames.search.budget import stopped_by
from icegames.search.history import LOCK
from icegames.widgets.core.commands import anytime_command, run_command

T = TypeVar("T")

State = dict[str, Any]


class Widget(anywidget.AnyWidget):
    """A subclass sets `_esm`, `_css` and `_areas`, and writes `_state`, `_still` and its `_do_…` commands.

    Every change happens inside `with self._updating():`, as commands and `_think`'s results already do.
    """

    _areas: ClassVar[tuple[str, ...]] = ()
    """The parts of the catalogue that the browser side reads."""

    _labels = traitlets.Dict(read_only=True).tag(sync=True)
    _screen = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, *, language: str | None = None) -> None:
        self._language = current_language() if language is None else checked_language(language)
        self._revision = 0
        self._problem: State | None = None
        self._jobs: dict[str, tuple[Thread, Event]] = {}
        self._open_updates = 0
        super().__init__()
        self._translate()
        self.on_msg(self._receive)

    def _state(self) -> State:
        """Everything that the browser draws, as JSON values. Its "status" is announced to screen readers."""
        raise NotImplementedError

    def _still(self) -> dict[str, Any]:
        """A picture by MIME type, for readers of the notebook who have no kernel."""
        raise NotImplementedError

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
        with speaking(self._language):
            self.set_trait("_labels", labels("widget", *self._areas))

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Change the widget in its own language, then redraw once."""
        with LOCK, speaking(self._language):
            self._open_updates += 1
            try:
                yield
            finally:
                self._open_updates -= 1
                if not self._open_updates and self.comm is not None:
                    with speaking(self._language):
                        self.set_trait("_screen", self._state() | self._shared_state())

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
        """Jupyter hides what a callback raises, so it goes on the screen."""
        try:
            yield
        except IcegamesError as error:
            self._problem = {"text": str(error), "details": None}
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {excerpt(error, 300)}"
            self._problem = {"text": tr("widget.crash", cause=cause), "details": traceback.format_exc(-6)}

    def _receive(self, _widget: object, message: object, _buffers: object = None) -> None:
        if message != {"command": "ping"}:
            with self._updating(), self._showing_errors():
                self._problem = None
                run_command(self, message, self._revision)
        self.send({"event": "heard"})

    @anytime_command
    def _do_dismiss(self) -> None:
        """Any command clears the problem on display; this one does nothing else."""

    def _think(self, name: str, work: Callable[[], T], then: Callable[[T], object], pause: float = 0) -> None:
        """Run `work` in the background, then hand its result to `then`, unless it was cancelled meanwhile.

        A job replaces the one of the same name. `pause` holds it back, so that the eye can follow a reply.
        """
        self._cancel(name)
        stop = Event()
        job = partial(self._run_job, name, work, then, stop, pause)
        thread = Thread(target=job, name=f"icegames {name}", daemon=True)
        self._jobs[name] = thread, stop
        if sys.platform == "emscripten":  # Python in a browser has no threads.
            job()
        else:
            thread.start()

    def _run_job(
        self, name: str, work: Callable[[], T], then: Callable[[T], object], stop: Event, pause: float
    ) -> None:
        if stop.wait(pause):
            return
        failure: BaseException | None = None
        try:
            with speaking(self._language), stopped_by(stop):
                result = work()
        except (Exception, SystemExit) as error:
            failure = error
        with self._updating(), self._showing_errors():
            if not stop.is_set():
                del self._jobs[name]
                if failure:
                    raise failure
                then(result)

    def _cancel(self, *names: str) -> None:
        """Stop these jobs, or all of them."""
        for name in names or list(self._jobs):
            if job := self._jobs.pop(name, None):
                job[1].set()

    def wait(self) -> None:
        """Return once the widget has finished thinking. For scripts that play against the computer."""
        while True:
            with LOCK:
                threads = [thread for thread, _ in self._jobs.values() if thread is not current_thread()]
            if not threads:
                return
            threads[0].join()

    def close(self) -> None:
        # Also called when a widget whose constructor refused its arguments is collected.
        if hasattr(self, "_jobs"):
            self._cancel()
            super().close()
            self.layout.close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        with LOCK, speaking(self._language):
            return data | self._still(), metadata
