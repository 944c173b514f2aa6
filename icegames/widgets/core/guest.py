"""A screen shown inside another, as a game's review is inside its board."""

from threading import Thread

from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.screen import Screen, State


class HostingScreen(Screen):
    """The host of one guest at a time, which widgets/core/guest.js draws.

    The guest must have this screen's lock, as it does when both show one game. Its styles must be among ours.
    """

    def __init__(self, *, language: str | None = None) -> None:
        self._guest: Screen | None = None
        self._guest_values: State = {}
        super().__init__(language=language)

    def _invite(self, guest: Screen | None) -> None:
        """Send the last guest away, and show this one."""
        with self._updating():
            if self._guest:
                self._guest.close()
            self._guest, self._guest_values = guest, {}
            if guest:
                guest.connect(self._hear_guest)

    def _hear_guest(self, name: str, value: State) -> None:
        with self._updating():
            self._guest_values = self._guest_values | {name: value}

    @anytime_command
    def _do_guest(self, message: dict) -> None:
        if self._guest:
            self._guest.obey(message)

    @anytime_command
    def _do_close_guest(self) -> None:
        self._invite(None)

    def _translate(self) -> None:
        super()._translate()
        if self._guest:
            self._guest.language = self._language

    def _shared_state(self) -> State:
        return super()._shared_state() | {"guest": self._guest_values or None}

    def _threads(self) -> list[Thread]:
        return [*super()._threads(), *(self._guest._threads() if self._guest else ())]

    def _release(self) -> None:
        self._invite(None)
        super()._release()
