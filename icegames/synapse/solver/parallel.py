"""Long solves: many states on all cores, with a progress bar and a checkpoint."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread

from icegames._jit import cores
from icegames.locale import format_number, tr
from icegames.search.budget import Budget, Meter, stopped_by
from icegames.search.progress import progress_bar
from icegames.synapse.solver import new_solver
from icegames.synapse.solver.checkpoint import Checkpoint
from icegames.synapse.solver.plain import StateSolver
from icegames.synapse.solver.state import State
from icegames.synapse.solver.symmetry import canonical

LONG_MEGABYTES = 256


class LongSolve:
    """Solves states a thread each, over one table. `meter.nodes` counts the work of all threads."""

    def __init__(
        self,
        checkpoint: Checkpoint | None = None,
        megabytes: int = LONG_MEGABYTES,
        threads: int | None = None,
        progress: bool = True,
        solver: StateSolver | None = None,
    ) -> None:
        self._checkpoint = checkpoint or Checkpoint()
        self._solver = solver or new_solver(megabytes)
        self._threads = threads or cores()
        self._progress = progress
        self.meter = Meter(Budget())

    def solve(self, states: Iterable[State], title: str, until_lost: bool = False) -> dict[State, int | None]:
        """Each canonical state's winning target, or None. `until_lost` stops at the first None."""
        wanted, solved = list(dict.fromkeys(map(canonical, states))), self._checkpoint.solved
        waiting = deque(state for state in wanted if state not in solved)
        if until_lost and any(solved[state] is None for state in wanted if state in solved):
            waiting.clear()
        left, total = len(waiting), len(wanted)
        with (
            progress_bar(total, title, self._progress, done=total - left, delay=1, stays=True) as bar,
            self._workers(waiting) as next_result,
        ):
            while left:
                if result := next_result():
                    self._checkpoint.add(*result)
                    left = 0 if until_lost and result[1] is None else left - 1
                bar.set_postfix_str(tr("solver.nodes", nodes=format_number(self.meter.nodes)), refresh=False)
                bar.update(result is not None)
        return {state: solved[state] for state in wanted if state in solved}

    @contextmanager
    def _workers(self, waiting: deque[State]) -> Iterator[Callable[[], tuple[State, int | None] | None]]:
        """Threads that empty `waiting`, and a function that waits a moment for their next result."""
        stop, nodes_before = Event(), self.meter.nodes
        results: SimpleQueue[tuple[State, int | None] | Exception] = SimpleQueue()
        with stopped_by(stop):
            meters = [Meter(Budget()) for _ in range(min(self._threads, len(waiting)))]

        def work(meter: Meter) -> None:
            try:
                while state := _next_of(waiting):
                    results.put((state, self._solver.winning_target(state, meter)))
            except Exception as error:
                results.put(error)

        def next_result() -> tuple[State, int | None] | None:
            result = None
            with suppress(Empty):
                result = results.get(timeout=0.1)
            if isinstance(result, Exception):
                raise result
            self.meter.spend(nodes_before + sum(meter.nodes for meter in meters) - self.meter.nodes)
            return result

        threads = [Thread(target=work, args=(meter,), daemon=True) for meter in meters]
        try:
            for thread in threads:
                thread.start()
            yield next_result
        finally:
            stop.set()
            for thread in threads:
                if thread.is_alive():
                    thread.join()


def _next_of(waiting: deque[State]) -> State | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
