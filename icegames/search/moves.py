"""Finding a move among others, whatever it is made of: a list has no hash, and an array no plain `==`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

V = TypeVar("V")


def _without_arrays(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple):
        items = [_without_arrays(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        return {name: _without_arrays(item) for name, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return type(value), [_without_arrays(getattr(value, f.name)) for f in fields(value) if f.compare]
    return value


def place_of(move: Any, moves: Sequence[Any]) -> int | None:
    """The place of the first of `moves` that equals `move`, or None."""
    try:
        return moves.index(move)
    except ValueError:  # It is not there, or an array would not say.
        wanted, plain = _without_arrays(move), _without_arrays(list(moves))
        return plain.index(wanted) if wanted in plain else None


def is_among(move: Any, moves: Sequence[Any]) -> bool:
    try:
        return move in moves
    except ValueError:
        return place_of(move, moves) is not None


def are_equal(one: Any, other: Any) -> bool:
    return is_among(one, [other])


class ByMove(Mapping[Any, V]):
    """Reads like a dict, though its keys need no hash."""

    def __init__(self, moves: Sequence[Any], values: Sequence[V]) -> None:
        self._moves, self._values = moves, values

    def __getitem__(self, move: Any) -> V:
        if (place := place_of(move, self._moves)) is None:
            raise KeyError(move)
        return self._values[place]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping) or len(other) != len(self):
            return False
        return all(move in self and self[move] == value for move, value in other.items())

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{move!r}: {value!r}" for move, value in self.items()) + "}"


def by_move(moves: Sequence[Any], values: Sequence[V]) -> Any:
    """A dict if the moves can be its keys, and otherwise the nearest thing."""
    try:
        return dict(zip(moves, values, strict=True))
    except TypeError:
        return ByMove(moves, values)
