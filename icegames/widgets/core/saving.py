"""Screens whose work can be copied, downloaded, opened again, and kept in the browser's storage."""

import base64
import hashlib
import secrets
from typing import ClassVar, NamedTuple

from icegames.errors import bad_message
from icegames.storage.files import MAX_BYTES, decode
from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.screen import Screen, State
from icegames.widgets.core.widget import Widget


class Work(NamedTuple):
    text: str
    """The record, as it is saved to a file."""
    summary: str
    """A few words that tell it from others: "6x5, 12 moves"."""
    setup: str = ""
    """What the browser should also give back with it, such as the computer's side."""
    blank: bool = False
    """True while there is nothing worth keeping."""


class SavingScreen(Screen):
    """A subclass also writes `_work` and `_open`. Its browser side shows core/saving.js's panel."""

    _kind: ClassVar[str]
    """Names the downloaded file, and the shelf in the browser's storage."""

    def __init__(self, *, language: str | None = None) -> None:
        self._first_work: Work | None = None
        self._start_new_work()
        super().__init__(language=language)

    def _work(self) -> Work:
        raise NotImplementedError

    def _open(self, text: str, setup: str) -> None:
        """Take over a record. Read all of it before changing anything, so that a bad one costs nothing."""
        raise NotImplementedError

    def _start_new_work(self) -> None:
        """From now on the browser keeps a new copy, and leaves the last one as it is."""
        self._work_id = secrets.token_hex(8)

    def _shared_state(self) -> State:
        work = self._work()
        first = self._first_work = self._first_work or work
        # A screen made by the same code starts from the same record: that is how it finds its own work again.
        origin = hashlib.sha256(f"{first.text}{first.setup}".encode()).hexdigest()[:12]
        saved = {"kind": self._kind, "id": self._work_id, "origin": origin, "limit": MAX_BYTES}
        blank = work.blank or work.text == first.text
        return super()._shared_state() | {"saved": saved | work._asdict() | {"blank": blank}}

    @anytime_command
    def _do_open(self, data: str, setup: str = "") -> None:
        """`data` is a file's bytes in base 64: only Python decides what encoding they are in."""
        try:
            content = base64.b64decode(data, validate=True)
        except ValueError:
            raise bad_message() from None
        self._open(decode(content), setup)
        self._start_new_work()
        self._moved_on()


class SavingWidget(SavingScreen, Widget):
    pass
