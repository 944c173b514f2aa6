"""A game in progress: a tree of the moves tried, and a place in it."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, Generic, Protocol, Self, TypeVar

LOCK = RLock()
"""Held while a game or a widget changes. Clicks, cells and a thinking computer each have a thread, and
widgets share games, so a lock for each would deadlock."""


class Playable(Protocol):
    def play(self, move: Any) -> Self: ...


P = TypeVar("P", bound=Playable)


class Node(Generic[P]):
    """A position that was reached. The first child continues the main line; the others are variations."""

    __slots__ = ("children", "depth", "move", "number", "parent", "position", "resume")

    def __init__(self, position: P, move: Any, parent: "Node[P] | None", number: int) -> None:
        self.position = position
        self.move = move
        self.parent = parent
        self.number = number
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.children: list[Node[P]] = []
        self.resume: Node[P] | None = None
        """The child that redo goes to."""

    def path(self) -> "list[Node[P]]":
        """The nodes after the root, down to this one."""
        nodes, node = [], self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]


class History(Generic[P]):
    """Undo, redo and variations for any immutable position. Playing never discards a move."""

    lock = LOCK

    def __init__(self, start: P) -> None:
        self._watchers: list[weakref.WeakMethod[Callable[[], None]]] = []
        self._open_changes = 0
        self._restart(start)

    def _restart(self, start: P) -> None:
        with self.changing():
            self.nodes: list[Node[P]] = [Node(start, None, None, 0)]
            """Every node, by its number."""
            self.current = self.nodes[0]
            self.just_played = False
            """True if the current position was reached by playing, and not by moving about in the game."""

    @property
    def root(self) -> Node[P]:
        return self.nodes[0]

    @property
    def position(self) -> P:
        return self.current.position

    @property
    def moves(self) -> list[Any]:
        """The moves from the start to the current position."""
        return [node.move for node in self.current.path()]

    @property
    def variations(self) -> list[Any]:
        """The moves already tried from the current position, the main line's first."""
        return [child.move for child in self.current.children]

    @property
    def can_undo(self) -> bool:
        return self.current.parent is not None

    @property
    def can_redo(self) -> bool:
        return bool(self.current.children)

    def _read_move(self, move: Any) -> Any:
        """The one form of a move that is kept. A game that reads text overrides this."""
        return move

    def play(self, move: Any) -> P:
        """Play a move and return the new position. A new move after an undo starts a variation."""
        with self.changing():
            move, here = self._read_move(move), self.current
            child = next((child for child in here.children if child.move == move), None)
            if child is None:
                child = Node(here.position.play(move), move, here, len(self.nodes))
                here.children.append(child)
                self.nodes.append(child)
            here.resume = self.current = child
            self.just_played = True
            return child.position

    def undo(self) -> P:
        """Go back one move, if there is one."""
        with self.lock:
            return self.go_to(self.current.parent or self.current)

    def redo(self) -> P:
        """Go forward one move on the line last visited, if there is one."""
        with self.lock:
            return self.go_to(self.current.resume or self.current)

    def go_to(self, node: Node[P]) -> P:
        with self.changing():
            for step in node.path():
                assert step.parent is not None
                step.parent.resume = step
            self.current, self.just_played = node, False
            return self.position

    def replace_with(self, other: Self) -> None:
        """Become `other` in place, so that every widget and variable that holds this game follows."""
        with self.changing():
            watchers, open_changes = self._watchers, self._open_changes
            vars(self).update(vars(other), _watchers=watchers, _open_changes=open_changes)

    def __getstate__(self) -> dict[str, Any]:
        """A copy of a game is not shown by the original's widgets."""
        return {**vars(self), "_watchers": [], "_open_changes": 0}

    def watch(self, method: Callable[[], None]) -> None:
        """Call a bound method after each change. The game does not keep the method's object alive."""
        self._watchers.append(weakref.WeakMethod(method))

    def unwatch(self, method: Callable[[], None]) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher() not in (method, None)]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make several changes as one: watchers hear of them once, at the end."""
        with self.lock:
            self._open_changes += 1
            try:
                yield
            finally:
                self._open_changes -= 1
                if not self._open_changes:
                    for watcher in list(self._watchers):
                        if method := watcher():
                            method()
