"""Ten kernels play at once on one machine: the memory of each, and the delay of a move.

A move is the message that a click sends, timed until the kernel answers with the new screen. The browser and
the network are left out. One kernel alone is the yardstick.
"""

import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import Any

import psutil
from jupyter_client.manager import start_new_kernel

from benchmarks.report import report

MOVES = 12
SECONDS_TO_THINK = (0.5, 1.5)

Screen = dict[str, Any]


class Learner:
    """A kernel with a board in it, driven as a browser would drive it."""

    def __init__(self, code: str) -> None:
        self.manager, self.client = start_new_kernel()
        self.screen: Screen = {}
        self.comm = ""
        self.client.execute(code)
        self.wait_for(bool)

    def wait_for(self, condition: Callable[[Screen], object]) -> None:
        while not condition(self.screen):
            content = self.client.get_iopub_msg(timeout=120)["content"]
            if screen := content.get("data", {}).get("state", {}).get("_screen"):
                self.comm, self.screen = content["comm_id"], screen

    def click(self, command: str, **arguments: object) -> None:
        revision = self.screen["revision"]
        content = {"command": command, "arguments": arguments, "revision": revision}
        message = {"comm_id": self.comm, "data": {"method": "custom", "content": content}}
        self.client.shell_channel.send(self.client.session.msg("comm_msg", message))
        self.wait_for(lambda screen: screen["revision"] != revision)

    def megabytes(self) -> tuple[float, float]:
        """Resident memory, and the part of it that no other kernel shares."""
        memory = psutil.Process(getattr(self.manager.provisioner, "pid", None)).memory_full_info()
        return memory.rss / 2**20, memory.uss / 2**20

    def close(self) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)


def play(seed: int, level: str, together: Barrier) -> tuple[list[float], list[float], tuple[float, float]]:
    learner = Learner(f"import icegames; board = icegames.SynapseBoard(opponent={level!r}, seed={seed})")
    chance, moves, replies = random.Random(seed), [], []
    try:
        together.wait(timeout=300)
        for _ in range(MOVES):
            time.sleep(chance.uniform(*SECONDS_TO_THINK))
            if learner.screen["board"]["over"]:
                learner.click("new_game", **learner.screen["setup"])
            move, start = chance.choice(learner.screen["board"]["moves"]), time.perf_counter()
            learner.click("play", origin=move["square"], target=move["target"])
            moves.append(time.perf_counter() - start)
            learner.wait_for(lambda screen: not screen["thinking"])
            replies.append(time.perf_counter() - start)
        together.wait(timeout=300)
        return moves, replies, learner.megabytes()
    finally:
        learner.close()


def measure(kernels: int, level: str) -> None:
    together = Barrier(kernels)
    with ThreadPoolExecutor(kernels) as pool:
        results = list(pool.map(lambda seed: play(seed, level, together), range(kernels)))
    moves = [seconds for result in results for seconds in result[0]]
    replies = [seconds for result in results for seconds in result[1]]
    resident, own = (max(result[2][part] for result in results) for part in (0, 1))
    report(
        f"{kernels} kernel(s) against the {level} level",
        f"{resident:.0f} MB each at most ({own:.0f} MB unshared); "
        f"a move shows in {statistics.median(moves) * 1000:.0f} ms (worst {max(moves) * 1000:.0f} ms); "
        f"the reply in {statistics.median(replies):.2f} s (worst {max(replies):.2f} s)",
    )


if __name__ == "__main__":
    for count, opponent in [(1, "perfect"), (10, "medium"), (10, "perfect")]:
        measure(count, opponent)
