"""A game in progress: a tree of the moves tried, and a place in it."""

import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from icegames.errors import IllegalMove, not_a_choice, not_wanted, one_of, whole_number
from icegames.locale import tr
from icegames.search.moves import are_equal
from icegames.search.protocol import require_position
from icegames.storage.notes import Note


class Playable(Protocol):
    def play(self, move: Any) -> Self: ...


P = TypeVar("P", bound=Playable)


CAUSES = {"resigned": True, "timed out": True, "drawn": False, "abandoned": False}
"""How a game may end before its last move, and whether someone loses by it."""


class EarlyEnding(NamedTuple):
    cause: str
    loser: int | None = None
    """A seat, from 0."""

    def sentence(self, names: Sequence[object]) -> str:
        loser = None if self.loser is None else names[self.loser]
        return tr(f"match.{self.cause.replace(' ', '_')}", loser=loser)

    def duel_sentence(self, names: Sequence[object]) -> str:
        """Between two players, it also says who wins."""
        won = [] if self.loser is None else [tr("match.wins", winner=names[1 - self.loser])]
        return " ".join([self.sentence(names), *won])


class Node(Generic[P]):
    """A position that was reached. The first child continues the main line; the others are variations."""

    __slots__ = ("children", "depth", "ending", "move", "number", "parent", "position", "resume")

    def __init__(self, position: P, move: Any, parent: "Node[P] | None", number: int) -> None:
        self.position = position
        self.move = move
        self.parent = parent
        self.number = number
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.children: list[Node[P]] = []
        self.resume: Node[P] | None = None
        """The child that redo goes to."""
        self.ending: EarlyEnding | None = None

    def path(self) -> "list[Node[P]]":
        """The nodes after the root, down to this one."""
        nodes, node = [], self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]


class Watched:
    """Something that changes under a lock, and then tells those who watch it."""

    def __init__(self, lock: "RLock | None" = None) -> None:
        self.lock = lock or RLock()
        self._watchers: list[weakref.WeakMethod[Callable[[], None]]] = []
        self._open_changes = 0

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a lock of its own, and is not shown by the original's screens."""
        return {name: value for name, value in vars(self).items() if name not in vars(Watched())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Watched()), **state)

    def watch(self, method: Callable[[], None]) -> None:
        """Call a bound method after each change. The method's object is not kept alive."""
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


class History(Watched, Generic[P]):
    """Undo, redo and variations for any immutable position. Playing never discards a move.

    >>> game = search.History(search.Nim(3))
    >>> game.play("a-1"), game.undo(), game.play("a-3"), game.undo()
    (Nim(2, to_move=2), Nim(3), Nim(0, to_move=2), Nim(3))
    >>> game.variations
    ['a-1', 'a-3']
    """

    seats: tuple[str, ...] = ()
    """Each is "person", "computer LEVEL" or "function NAME". A match or a record fills them in."""
    seats_from_file = False
    """True until a match takes the game: a board that is given no seats then brings these back."""
    notes: tuple[Note, ...] = ()
    """What was skipped or chosen in reading the game's record."""

    def __init__(self, start: P, *, lock: "RLock | None" = None) -> None:
        if isinstance(start, type) or not hasattr(start, "play"):
            require_position(start)
        super().__init__(lock)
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
    def ending(self) -> EarlyEnding | None:
        """The resignation, time-out, agreed draw or abandonment at the current position, if there is one."""
        return self.current.ending

    @property
    def seat_count(self) -> int:
        return 2

    @property
    def moves(self) -> list[Any]:
        """The moves from the start to the current position."""
        return [node.move for node in self.current.path()]

    @property
    def line(self) -> list[Node[P]]:
        """The root, the nodes down to the current one, and then those that redo would visit."""
        line = [self.root, *self.current.path()]
        while line[-1].resume and not line[-1].ending:
            line.append(line[-1].resume)
        return line

    @property
    def variations(self) -> list[Any]:
        """The moves already tried from the current position, the main line's first."""
        return [child.move for child in self.current.children]

    @property
    def can_undo(self) -> bool:
        return self.current.parent is not None or self.ending is not None

    @property
    def can_redo(self) -> bool:
        return bool(self.current.children) and not self.ending

    def _read_move(self, move: Any) -> Any:
        """The one form of a move that is kept. A game that reads text overrides this."""
        return move

    def play(self, move: Any) -> P:
        """Play a move and return the new position. A new move after an undo starts a variation."""
        with self.changing():
            if self.ending:
                raise IllegalMove("common.game_over")
            move, here = self._read_move(move), self.current
            child = next((child for child in here.children if are_equal(child.move, move)), None)
            if child is None:
                child = Node(here.position.play(move), move, here, len(self.nodes))
                here.children.append(child)
                self.nodes.append(child)
            here.resume = self.current = child
            self.just_played = True
            return child.position

    def end(self, cause: str, loser: int | None = None) -> None:
        """The seat `loser` has "resigned" or "timed out"; or the game is "drawn" or "abandoned"."""
        if CAUSES[one_of("cause", cause, CAUSES)]:
            loser = whole_number("loser", loser, 0, self.seat_count - 1)
        elif loser is not None:
            raise not_a_choice("loser", loser, [None])
        with self.changing():
            if self.ending or getattr(self.position, "is_over", False):
                raise IllegalMove("common.game_over")
            self.current.ending, self.just_played = EarlyEnding(cause, loser), False

    def undo(self) -> P:
        """Take back the ending, or else one move, if there is one."""
        with self.changing():
            if self.ending:
                self.current.ending = None
                return self.position
            return self.go_to(self.current.parent or self.current)

    def redo(self) -> P:
        """Go forward one move on the line last visited, if there is one."""
        with self.lock:
            return self.go_to((not self.ending and self.current.resume) or self.current)

    def go_to(self, node: Node[P]) -> P:
        if not isinstance(node, Node):
            raise not_wanted("node", node, "search.a_node")
        with self.changing():
            for step in node.path():
                assert step.parent is not None
                step.parent.resume, step.parent.ending = step, None
            self.current, self.just_played = node, False
            return self.position

    def replace_with(self, other: Self) -> None:
        """Become `other`, which is used up, so that whoever holds this game follows."""
        with self.changing():
            self.seats, self.seats_from_file, self.notes = other.seats, other.seats_from_file, other.notes
            vars(self).update(other.__getstate__())
