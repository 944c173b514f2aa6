"""What a notebook hands to a card: a function, a widget or a value. It outlasts its author's turn there."""

from types import CodeType, FunctionType
from typing import Any

from icegames.widgets.core.match import MatchScreen
from icegames.widgets.core.screen import Screen


class Subject:
    """Follows the notebook's variable, so that a cell run again does not leave a card with the old one."""

    def __init__(self, thing: Any, variables: dict[str, Any] | None = None) -> None:
        self._thing, self._variables = thing, variables or {}
        # Equal numbers and texts may be one object, so a variable that holds the same one tells nothing.
        named = {} if isinstance(thing, int | str | None) else self._variables.copy()
        self._name = next((name for name, value in named.items() if value is thing and name[0] != "_"), "")

    def latest(self) -> Any:
        if type(thing := self._variables.get(self._name)) is type(self._thing) and self._name:
            self._thing = thing
        return self._thing


def fingerprint(thing: Any) -> object:
    """Equal for the same work: the same cell run again, or a widget in which nothing new was done."""
    if isinstance(thing, Screen):
        state = thing._published.get("_screen", {})
        # A game is known by the node that it has reached, which undo and redo, or new names, leave the same.
        if isinstance(thing, MatchScreen) and ("saved" in state or "memo" not in state):
            return thing._match.game.current
        return id(thing), state.get("memo") or state.get("revision")
    if isinstance(thing, CodeType):
        return thing.co_code, thing.co_names, [fingerprint(value) for value in thing.co_consts]
    if isinstance(function := getattr(thing, "__wrapped__", thing), FunctionType):
        return fingerprint(function.__code__)
    methods = [fingerprint(part) for part in vars(type(thing)).values() if isinstance(part, FunctionType)]
    try:
        return repr(thing).partition(" at 0x")[0], methods
    except Exception:  # It is a learner's `__repr__`, or a number too long to write.
        return methods
