"""Reading each kind of file at its usual size, then ten and a hundred times that, where its limit allows."""

import random
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count

from benchmarks.report import report, timed
from icegames import actop, synapse
from icegames.course.progress import Progress


def synapse_record(moves: int) -> str:
    chance, game = random.Random(0), synapse.Game(synapse.Position.chessboard(7))
    while len(game.nodes) <= moves:
        if game.position.is_over:
            game.go_to(chance.choice(game.nodes))
        else:
            game.play(chance.choice(game.position.legal_moves()))
    return game.to_text()


def actop_record(steps: int) -> str:
    """Careful games as variations of one another, so that every step costs a stability check."""
    game, seeds = actop.Game(seed=0), count()
    while len(game.nodes) <= steps:
        if game.position.is_over:
            game.go_to(game.root)
        game.play_turn(actop.computer("careful", next(seeds)))
    return game.to_text()


def piece_set(pieces: int) -> str:
    shapes = actop.polycubes(5) + actop.polycubes(6)
    cells = (" ".join(",".join(map(str, cell)) for cell in shape.cells) for shape in shapes[:pieces])
    return "\n".join(f"Shape{number}: {text}" for number, text in enumerate(cells))


def progress(exercises: int) -> str:
    lines = (f"Lesson 1, exercise_{number}: solved, tries 2, hints 1" for number in range(exercises))
    return "\n".join(["icegames progress, format 1", "Name: Zoé", *lines])


def with_gap(gap: str, length: int) -> str:
    return f"b1,1,E{gap * length}c1,2,W"


def cost(read: Callable[[str], object], text: str) -> tuple[float, float]:
    """The best of three times in milliseconds, and the peak of memory in megabytes."""
    seconds = min(timed(partial(read, text))[1] for _ in range(3))
    tracemalloc.start()
    read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds * 1000, peak / 2**20


def compare(unit: str, sizes: list[int], write: Callable[[int], str], read: Callable[[str], object]) -> None:
    costs = {size: cost(read, write(size)) for size in sizes}
    report(unit, "; ".join(f"{size:,}: {ms:.1f} ms, {mb:.2f} MB" for size, (ms, mb) in costs.items()))


if __name__ == "__main__":
    compare("Synapse-Ice record, by moves", [30, 300, 3000], synapse_record, synapse.Game.from_text)
    compare("ACTOP record, by steps", [24, 240, 2400], actop_record, actop.Game.from_text)
    for name, gap in (("spaces", " "), ("carriage returns", "\r")):
        compare(f"A run of {name}", [3000, 30_000, 300_000], partial(with_gap, gap), synapse.Game.from_text)
    compare("Piece set, by pieces", [6, 60], piece_set, actop.PieceSet.from_text)
    compare("Progress, by exercises", [80, 800], progress, Progress.from_text)
