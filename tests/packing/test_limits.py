"""Bad input, budgets, interrupts, and life without numba."""

import _thread
import subprocess
import sys
import threading

import pytest

from icegames import actop
from icegames.actop import PROFESSIONAL, STANDARD, Tower, packing
from icegames.actop.packing import counting
from icegames.errors import OutOfBudget, SettingError
from icegames.locale import speaking
from icegames.search.budget import Meter, stopped_by

ROD = [(0, 0, 0), (0, 0, 1), (0, 0, 2), (0, 0, 3)]
DOMINOES = [STANDARD["I2"]] * 9

SEARCHES = [
    lambda pieces, **options: next(packing.perfect_towers(pieces, **options)),
    lambda pieces, **options: next(packing.perfect_tower_arrays(pieces, **options)),
    lambda pieces, **options: packing.complete_tower(Tower(), pieces, **options),
    lambda pieces, **options: packing.random_perfect_tower(pieces, uniform=False, **options),
    packing.count_perfect_towers,
    packing.estimate_perfect_towers,
]


@pytest.mark.parametrize("search", SEARCHES)
def test_every_search_checks_its_set_and_heeds_its_budget(search):
    with pytest.raises(SettingError, match="40 in all"):
        search(STANDARD[:11])
    with pytest.raises(SettingError):
        search("standard")
    with pytest.raises(OutOfBudget, match="3 positions"):
        search(STANDARD, budget=3)
    stop = threading.Event()
    stop.set()
    with stopped_by(stop), pytest.raises(OutOfBudget, match=r"cancelled$"):
        search(STANDARD)


@pytest.mark.parametrize(
    ("tower", "cause"),
    [
        (Tower.from_cells([[(2, 0, 0), (3, 0, 0)]]), "outside the 3×3×5"),
        (Tower.from_cells([[(-1, 0, 0), (0, 0, 0)]]), "outside"),
        (Tower.from_cells([[(0, 0, 4), (0, 0, 5)]]), "outside"),
        (Tower.from_cells([ROD], [(0, 0, 4)]), "no stones"),
        (Tower.from_cells([[(0, 0, 0)]]), "no piece"),
        (Tower.from_cells([ROD, [(1, 0, z) for z in range(4)]]), "more pieces"),
        ([ROD], "tower must be a Tower"),
    ],
)
def test_a_tower_that_is_not_of_the_puzzle_is_refused(tower, cause):
    with pytest.raises(SettingError, match=cause):
        actop.complete_tower(tower)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: actop.canonical_tower(Tower.from_cells([ROD])), "not perfect"),
        (lambda: actop.canonical_tower(Tower()), "not perfect"),
        (lambda: actop.random_perfect_tower(seed="a"), "seed"),
        (lambda: actop.estimate_perfect_towers(runs=1), "runs"),
        (lambda: actop.count_perfect_towers(memory=0), "memory"),
        (lambda: packing.perfect_tower_arrays(batch=0), "batch"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(SettingError, match=cause):
        call()


def test_the_professional_set_is_sent_to_the_estimate():
    meter = Meter.of(None)
    with pytest.raises(OutOfBudget, match="estimate_perfect_towers") as raised:
        actop.count_perfect_towers(PROFESSIONAL, budget=meter)
    assert meter.nodes < 2_000_000
    with speaking("fr"):
        assert "bien trop de tours" in str(raised.value)
    with pytest.raises(OutOfBudget, match="same chance"):
        actop.random_perfect_tower(PROFESSIONAL, uniform=True)


def test_an_estimate_reads_as_one():
    assert repr(packing.Estimate(2.56e24, 2.2e23, 20)).startswith(
        "about 2.6 × 10²⁴ perfect towers (an estimate"
    )
    assert "about 11,000 " in repr(packing.Estimate(11_234.5, 321, 20))
    assert "may still be some" in repr(packing.Estimate(0, 0, 20))


def test_little_memory_changes_no_count(monkeypatch):
    names = "I4 ScrewR4 ScrewL4 L4 T4 S4 P5 O4 V3"
    pieces = [STANDARD[name] for name in names.split()]
    expected, searches, search = actop.count_perfect_towers(pieces), [], counting.count_by_search
    monkeypatch.setattr(counting, "count_by_search", lambda *given: searches.append(1) or search(*given))
    for megabytes in (8, 4, 2, 1):
        assert actop.count_perfect_towers(pieces, memory=megabytes) == expected
    assert 0 < len(searches) < 4


@pytest.mark.parametrize("memory", [1, 64])
def test_an_interrupt_stops_a_count_and_its_threads(memory, monkeypatch):
    spend, threads = Meter.spend, threading.active_count()

    def spend_then_interrupt(meter, nodes=1):
        spend(meter, nodes)
        if meter.nodes > 1_000_000:
            _thread.interrupt_main()

    monkeypatch.setattr(Meter, "spend", spend_then_interrupt)
    with pytest.raises(KeyboardInterrupt):
        actop.count_perfect_towers(memory=memory)
    assert threading.active_count() == threads


def test_work_that_lasts_shows_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(counting, "SECONDS_BEFORE_BAR", 0)
    actop.count_perfect_towers(DOMINOES)
    assert "Counting towers" in capsys.readouterr().err
    actop.count_perfect_towers(DOMINOES, progress=False)
    assert capsys.readouterr().err == ""


def in_a_new_process(code):
    command = [sys.executable, "-W", "error", "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_without_numba():
    code = """
import sys; sys.modules["numba"] = None
from icegames.actop import STANDARD, packing
from icegames.actop.packing import counting, puzzle
from icegames.search.budget import Meter
pieces = [STANDARD["I2"]] * 9
print(len(list(packing.perfect_towers(pieces))), packing.count_perfect_towers(pieces))
print(counting.count_by_search(puzzle.puzzle_of(pieces), Meter.of(None), 1000))
print(str(next(packing.perfect_towers()).pieces).replace(" ", ""))
"""
    first = str(next(packing.perfect_towers()).pieces).replace(" ", "")
    assert in_a_new_process(code) == ["229", "229", "229", first]


def test_a_new_process_finds_the_kernel_cached_and_a_hint_needs_none():
    pytest.importorskip("numba")
    packing.warm_up()
    code = """
import sys
from icegames import actop
actop.complete_tower(actop.Tower())
actop.count_perfect_towers([actop.STANDARD["I2"]] * 9)
print("numba" in sys.modules)
from icegames.actop.packing import kernel, perfect_tower_arrays
next(actop.perfect_towers(actop.PROFESSIONAL)), next(perfect_tower_arrays())
print(len(kernel.explore.stats.cache_hits), len(kernel.explore.stats.cache_misses))
"""
    assert in_a_new_process(code) == ["False", "1", "0"]
