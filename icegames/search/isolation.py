"""What keeps one bot from touching another's dice, or the game."""

import copy
import random
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from enum import Enum
from typing import Any

from icegames.search.impartial import GameSum
from icegames.search.moves import are_equal
from icegames.search.protocol import is_ours, moves_of

_ATOMS = frozenset({int, str, bool, float, bytes, type(None)})


def seeded_dice(seed: object) -> tuple[random.Random, int]:
    """Python's generator for any seed, and the number that seeds numpy's."""
    dice = random.Random(None if seed is None else str(seed))
    return dice, dice.getrandbits(32)


def _numpy_random() -> Any:
    """Loaded before a bot's first move, since the bot may load it only then."""
    import numpy.random

    return numpy.random


class Generators:
    """Lends `random` and `numpy.random` to one bot at a time, and puts them back at the end of the block."""

    def __init__(self) -> None:
        self._holder: Hashable = None
        self._kept: dict[Hashable, tuple[Any, Any]] = {}
        self._numpy_state: Any = None

    def __enter__(self) -> "Generators":
        return self

    def __exit__(self, *_: object) -> None:
        if self._holder is not None:
            self.lend(None, None)
            _numpy_random().set_state(self._numpy_state)

    def lend(self, holder: Hashable, seed: object) -> None:
        """As `holder` left them, or fresh from `seed`."""
        if holder == self._holder:
            return
        numpy_random = _numpy_random()
        if self._holder is None:
            self._numpy_state = numpy_random.get_state(legacy=False)
        self._kept[self._holder] = random.getstate(), numpy_random.get_bit_generator()
        self._holder = holder
        if holder in self._kept:
            state, bits = self._kept[holder]
            random.setstate(state)
            numpy_random.set_bit_generator(bits)  # Far quicker than copying its state.
        else:
            dice, numpy_seed = seeded_dice(seed)
            random.setstate(dice.getstate())
            numpy_random.set_bit_generator(numpy_random.MT19937(0))
            numpy_random.seed(numpy_seed)


def lent(position: Any) -> AbstractContextManager[Any]:
    """A position that a bot may spoil."""
    is_safe = is_ours(position) and not isinstance(position, GameSum)
    return nullcontext(position) if is_safe else _copied(position)


@contextmanager
def _copied(position: Any) -> Iterator[Any]:
    """Lists that belong to its class cannot be copied, and are mended."""
    shared = [position.legal_moves(), *(v for kind in type(position).__mro__ for v in _attributes(kind))]
    lists = [(each, each[:]) for each in shared if type(each) is list]
    try:
        yield position if _is_frozen(position) else _copy_of(position)
    finally:
        for each, items in lists:
            each[:] = items


def _attributes(kind: type) -> list[Any]:
    if kind in (object, tuple):
        return []
    return [value for name, value in vars(kind).items() if type(value) is list and name[0] != "_"]


def _is_frozen(value: Any) -> bool:
    if type(value) in _ATOMS or isinstance(value, Enum):
        return True
    if isinstance(value, tuple | frozenset):
        return not hasattr(value, "__dict__") and all(map(_is_frozen, value))
    if isinstance(value, GameSum):
        return _is_frozen(value.parts)
    if getattr(getattr(value, "__dataclass_params__", None), "frozen", False) and hasattr(value, "__dict__"):
        return is_ours(value) or all(map(_is_frozen, vars(value).values()))
    return is_ours(value) and hasattr(value, "legal_moves")


def _copy_of(position: Any) -> Any:
    with suppress(Exception):
        twin = copy.deepcopy(position)
        if twin.key == position.key and are_equal(moves_of(twin), moves_of(position)):
            return twin
    # It holds something that cannot be copied, or that equals only itself: copy just what surrounds that.
    if isinstance(position, tuple):
        return _containers_copied(position)
    twin = copy.copy(position)
    getattr(twin, "__dict__", {}).update(_containers_copied(getattr(position, "__dict__", {})))
    return twin


def _containers_copied(value: Any) -> Any:
    if type(value) in (list, set, tuple):
        return type(value)(map(_containers_copied, value))
    if type(value) is dict:
        return {name: _containers_copied(item) for name, item in value.items()}
    if hasattr(value, "_make"):
        return value._make(map(_containers_copied, value))
    return copy.copy(value) if hasattr(value, "tolist") else value
