"""Each fast path gives what the plain solver gives."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from icegames.actop import STANDARD, Tower, packing
from icegames.actop.packing import census, completion, cover, listing
from icegames.actop.packing.box import mask_of
from icegames.actop.packing.counting import count_by_search
from icegames.actop.packing.plain import box_cells, fillings
from icegames.actop.packing.puzzle import puzzle_of
from icegames.actop.polycube import shape_of
from icegames.search.budget import Meter


def layout(tower):
    return frozenset(piece.cells for piece in tower.pieces)


def uses_the_set(tower, pieces):
    placed = Counter((piece.name, shape_of(piece.cells)) for piece in tower.pieces)
    return placed == Counter((piece.name, piece.shape) for piece in pieces)


@pytest.mark.parametrize("table_bytes", [1, 100_000])
@pytest.mark.slow
def test_listing(case, table_bytes, monkeypatch):
    monkeypatch.setattr(listing, "DEAD_END_BYTES", table_bytes)
    towers = list(packing.perfect_towers(case.pieces))
    assert Counter(map(layout, towers)) == Counter(case.towers)
    assert all(uses_the_set(tower, case.pieces) for tower in towers[::20])


def test_arrays(case):
    layouts = []
    for batch in packing.perfect_tower_arrays(case.pieces, batch=7):
        assert 1 <= len(batch) <= 7 and batch.shape[1:] == (3, 3, case.height)
        for labels in batch:
            parts = [tuple(map(tuple, np.argwhere(labels == n).tolist())) for n in range(len(case.pieces))]
            layouts.append(frozenset(parts))
        assert list(map(shape_of, parts)) == [piece.shape for piece in case.pieces]
    assert Counter(layouts) == Counter(case.towers)


@pytest.mark.parametrize("fronts_at_once", [3, census.FRONTS_AT_ONCE])
def test_census(case, fronts_at_once, monkeypatch):
    monkeypatch.setattr(census, "FRONTS_AT_ONCE", fronts_at_once if len(case.towers) < 100 else 200)
    assert packing.count_perfect_towers(case.pieces) == len(case.towers)


@pytest.mark.parametrize("table_bytes", [1, 200, 100_000])
def test_count_by_search(case, table_bytes):
    assert count_by_search(puzzle_of(case.pieces), Meter.of(None), table_bytes) == len(case.towers)


def test_burnside_agrees_with_canonical_towers(case):
    families = {packing.canonical_tower(tower) for tower in packing.perfect_towers(case.pieces)}
    assert packing.count_perfect_towers(case.pieces, up_to_rotation=True) == len(families)
    assert {layout(tower) for tower in families} <= case.towers


@pytest.mark.parametrize("uniform", [None, False])
def test_random_towers(case, uniform):
    for seed in range(4):
        tower = packing.random_perfect_tower(case.pieces, seed, uniform=uniform)
        if case.towers:
            assert layout(tower) in case.towers and uses_the_set(tower, case.pieces)
        else:
            assert tower is None


def partial_towers(case, random):
    """Some that can be finished, and some of pieces thrown in anywhere."""
    puzzle = puzzle_of(case.pieces)
    for tower in random.sample(sorted(map(sorted, case.towers)), min(3, len(case.towers))):
        yield Tower.from_cells(random.sample(tower, random.randint(0, len(tower))))
    for _ in range(8):
        masks = []
        for piece in random.sample(list(case.pieces), min(len(case.pieces), random.randint(0, 2))):
            if free := [m for m in puzzle.placements[puzzle.shapes.index(piece.shape)] if not m & sum(masks)]:
                masks.append(random.choice(free))
        yield puzzle.tower(masks)


@pytest.mark.parametrize("search", ["both", "attempts that forget", "exhaustive"])
def test_completion(case, search, monkeypatch):
    if search == "attempts that forget":
        monkeypatch.setattr(completion, "ATTEMPT_NODES", 3)
        monkeypatch.setattr(completion, "ATTEMPTS_ALONE", 10**9)
        monkeypatch.setattr(cover, "MOST_DEAD_ENDS", 5)
    if search == "exhaustive":
        monkeypatch.setattr(completion, "ATTEMPT_NODES", 0)
        monkeypatch.setattr(completion, "TABLE_BYTES", 1000)
    for partial in partial_towers(case, Random(0)):
        tower = packing.complete_tower(partial, case.pieces)
        assert (tower is not None) == any(layout(partial) <= whole for whole in case.towers)
        if tower is not None:
            assert layout(tower) in case.towers and tower.pieces[: len(partial.pieces)] == partial.pieces


def test_completion_in_the_standard_set_and_its_cut_offs(monkeypatch):
    fired = Counter()

    def watch(name):
        cut_off = getattr(cover.Cover, name)

        def watched(*arguments):
            fired[name, (verdict := cut_off(*arguments))] += 1
            return verdict

        monkeypatch.setattr(cover.Cover, name, watched)

    watch("_wrong_colours")
    watch("_wrong_volumes")
    random, puzzle, verdicts = Random(1), puzzle_of(STANDARD), Counter()
    for seed in range(60):
        # Take five pieces out of a tower, and put one back anywhere.
        masks = [mask_of(p.cells) for p in packing.random_perfect_tower(seed=seed, uniform=False).pieces]
        random.shuffle(masks)
        kept, moved = masks[5:], puzzle.placements[puzzle.kind_of[masks[0]]]
        partial = puzzle.tower([*kept, random.choice([m for m in moved if not m & sum(kept)])])
        left = [piece for piece in puzzle.pieces if piece.name not in dict(partial.pieces)]
        expected = any(fillings(box_cells(5).difference(partial.owners), left))
        assert (packing.complete_tower(partial) is not None) == expected
        verdicts[expected] += 1
    assert verdicts[True] and verdicts[False]
    assert fired["_wrong_colours", True] and fired["_wrong_volumes", True]


def test_estimate(case):
    estimate = packing.estimate_perfect_towers(case.pieces, runs=12)
    assert estimate.value == pytest.approx(len(case.towers), abs=6 * estimate.standard_error + 1e-6)
