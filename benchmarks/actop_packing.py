"""The perfect tower solver, beside xcover and OR-Tools' CP-SAT on the same exact cover problem."""

import subprocess
import sys
import warnings
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median

import xcover
from ortools.sat.python import cp_model

from benchmarks.report import report, timed
from icegames.actop import PROFESSIONAL, STANDARD, PieceSet, Tower, packing
from icegames.actop.packing.box import SQUARES, bits, mask_of
from icegames.actop.packing.counting import count_by_search
from icegames.actop.packing.puzzle import puzzle_of
from icegames.search.budget import Meter

OUR_TOWERS, PEER_TOWERS = 10_000_000, 200_000
HINTS, PEER_HINTS = 300, 12

# ru_maxrss is inherited from the parent process on Linux; VmHWM is not.
IN_A_NEW_PROCESS = """
import re, time
from pathlib import Path
start = time.perf_counter()
from icegames import actop
from icegames.search.budget import Meter
meter = Meter.of(None)
answer = {call}
seconds = time.perf_counter() - start
print(answer, meter.nodes, seconds, re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def in_a_new_process(call: str) -> tuple[int, int, float, float]:
    """The call's answer, its nodes, its seconds with the imports, and the process's peak in MB."""
    output = subprocess.check_output([sys.executable, "-c", IN_A_NEW_PROCESS.format(call=call)], text=True)
    answer, nodes, seconds, kilobytes = output.split()
    return int(answer), int(nodes), float(seconds), int(kilobytes) / 1000


def cp_sat(tower: Tower, pieces: PieceSet) -> tuple[bool, float, int]:
    """Whether the tower can be finished, the seconds to solve (not to build the model), and the branches."""
    puzzle, model = puzzle_of(pieces), cp_model.CpModel()
    chosen = {mask: model.new_bool_var("") for mask in puzzle.kind_of}
    for cell in bits(puzzle.box):
        model.add_exactly_one(variable for mask, variable in chosen.items() if mask >> cell & 1)
    for masks, count in zip(puzzle.placements, puzzle.stock, strict=True):
        model.add(sum(chosen[mask] for mask in masks) == count)
    for piece in tower.pieces:
        model.add(chosen[mask_of(piece.cells)] == 1)
    solver = cp_model.CpSolver()
    status, seconds = timed(lambda: solver.solve(model))
    return status == cp_model.OPTIMAL, seconds, solver.num_branches


def xcover_rate() -> float:
    puzzle = puzzle_of(STANDARD)
    options = [[SQUARES * puzzle.height + kind, *bits(mask)] for mask, kind in puzzle.kind_of.items()]
    with warnings.catch_warnings(action="ignore"):
        next(xcover.covers(options))
    listed, seconds = timed(lambda: sum(1 for _ in islice(xcover.covers(options), PEER_TOWERS)))
    return listed / seconds


def listing(peer_rate: float) -> None:
    meter = Meter.of(None)

    def as_arrays() -> int:
        listed, batches = 0, packing.perfect_tower_arrays(STANDARD, meter)
        while listed < OUR_TOWERS:
            listed += len(next(batches))
        return listed

    listed, seconds = timed(as_arrays)
    ratio = listed / seconds / peer_rate
    report(
        "Listing perfect towers, as arrays",
        f"{listed / seconds:,.0f} a second ({listed:,} towers, {meter.nodes:,} nodes, {seconds:.1f} s); "
        f"xcover {peer_rate:,.0f} a second; {ratio:.0f} times its rate",
    )
    listed, seconds = timed(lambda: sum(1 for _ in islice(packing.perfect_towers(), 20_000)))
    report("Listing perfect towers, as Tower objects", f"{listed / seconds:,.0f} a second")


def counting(peer_rate: float) -> None:
    towers, nodes, seconds, megabytes = in_a_new_process(
        "actop.count_perfect_towers(budget=meter, progress=False)"
    )
    report(
        "Counting the standard set's towers, in a new process",
        f"{towers:,} in {seconds:.1f} s, {nodes:,} nodes, peak {megabytes:.0f} MB; "
        f"xcover would list them in {towers / peer_rate / 3600:.0f} hours",
    )
    if "--check" in sys.argv:
        meter = Meter.of(None)
        again, seconds = timed(lambda: count_by_search(puzzle_of(STANDARD), meter, 800_000_000))
        figure = f"{again:,} in {seconds:.0f} s, {meter.nodes:,} nodes"
        report("The same by depth-first search, in 800 MB", figure)
        assert again == towers, "the two methods must count the same towers"


def first_tower() -> None:
    meter = Meter.of(None)
    _, seconds = timed(lambda: next(packing.perfect_towers(PROFESSIONAL, meter)))
    _, peer, branches = cp_sat(Tower(), PROFESSIONAL)
    report(
        "First professional tower",
        f"{seconds:.3f} s, {meter.nodes:,} nodes; CP-SAT {peer:.2f} s, {branches:,} branches",
    )


def partial_towers() -> Iterator[Tower]:
    """One to six standard pieces, each anywhere that it fits. Some can be finished, and some cannot."""
    puzzle, random = puzzle_of(STANDARD), Random(0)
    for number in range(HINTS):
        masks: list[int] = []
        for placements in random.sample(puzzle.placements, 1 + number % 6):
            if free := [mask for mask in placements if not mask & sum(masks)]:
                masks.append(random.choice(free))
        yield puzzle.tower(masks)


def hint(tower: Tower) -> tuple[bool, float, int]:
    meter = Meter.of(None)
    finished, seconds = timed(lambda: packing.complete_tower(tower, STANDARD, meter))
    return finished is not None, seconds, meter.nodes


def hints() -> None:
    towers = list(partial_towers())
    verdicts, times, nodes = zip(*map(hint, towers), strict=True)
    peer_verdicts, peer_times, _ = zip(
        *(cp_sat(tower, STANDARD) for tower in towers[:PEER_HINTS]), strict=True
    )
    assert peer_verdicts == verdicts[:PEER_HINTS]
    ours, peer = sum(times[:PEER_HINTS]), sum(peer_times)
    report(
        f"A hint in {HINTS} partial standard towers, {verdicts.count(False)} of them dead ends",
        f"median {median(times):.4f} s, worst {max(times):.3f} s, at most {max(nodes):,} nodes; "
        f"the first {PEER_HINTS} in {ours:.3f} s, CP-SAT {peer:.2f} s",
    )
    _, _, seconds, _ = in_a_new_process("len(actop.complete_tower(actop.Tower()).pieces)")
    report("First hint in a new process", f"{seconds:.2f} s")


def main() -> None:
    packing.warm_up()
    peer_rate = xcover_rate()
    listing(peer_rate)
    counting(peer_rate)
    first_tower()
    hints()


if __name__ == "__main__":
    main()
