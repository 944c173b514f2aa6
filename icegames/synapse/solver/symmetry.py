"""Mirror images and turns of a state, which all have the same verdict."""

from functools import cache

from icegames.synapse.solver.state import State

Symmetry = tuple[int, ...]
"""Where each of the 64 squares goes."""


def symmetries(squares: int) -> tuple[Symmetry, ...]:
    """The eight ways to lay the smallest rectangle around `squares` in the corner a1."""
    rows = [row for row, bits in enumerate(squares.to_bytes(8, "little")) if bits]
    for shift in (32, 16, 8):
        squares |= squares >> shift
    columns = [column for column in range(8) if squares >> column & 1]
    return _symmetries(columns[0], columns[-1], rows[0], rows[-1])


@cache
def _symmetries(left: int, right: int, bottom: int, top: int) -> tuple[Symmetry, ...]:
    columns = [(column - left) % 8 for column in range(8)], [(right - column) % 8 for column in range(8)]
    rows = [(row - bottom) % 8 for row in range(8)], [(top - row) % 8 for row in range(8)]
    return tuple(
        tuple(across * column + up * row for row in new_rows for column in new_columns)
        for across, up in ((1, 8), (8, 1))
        for new_rows in rows
        for new_columns in columns
    )


def image(squares: int, symmetry: Symmetry) -> int:
    return sum(1 << new for old, new in enumerate(symmetry) if squares >> old & 1)


def canonical(state: State) -> State:
    """One state that stands for all its images."""
    ways = symmetries(state.free | 1 << state.square)
    square = min(way[state.square] for way in ways)
    free = min(image(state.free, way) for way in ways if way[state.square] == square)
    return state._replace(free=free, square=square)
