"""The one way to stop someone's code that does not end.

While such code runs, a thread looks at its stack ten times a second, which costs the code nothing. Each call
into it has a clock of its own, so a heuristic is timed call by call, and not for the whole of a search.
"""

import os
import sys
import time
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from itertools import compress, starmap
from operator import is_, methodcaller
from pathlib import Path
from threading import Event, Lock, Thread, get_ident
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from icegames._compiling import is_compiling
from icegames.errors import IcegamesError, excerpt
from icegames.locale import Message, current_language, format_number, speaking

T = TypeVar("T")

PATIENCE = 5
"""Seconds that one call may spend in its own code."""
_TICK = 0.1
_STANDARD_LIBRARY = str(Path(traceback.__file__).parent), "<frozen"
_SEARCH_RATE = 1 / 4
"""One of our searches is free, however long. A run of short ones counts this much, since it may be a loop."""
_ONCE_CANCELLED = 0.15
_LAST_CHANCE = 3
"""Seconds of trying to stop a call before we say that we cannot."""


class Endless(IcegamesError):
    """Someone's code was stopped after so many `seconds`, at this `line` of its source, if that is known."""

    def __init__(self, seconds: float, line: str) -> None:
        self.seconds, self.line = format_number(seconds, 0 if seconds % 1 == 0 else 1), line
        super().__init__("match.endless", seconds=self.seconds)

    def as_fault(self) -> Message:
        """What is wrong with a bot."""
        where = Message("match.at_line", line=self.line) if self.line else ""
        return Message("match.bot_endless", seconds=self.seconds, where=where)


class Errand(NamedTuple):
    """The job that a thread is doing: what cancels it, and whom to tell if it will never end."""

    stop: Event | None
    give_up: Callable[[IcegamesError], object]


def _warn(error: IcegamesError) -> None:
    print(error, file=sys.stderr, flush=True)


_NO_ERRAND = Errand(None, _warn)
errand = ContextVar("errand", default=_NO_ERRAND)


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class _Call:
    # Most calls end before anyone looks at them, so they pay for none of these.
    clocks: dict[FrameType, float] = {}  # noqa: RUF012
    search: FrameType | None = None
    is_overdue = was_stopped = False
    resisted = 0.0

    def __init__(self, patience: float) -> None:
        self.patience, self.errand, self.language = patience, errand.get(), current_language()


_calls: dict[int, _Call] = {}


def patience_of(code: object) -> float:
    """Whoever needs more time writes `my_bot.patience = 60`."""
    seconds = getattr(code, "patience", None)
    return seconds if isinstance(seconds, int | float) and seconds > 0 else PATIENCE


def patiently(patience: float, function: Callable[..., T], *arguments: Any) -> T:
    """Call `function`, and raise Endless if any code in it but ours runs for more than `patience` seconds."""
    if (thread := get_ident()) in _calls:
        return function(*arguments)
    call = _calls[thread] = _Call(patience)
    try:
        if not _lookout.is_on_duty:
            _lookout.start()
        result = function(*arguments)
    except _Stop as stop:
        lines = [place for place in traceback.walk_tb(stop.__traceback__) if _is_theirs(place[0])]
        line = traceback.StackSummary.extract(iter(lines[-1:]))
        raise Endless(patience, excerpt(line[0].line or "", 120) if line else "") from None
    finally:
        del _calls[thread]
    if call.was_stopped:  # It caught the stop and left its loop, so the result is half made.
        raise Endless(patience, "")
    return result


def stop_if_overdue() -> None:
    """A search is never broken into, so a loop of searches is stopped as the next one begins."""
    if _calls and (call := _calls.get(get_ident())) and call.is_overdue:
        call.was_stopped = True
        raise _Stop


def _is_ours(frame: FrameType) -> bool:
    """A lesson's own files count as ours."""
    return str(frame.f_globals.get("__name__")).startswith("icegames.")


def _is_theirs(frame: FrameType) -> bool:
    path = frame.f_code.co_filename
    is_library = path.startswith(_STANDARD_LIBRARY) or "-packages" + os.sep in path
    return not (is_library or _is_ours(frame))


def _is_excused(frame: FrameType) -> bool:
    """One of our searches, each of which has a budget; an import; or a wait for someone to type."""
    code = frame.f_code
    if _is_ours(frame):
        return not {"budget", "meter"}.isdisjoint(code.co_varnames + code.co_cellvars)
    return code.co_filename.startswith("<frozen importlib") or (
        _is_theirs(frame) and "input" in code.co_names
    )


def _is_delicate(frame: FrameType) -> bool:
    """Code of ours with a `with` or a `try` may hold a lock, or have something to put back."""
    return _is_ours(frame) and (bool(frame.f_code.co_exceptiontable) or _is_excused(frame))


def _stack(top: FrameType | None) -> list[FrameType]:
    """Innermost first, as far as the call that is watched."""
    frames: list[FrameType] = []
    watched = 0
    while top:
        if top.f_code is patiently.__code__:
            watched = len(frames)
        frames.append(top)
        top = top.f_back
    return frames[:watched]


def _charge(call: _Call, stack: list[FrameType], seconds: float) -> FrameType | None:
    """Run the clock of the call into their code that is now at work, and give its frame."""
    working = search = None
    for frame in stack:
        if _is_excused(frame):
            if working:
                break
            search = frame
        elif _is_theirs(frame):
            working = frame
        elif working and _is_ours(frame):
            break
    if search:
        seconds *= 0 if search is call.search else _SEARCH_RATE
    call.search = search
    call.clocks = {frame: call.clocks[frame] for frame in stack if frame in call.clocks}
    if working:
        call.clocks[working] = call.clocks.get(working, 0) + seconds
    return working


def _interrupt(thread: int, call: _Call, culprit: FrameType) -> bool:
    """Raise _Stop in the thread, unless it is at a bad moment for that."""
    import ctypes

    stack = _stack(top := sys._current_frames().get(thread))
    if culprit not in stack or any(map(_is_delicate, stack[: stack.index(culprit)])):
        return False
    # Iterators made in C look again and raise in one step, which leaves the thread no time to move on.
    tops = map(methodcaller("get", thread), starmap(sys._current_frames, [()]))
    order = compress([(ctypes.c_ulong(thread), ctypes.py_object(_Stop))], map(is_, tops, [top]))
    is_raised = any(starmap(ctypes.pythonapi.PyThreadState_SetAsyncExc, order))
    call.was_stopped |= is_raised
    return is_raised


def _find_a_moment(thread: int, call: _Call, culprit: FrameType) -> bool:
    """Try to interrupt, many times over. False if the thread was on the move, but always in delicate code."""
    tops, interval = set(), sys.getswitchinterval()
    sys.setswitchinterval(interval / 100)
    try:
        for _ in range(300):
            if _interrupt(thread, call, culprit):
                return True
            tops.add(sys._current_frames().get(thread))
            time.sleep(interval / 100)
    finally:
        sys.setswitchinterval(interval)
    return len(tops) == 1


def _look_at(thread: int, call: _Call, seconds: float) -> None:
    working = _charge(call, _stack(sys._current_frames().get(thread)), seconds)
    stop = call.errand.stop
    limit = _ONCE_CANCELLED if stop and stop.is_set() else call.patience
    call.is_overdue = working is not None and call.clocks[working] > limit
    if not (working and call.is_overdue) or call.search:
        return
    if _find_a_moment(thread, call, working):
        if call.resisted <= _LAST_CHANCE < call.resisted + _TICK:
            Thread(target=_give_up, args=[call], daemon=True).start()  # It may have to wait for a lock.
        call.resisted += _TICK


def _give_up(call: _Call) -> None:
    with speaking(call.language):
        call.errand.give_up(IcegamesError("match.unstoppable"))


class _Lookout:
    """A thread that lives only while there are calls to watch."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = Lock()
        self.is_on_duty = sys.platform == "emscripten"  # Python in a browser has no threads.

    def start(self) -> None:
        with self._lock:
            if not self.is_on_duty:
                Thread(target=self._watch, name="icegames lookout", daemon=True).start()
                self.is_on_duty = True

    def _watch(self) -> None:
        while self._is_needed():
            before = time.process_time()
            time.sleep(_TICK)
            worked = time.process_time() - before
            # A busy computer does not count against the code, but its own sleep does.
            seconds = min(worked, _TICK) if worked > _TICK / 20 else _TICK
            for thread, call in _calls.copy().items():
                _look_at(thread, call, 0 if is_compiling() else seconds)

    def _is_needed(self) -> bool:
        with self._lock:
            self.is_on_duty = False  # First, so that a call that begins just now is not missed.
            self.is_on_duty = bool(_calls)
            return self.is_on_duty


_lookout = _Lookout()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_lookout.reset)
