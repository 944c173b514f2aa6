"""Seeded ACTOP towers for the benchmarks."""

from collections.abc import Iterator
from random import Random

from icegames import actop


def random_drops(count: int, seed: int = 0) -> Iterator[actop.Tower]:
    """Each is a standing tower from its own game of careful random play, plus one random legal drop."""
    random = Random(seed)
    for _ in range(count):
        game, player = actop.Game("cooperative"), actop.computer("careful", random.getrandbits(32))
        standing = []
        while not game.play_turn(player).is_over:
            standing.append(game.position)
        position = random.choice(standing or [game.root.position])
        yield position.tower.with_piece(random.choice(position.placements()).piece)


def finished_towers(pieces: actop.PieceSet, count: int) -> list[actop.Tower]:
    """Complete chimneys, stones included."""
    return [actop.random_endgame(0, seed, pieces=pieces).tower for seed in range(count)]
