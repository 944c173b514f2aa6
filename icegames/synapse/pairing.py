"""Pairings: the squares split into pairs, each one pyramid's aim apart.

Whoever can always aim at the partner of their square always has a move, and so wins, if their stash lasts.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from icegames.errors import OutOfBudget, SettingError, checked_seed, excerpt, not_wanted
from icegames.search.bots import named_bot
from icegames.search.budget import BudgetLike, Meter, raise_if_cancelled
from icegames.search.protocol import Bot
from icegames.synapse.moves import SIZES, Move, Square
from icegames.synapse.position import Position
from icegames.synapse.solver.state import checked_position

Pair = tuple[Square, Square]
Mix = tuple[int, ...]
"""How many pairs have length 1, 2 and 3."""

BOT_BUDGET = 50_000


def length(pair: Pair) -> int:
    return abs(pair[0].column - pair[1].column) + abs(pair[0].row - pair[1].row)


def _is_pair(pair: object) -> bool:
    return isinstance(pair, Sequence) and len(pair) == 2 and all(isinstance(end, Square) for end in pair)


class _Pairing(NamedTuple):
    position: Position
    pairs: tuple[Pair, ...]
    left_out: Square | None


class Pairing(_Pairing):
    """The empty squares of `position` in pairs, but for `left_out`."""

    __slots__ = ()

    def __new__(cls, position: Position, pairs: Iterable[Pair], left_out: Square | None = None) -> Self:
        if not isinstance(pairs, Iterable) or not all(map(_is_pair, given := tuple(pairs))):
            raise not_wanted("pairs", pairs, "synapse.some_pairs")
        if not isinstance(left_out, Square | None):
            raise not_wanted("left_out", left_out, "synapse.a_square")
        return cls._make((checked_position(position), given, left_out))

    @property
    def mix(self) -> Mix:
        return tuple(sum(length(pair) == size for pair in self.pairs) for size in SIZES)

    def partner(self, square: Square | str) -> Square | None:
        if not isinstance(square, Square | str | None):  # None is the target of an empty board.
            raise not_wanted("square", square, "synapse.a_square")
        name = str(square).strip().lower()
        return next((b for pair in self.pairs for a, b in (pair, pair[::-1]) if str(a) == name), None)

    def plot(self, ax: Any = None) -> Any:
        from icegames.draw.synapse.pairing import plot_pairing

        return plot_pairing(self, ax)

    def __repr__(self) -> str:
        left_out = f", left_out={self.left_out}" if self.left_out else ""
        return f"Pairing({' '.join(f'{a}-{b}' for a, b in self.pairs)}, mix={self.mix}{left_out})"


class PairingCounts(dict[Mix, int]):
    """The number of pairings for each mix. A mix that has none gives 0."""

    def __missing__(self, mix: Mix) -> int:
        return 0

    @property
    def total(self) -> int:
        return sum(self.values())

    def polynomial(self) -> Any:
        """A sympy expression, where the coefficient of x1**a * x2**b * x3**c counts the mix (a, b, c)."""
        import sympy

        return sympy.Poly.from_dict(dict(self), sympy.symbols("x1 x2 x3")).as_expr()


class _Board:
    """The squares to pair, numbered across the short side, so that partners have near numbers."""

    def __init__(self, board: Position | int, height: int | None, left_out: Square | str | None) -> None:
        self.position = board if isinstance(board, Position) else Position.start(board, height)  # type: ignore[arg-type]
        if height is not None and height != self.position.height:
            raise not_wanted("height", height, "synapse.no_height")
        squares = [square for square in self.position.squares if not square.bit & self.position.occupied]
        self.left_out = squares[0] if len(squares) % 2 else None
        if left_out is not None:
            self.left_out = next(
                (each for each in squares if str(each) == str(left_out).strip().lower()), None
            )
            if self.left_out is None:
                raise SettingError("search.not_a_square", value=excerpt(repr(left_out)))
            if len(squares) % 2 == 0:
                raise SettingError("search.odd_squares", square=self.left_out)
        self.squares = [square for square in squares if square != self.left_out]
        if self.position.width < self.position.height:
            self.squares.sort(key=lambda square: square[::-1])
        self.later = [
            [
                (other, length((a, b)))
                for other, b in enumerate(self.squares)
                if other > number and (a.column == b.column or a.row == b.row) and length((a, b)) in SIZES
            ]
            for number, a in enumerate(self.squares)
        ]
        """For each square, its possible partners with a higher number, and how far they are."""

    def colours_allow(self, mix: Sequence[int]) -> bool:
        """Only a 2-step stays on one colour, so the 2-steps must make up the gap between the colours."""
        gap = abs(sum((-1) ** (square.column + square.row) for square in self.squares)) // 2
        return mix[1] >= gap and (mix[1] - gap) % 2 == 0


def count_pairings(
    width: Position | int,
    height: int | None = None,
    *,
    left_out: Square | str | None = None,
    budget: BudgetLike = 1_000_000,
) -> PairingCounts:
    """Count the pairings of a board, or of a position's empty squares, by their mix of lengths.

    With an odd number of squares, `left_out` (by default the first, a1) stays single.

    >>> synapse.count_pairings(2, 3).total
    4
    """
    board, meter = _Board(width, height, left_out), Meter.of(budget)
    pairs = len(board.squares) // 2
    # One long integer holds a count for every mix, each in its own run of bits, so adding a pair is a shift.
    bits = (6**pairs).bit_length()
    shifts = {1: 0, 2: bits, 3: bits * (pairs + 1)}
    ways = {0: 1}
    for number, partners in enumerate(board.later):
        following: dict[int, int] = defaultdict(int)
        for taken, counts in ways.items():
            meter.spend()
            if taken & 1:
                following[taken >> 1] += counts
                continue
            for other, size in partners:
                if not taken & (bit := 1 << (other - number)):
                    following[(taken | bit) >> 1] += counts << shifts[size]
        ways = following
    mixes = [
        (pairs - two - three, two, three) for two in range(pairs + 1) for three in range(pairs + 1 - two)
    ]
    found = {
        mix: ways.get(0, 0) >> (mix[1] * shifts[2] + mix[2] * shifts[3]) & (2**bits - 1) for mix in mixes
    }
    return PairingCounts({mix: found[mix] for mix in sorted(mixes, reverse=True) if found[mix]})


def pairings(
    width: Position | int,
    height: int | None = None,
    *,
    mix: Sequence[int] | None = None,
    stash: int | Sequence[int] | None = None,
    left_out: Square | str | None = None,
    budget: BudgetLike = None,
) -> Iterator[Pairing]:
    """The pairings one by one: all of them, those with exactly this `mix`, or those that fit a `stash`.

    >>> next(synapse.pairings(4, 3, stash=5)).partner("a1")
    a2
    """
    board = _Board(width, height, left_out)
    pairs = len(board.squares) // 2
    limits = _three("stash", (stash,) * 3 if isinstance(stash, int) else stash) or (pairs,) * 3
    exact = _three("mix", mix)
    if exact:
        limits = tuple(map(min, limits, exact))
    too_few = sum(limits) < pairs or (sum(limits) == pairs and not board.colours_allow(limits))
    if too_few or (exact and sum(exact) != pairs):
        return iter(())
    found = _complete(board, 0, limits, set(), Meter.of(budget))
    return (Pairing._make((board.position, chosen, board.left_out)) for chosen in found)


def _three(name: str, counts: Any) -> Mix | None:
    if counts is None:
        return None
    if not (
        isinstance(counts, Sequence) and len(counts) == 3 and all(type(n) is int and n >= 0 for n in counts)
    ):
        raise SettingError("search.not_a_mix", name=name, value=excerpt(repr(counts)))
    return tuple(counts)


def _complete(
    board: _Board, taken: int, left: Mix, dead_ends: set[tuple[int, Mix]], meter: Meter
) -> Iterator[tuple[Pair, ...]]:
    first = (~taken & (taken + 1)).bit_length() - 1
    if first == len(board.squares):
        yield ()
        return
    if (taken, left) in dead_ends:
        return
    meter.spend()
    dead = True
    # Scarce lengths are spent last. Otherwise short pairs come first, being the easiest to see.
    needed = (len(board.squares) - taken.bit_count()) // 2
    for other, size in sorted(
        board.later[first], key=lambda each: (-min(needed, left[each[1] - 1]), each[1])
    ):
        if left[size - 1] and not taken >> other & 1:
            fewer = (*left[: size - 1], left[size - 1] - 1, *left[size:])
            for rest in _complete(board, taken | 1 << first | 1 << other, fewer, dead_ends, meter):
                dead = False
                yield (board.squares[first], board.squares[other]), *rest
    if dead:
        dead_ends.add((taken, left))


def pairing_bot(pairing: Pairing | None = None, *, seed: int | None = None) -> Bot:
    """Aims at its square's partner, and plays at random when it cannot.

    With no pairing given, it looks at each turn for one of the empty squares that fits its stash.
    """
    if pairing is not None and not isinstance(pairing, Pairing):
        raise SettingError("search.not_a_pairing", value=excerpt(repr(pairing)))

    def choose(position: Position, dice: random.Random) -> Move:
        moves = checked_position(position).legal_moves()
        plan = pairing or _plan(position)
        return dice.choice(
            [move for move in moves if plan and plan.partner(move.square) == move.target] or moves
        )

    return named_bot("pairing", choose, checked_seed(seed))


def _plan(position: Position) -> Pairing | None:
    if (len(position.squares) - len(position.moves)) % 2:
        return None
    meter = Meter.of(BOT_BUDGET)
    with suppress(OutOfBudget):
        return next(pairings(position, stash=position.stash_of(position.to_move), budget=meter), None)
    raise_if_cancelled(meter)
    return None
