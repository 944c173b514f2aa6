"""Seeded random Synapse-Ice positions for the benchmarks."""

import random

from icegames.synapse import Position


def after_random_moves(moves: int, chance: random.Random) -> Position:
    """An unfinished 6x5 position."""
    while True:
        position = Position.start()
        while len(position.moves) < moves and not position.is_over:
            position = position.play(chance.choice(position.legal_moves()))
        if not position.is_over:
            return position


def from_a_random_game(chance: random.Random) -> Position:
    """Any unfinished position of a random 6x5 game, the empty board included."""
    line = [Position.start()]
    while not line[-1].is_over:
        line.append(line[-1].play(chance.choice(line[-1].legal_moves())))
    return chance.choice(line[:-1])
