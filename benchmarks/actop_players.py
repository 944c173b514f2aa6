"""Each ACTOP computer player against the one before it, and how often the cooperative hint succeeds."""

import argparse
import statistics
from functools import partial

from benchmarks.report import report, timed
from icegames import OutOfBudget, actop

HINT_BUDGET = 3000


def match(stronger: str, weaker: str, games: int, mode: str = "competitive") -> tuple[int, list[float]]:
    """The stronger player's wins, with seats swapped each game, and the seconds that its turns took."""
    wins, seconds = 0, []
    for seed in range(games):
        game, seat = actop.Game(mode, seed=seed), seed % 2
        players = {seat: actop.computer(stronger, seed), 1 - seat: actop.computer(weaker, games + seed)}
        while not game.position.is_over:
            mover = game.position.seat
            _, took = timed(partial(game.play_turn, players[mover]))
            if mover == seat:
                seconds.append(took)
        wins += seat in game.position.winners
    return wins, seconds


def hints(games: int, turns: int) -> None:
    """The hint, asked after some turns of careful random play."""
    answers, seconds = [], []
    for seed in range(games):
        game, player = actop.Game("cooperative"), actop.computer("careful", seed)
        while game.position.turn < turns and not game.position.is_over:
            game.play_turn(player)
        if not game.position.is_over:
            answer, took = timed(partial(_hint, game.position, seed))
            answers.append(answer)
            seconds.append(took)
    counts = ", ".join(f"{answers.count(kind)} {kind}" for kind in ("found", "proved impossible", "unknown"))
    report(f"cooperative hint after {turns} turns", f"{counts}; median {statistics.median(seconds):.2f} s")


def _hint(position: actop.Position, seed: int) -> str:
    try:
        return "proved impossible" if actop.find_completion(position, HINT_BUDGET, seed) is None else "found"
    except OutOfBudget:
        return "unknown"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--chance", action="store_true", help="also play the chance mode, which is slower")
    options = parser.parse_args()
    games = options.games
    for mode in ["competitive", *["chance"] * options.chance]:
        for stronger, weaker in (("careful", "careless"), ("strategist", "careful")):
            wins, seconds = match(stronger, weaker, games, mode)
            work = f"{mode}: {stronger} against {weaker}"
            report(work, f"{wins} wins of {games}")
            report("  its turn", f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.2f} s")
    for turns in (0, 4, 7):
        hints(max(4, games // 4), turns)


if __name__ == "__main__":
    main()
