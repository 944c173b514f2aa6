"""Tells a learner what is wrong with a game class, by playing random games of it."""

import copy
import random
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from icegames.errors import excerpt, whole_number
from icegames.locale import Message, format_number, tr
from icegames.search.protocol import MEMBERS, GameError, moves_of, require_game
from icegames.search.referee import LONGEST_GAME


@dataclass(frozen=True, repr=False)
class GameCheck:
    """True when nothing was found. Otherwise `problem` shows after playing `moves` from the start."""

    name: str
    positions: int
    problem: Message | None = None
    moves: tuple[Any, ...] = ()

    def __bool__(self) -> bool:
        return self.problem is None

    def __repr__(self) -> str:
        if self.problem is None:
            return tr(
                "search.check_passed", name=self.name, count=self.positions, n=format_number(self.positions)
            )
        line = excerpt(", ".join(map(repr, self.moves)), 200)
        return tr(
            "search.check_failed_after" if line else "search.check_failed", problem=self.problem, moves=line
        )


def check_game(position: Any, games: int = 100, *, seed: int | None = 0) -> GameCheck:
    """Play random games from `position`, and report the first breach of the protocol and how to mend it.

    >>> bool(search.check_game(search.Nim(2, 3)))
    True
    """
    games, checker = whole_number("games", games, 1, 10**6), _Checker(random.Random(seed))
    problem = None
    try:
        for _ in range(games):
            checker.play_through(position)
    except GameError as error:
        problem = error.message
    except Exception as error:
        problem = Message(
            "search.raised", call=checker.call, error=type(error).__name__, text=excerpt(error, 120)
        )
    return GameCheck(
        type(position).__name__, len(checker.futures), problem, tuple(checker.line) if problem else ()
    )


class _Checker:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.line: list[Any] = []
        self.call = ""
        """The member in use, to blame if the learner's code raises."""
        self.futures: dict[Hashable, tuple[Any, Any]] = {}

    def play_through(self, position: Any) -> None:
        self.line, met = [], set()
        while len(self.line) < LONGEST_GAME:
            moves = self._inspect(position)
            afters = [self._play(position, move) for move in moves]
            self._compare(position, afters)
            if position.key in met:
                raise GameError("search.loops")
            met.add(position.key)
            if not moves:
                return
            index = self.dice.randrange(len(moves))
            self.line.append(moves[index])
            position = afters[index]
        raise GameError("search.never_ends", count=LONGEST_GAME)

    def _inspect(self, position: Any) -> list[Any]:
        for self.call in MEMBERS:
            # A property that raises AttributeError would otherwise pass for a missing one.
            if hasattr(type(position), self.call):
                getattr(position, self.call)
        require_game(position)
        if position.is_over not in (True, False):
            raise GameError("search.bad_is_over", value=excerpt(repr(position.is_over)))
        if position.winner not in (None, 1, 2) or isinstance(position.winner, bool):
            raise GameError("search.bad_winner", value=excerpt(repr(position.winner)))
        if position.winner is not None and not position.is_over:
            raise GameError("search.early_winner", winner=int(position.winner))
        self.call = "legal_moves()"
        if not position.is_over and position.legal_moves() is None:
            raise GameError("search.returns_nothing", call=self.call)
        moves = moves_of(position)
        if moves != moves_of(position):
            raise GameError("search.moves_change")
        for index, move in enumerate(moves):
            if moves.index(move) != index:
                raise GameError("search.move_twice", move=excerpt(repr(move)))
        return moves

    def _play(self, position: Any, move: Any) -> Any:
        self.call = f"play({excerpt(repr(move))})"
        before = _snapshot(position)
        after = position.play(move)
        if after is None:
            raise GameError("search.returns_nothing", call=self.call)
        if _snapshot(position) != before:
            raise GameError("search.mutates", call=self.call)
        if not hasattr(after, "legal_moves"):
            raise GameError("search.not_a_position", call=self.call, value=excerpt(repr(after)))
        again = position.play(move)
        self.call = "key"
        if again.key != after.key:
            raise GameError("search.unsteady", call=f"play({excerpt(repr(move))})")
        require_game(after)
        return after

    def _compare(self, position: Any, afters: list[Any]) -> None:
        """Positions that share a key must share a future, or every memory is wrong."""
        future = position.to_move, position.winner, frozenset(after.key for after in afters)
        earlier, known = self.futures.setdefault(position.key, (position, future))
        if known[0] != future[0]:
            raise GameError("search.key_lacks_player", key=excerpt(repr(position.key)))
        if known != future:
            shown = {"one": excerpt(repr(earlier), 80), "other": excerpt(repr(position), 80)}
            raise GameError("search.key_too_small", key=excerpt(repr(position.key)), **shown)


def _snapshot(position: Any) -> Any:
    """Private attributes are left out, since a cache may change."""
    public = {name: value for name, value in getattr(position, "__dict__", {}).items() if name[0] != "_"}
    return copy.copy(position.key), position.to_move, repr(public)
