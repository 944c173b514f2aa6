"""Screens whose small work, such as labels or a count, comes back by itself after a reload or a restart."""

import hashlib
import json
from contextlib import suppress
from typing import Any, ClassVar

from icegames.errors import IcegamesError
from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.screen import Screen, State


class MemoScreen(Screen):
    """A subclass writes `_memo` and `_recall`. widgets/core/memo.js keeps a memo for each person.

    A game is not a memo: it has a record, and is offered back by SavingScreen.
    """

    _memo_kind: ClassVar[str]
    """Names the shelf in the browser's storage. It ends in the version of the memo's fields: "labels-1"."""

    def __init__(self, *, language: str | None = None) -> None:
        self._blank_memo: str | None = None
        self._memo_owner: str | None = None
        super().__init__(language=language)

    def _memo(self) -> State:
        """The work so far, as JSON values."""
        raise NotImplementedError

    def _recall(self, memo: State) -> None:
        """Become what `memo` says, the blank one too. Check it all first: it comes from a browser."""
        raise NotImplementedError

    def _memo_subject(self) -> str:
        """What the work is about, so that another tree does not get this one's labels."""
        return ""

    @anytime_command
    def _do_recall(self, owner: str, text: str) -> None:
        """`text` is what the browser has kept for `owner`, or nothing."""
        if owner == self._memo_owner:
            return
        is_first, had_no_name, self._memo_owner = self._memo_owner is None, self._memo_owner == "", owner
        if had_no_name and text in ("", _text_of(self._memo())):
            return  # The same person has given their name, and may be in the middle of an answer.
        if is_first and (not text or _text_of(self._memo()) != self._blank_memo):
            return  # What code has done since the screen was made is newer than anything kept.
        if not is_first:
            self._recall(json.loads(self._blank_memo or "{}"))
        # A damaged memo is not worth an error that the learner can do nothing about.
        with suppress(IcegamesError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            self._recall(json.loads(text))
        self._moved_on()

    def _shared_state(self) -> State:
        text = _text_of(self._memo())
        self._blank_memo = self._blank_memo or text
        memo = {
            "kind": self._memo_kind,
            "id": hashlib.sha256(f"{self._memo_subject()}{self._blank_memo}".encode()).hexdigest()[:12],
            "owner": self._memo_owner,
            "text": "" if text == self._blank_memo else text,
        }
        return super()._shared_state() | {"memo": memo}


def _text_of(memo: Any) -> str:
    return json.dumps(memo, sort_keys=True)
