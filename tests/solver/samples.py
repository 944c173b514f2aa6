"""Seeded random positions and states, small enough for the plain solvers."""

import random

from icegames.search.budget import Meter
from icegames.synapse import Position, SharedStashPosition
from icegames.synapse.solver.plain import PlainSolver
from icegames.synapse.solver.state import State


def after_random_moves(start, moves, chance):
    while True:
        position = start
        while len(position.moves) < moves and not position.is_over:
            position = position.play(chance.choice(position.legal_moves()))
        if not position.is_over:
            return position


def small_positions(count, seed, most_moves=8):
    """Any board, any stash, both variants, finished games too."""
    chance = random.Random(seed)
    for _ in range(count):
        kind = chance.choice([Position, Position, SharedStashPosition])
        stash = [chance.randint(1, kind.MAX_STASH) for _ in range(3)]
        position = kind.start(chance.randint(2, 8), chance.randint(2, 8), stash)
        position = position.play(chance.choice(position.legal_moves()))
        while not position.is_over and State.of(position).most_moves > most_moves:
            position = position.play(chance.choice(position.legal_moves()))
        yield position


def scattered_states(count, seed, pyramids, free_squares):
    """States of the real game with this many pyramids left, on a chessboard with holes anywhere."""
    chance = random.Random(seed)

    def stash(total):
        sizes = chance.sample([0, 1, 2] * 7, total)
        return tuple(sizes.count(size) for size in range(3))

    for _ in range(count):
        square, *free = chance.sample(range(64), 1 + chance.choice(free_squares))
        mine, theirs = stash((pyramids + 1) // 2), stash(pyramids // 2)
        yield State(sum(1 << bit for bit in free), square, mine, theirs, pyramids)


def plainly_won(state):
    return PlainSolver().wins(state, Meter.of(None))
