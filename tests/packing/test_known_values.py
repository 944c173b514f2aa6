"""Counts known from elsewhere, and the two real sets."""

from collections import Counter
from itertools import islice
from math import comb

import pytest

from icegames import actop
from icegames.actop import PROFESSIONAL, STANDARD, Polycube, Tower
from icegames.actop.packing.box import box_rotations
from icegames.actop.packing.counting import count_by_search
from icegames.actop.packing.plain import box_cells
from icegames.actop.packing.puzzle import puzzle_of
from icegames.actop.packing.symmetric import count_fixed
from icegames.errors import OutOfBudget
from icegames.search.budget import Meter

STANDARD_TOWERS = 1_725_104_176
SOMA = [STANDARD[name] for name in ("V3", "L4", "T4", "S4", "Tripod4", "ScrewR4", "ScrewL4")]


def assert_perfect(tower, pieces):
    assert set(Tower.from_cells(tower.pieces).owners) == box_cells(pieces.cubes // 9)
    assert Counter(piece.name for piece in tower.pieces) == Counter(pieces.names)
    assert all(Polycube(*piece).shape == pieces[piece.name].shape for piece in tower.pieces)


def test_the_standard_set(capsys):
    assert actop.count_perfect_towers(STANDARD, progress=False) == STANDARD_TOWERS
    assert actop.count_perfect_towers(up_to_rotation=True, progress=False) == 215_638_022
    assert capsys.readouterr() == ("", "")


def test_the_soma_cube_has_240_solutions_and_their_mirror_images():
    assert actop.count_perfect_towers(SOMA, up_to_rotation=True) == 2 * 240
    assert actop.count_perfect_towers(SOMA) == 48 * 240
    assert count_by_search(puzzle_of(SOMA), Meter.of(None), 10_000) == 48 * 240


def test_dominoes():
    assert actop.count_perfect_towers([STANDARD["I2"]] * 9) == 229
    assert actop.count_perfect_towers([STANDARD["I2"]] * 18) == 117_805


def test_plates_stack_like_a_recurrence():
    """Plates lie flat, or stand three abreast in one of two directions."""
    plate = Polycube("plate", box_cells(1))
    expected = sum(comb(60 - 2 * blocks, blocks) * 2**blocks for blocks in range(21))
    assert actop.count_perfect_towers([plate] * 60) == expected


def test_a_count_beyond_64_bits_is_exact():
    pieces = [STANDARD["V3"]] * 39
    puzzle = puzzle_of(pieces)
    by_recursion = count_fixed(puzzle, box_rotations(puzzle.height)[0], Meter.of(None))
    assert actop.count_perfect_towers(pieces) == by_recursion > 2**64
    with pytest.raises(OutOfBudget, match="too many"):
        count_by_search(puzzle, Meter.of(None), 10**7)


def test_a_mixed_set_counts_alike_both_ways():
    """Long, handed and twin pieces at once, in numbers beyond the plain solver."""
    for names in ("I4 ScrewR4 ScrewL4 O6 O6 Chair6 V3 V3", "I4 ScrewR4 ScrewR4 O6 O6 Chair6 V3 V3"):
        pieces = [PROFESSIONAL[name] for name in names.split()]
        assert (
            actop.count_perfect_towers(pieces)
            == count_by_search(puzzle_of(pieces), Meter.of(None), 10**6)
            > 0
        )


@pytest.mark.parametrize("pieces", [STANDARD, PROFESSIONAL])
def test_both_sets_give_towers(pieces):
    towers = list(islice(actop.perfect_towers(pieces), 50))
    assert len(set(towers)) == 50
    drawn = [actop.random_perfect_tower(pieces, seed) for seed in (1, 2, 1)]
    assert drawn[0] == drawn[2] != drawn[1]
    for tower in (*towers[::10], *drawn):
        assert_perfect(tower, pieces)
    for tower in drawn:
        partial = Tower(tower.pieces[::-3])
        finished = actop.complete_tower(partial, pieces, budget=10**7)
        assert_perfect(finished, pieces)
        assert finished.pieces[: len(partial.pieces)] == partial.pieces


def test_a_cavity_under_the_roof_is_found_at_once():
    around_a_corner = Tower.from_cells([[(1, 0, 10), (1, 1, 10), (0, 1, 10)], [(0, 0, 9), (0, 0, 8)]])
    assert actop.complete_tower(around_a_corner, PROFESSIONAL, budget=10) is None


@pytest.mark.parametrize("names", ["I4 ScrewR4 ScrewL4 O6 O6 O6 O6", "O6 ScrewR4 L4 L4", "V3 V3 I3"])
def test_draws_are_uniform(names):
    pieces = [PROFESSIONAL[name] for name in names.split()]
    towers = [frozenset(tower.pieces) for tower in actop.perfect_towers(pieces)]
    draws = (actop.random_perfect_tower(pieces, seed, uniform=True) for seed in range(15 * len(towers)))
    seen = Counter(frozenset(tower.pieces) for tower in draws)
    assert towers and set(seen) == set(towers)
    chi_square = sum((times - 15) ** 2 / 15 for times in seen.values())
    assert chi_square < len(towers) + 4 * (2 * len(towers)) ** 0.5


def test_standard_towers_are_drawn_uniformly_and_can_be_dropped():
    assert all(actop.drop_order(actop.random_perfect_tower(seed=s, uniform=True)) for s in range(50))


def test_estimates():
    estimate = actop.estimate_perfect_towers(STANDARD, seed=3)
    assert abs(estimate.value - STANDARD_TOWERS) < 4 * estimate.standard_error < STANDARD_TOWERS / 2
    assert estimate == actop.estimate_perfect_towers(STANDARD, seed=3)
    assert "estimate" in repr(estimate)
    with pytest.raises(TypeError):
        int(estimate)
