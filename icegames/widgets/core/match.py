"""Screens that show a Match."""

from threading import Thread
from typing import Any, Generic, TypeVar

from icegames.search.history import EarlyEnding, Node
from icegames.search.match import Match
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.screen import Screen, State

M = TypeVar("M", bound=Match[Any])


class MatchScreen(Screen, Generic[M]):
    """Follows the match given to `_show_match`, whoever moves it: a click, the computer, or code."""

    _match: M

    def __init__(self, *, language: str | None = None) -> None:
        self._shown: tuple[Node[Any], EarlyEnding | None] | None = None
        self._failure: BaseException | None = None
        super().__init__(language=language)

    @property
    def position(self) -> Any:
        """The position on the screen."""
        return self._match.position

    def _show_match(self, match: M) -> None:
        """Leave the last match, and begin this one."""
        with self._updating():
            self._leave_match()
            self._share_lock(match.lock)
            self._match = match
            match.watch(self._follow_match)
            match.open()

    def _leave_match(self) -> None:
        if hasattr(self, "_match"):
            self._match.unwatch(self._follow_match)
            self._match.close()

    def _follow_match(self) -> None:
        match = self._match
        with self._updating():
            if (moment := (match.game.current, match.game.ending)) != self._shown:
                self._shown, self._problem = moment, None
                self._moved_on()
                self._begin_step()
            if match.failure is not self._failure:
                self._failure, self._problem = match.failure, None
                if match.failure:
                    self._show_problem(match.failure)

    def _begin_step(self) -> None:
        """Runs whenever there is a new position on the screen."""

    def _shared_state(self) -> State:
        return super()._shared_state() | {"thinking": [*self._match.jobs, *self._jobs]}

    def _threads(self) -> list[Thread]:
        return [*self._match.jobs.threads(), *super()._threads()]

    def _release(self) -> None:
        self._leave_match()
        super()._release()


class TableScreen(MatchScreen[M]):
    """A match in which people may go back and forth."""

    @anytime_command
    def _do_undo(self) -> None:
        self._match.undo()

    @anytime_command
    def _do_redo(self) -> None:
        self._match.redo()

    @command
    def _do_reply(self) -> None:
        self._match.reply()
