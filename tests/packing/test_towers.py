"""Canonical towers and drop orders."""

from itertools import permutations
from random import Random

from icegames import actop
from icegames.actop import PROFESSIONAL, STANDARD, Piece, Polycube, Tower


def moved(tower, move):
    return Tower.from_cells([Piece(name, [move(*cell) for cell in cells]) for name, cells in tower.pieces])


def test_a_canonical_tower_forgets_turns_and_order_but_not_mirrors():
    tower = actop.random_perfect_tower(STANDARD, 1, uniform=False)
    canonical = actop.canonical_tower(tower)
    for same in (
        moved(tower, lambda x, y, z: (2 - y, x, z)),
        moved(tower, lambda x, y, z: (y, x, 4 - z)),
        Tower(tower.pieces[::-1]),
        canonical,
    ):
        assert actop.canonical_tower(same) == canonical
    mirrored = actop.canonical_tower(moved(tower, lambda x, y, z: (2 - x, y, z)))
    assert {piece.cells for piece in mirrored.pieces} != {piece.cells for piece in canonical.pieces}


def test_twins_with_different_names_are_interchangeable():
    rods = [[(x, y, 0) for x in range(3)] for y in range(3)]
    towers = [Tower.from_cells(map(Piece, names, rods)) for names in permutations("abc")]
    assert len(set(map(actop.canonical_tower, towers))) == 1


def test_a_completion_takes_the_twins_that_are_left():
    pieces = [Polycube(name, STANDARD["I3"].cells) for name in "abc"]
    partial = Tower.from_cells([Piece("b", [(x, 2, 0) for x in range(3)])])
    assert [piece.name for piece in actop.complete_tower(partial, pieces).pieces] == ["b", "a", "c"]


def lands_in_place(piece, taken):
    sky = range(1, 15)
    clear = not any((x, y, z + lift) in taken for x, y, z in piece.cells for lift in sky)
    return clear and any(z == 0 or (x, y, z - 1) in taken for x, y, z in piece.cells)


def builds(pieces):
    taken = set()
    for piece in pieces:
        if not lands_in_place(piece, taken):
            return False
        taken.update(piece.cells)
    return True


def test_drop_order_agrees_with_trying_every_order():
    pieces = [PROFESSIONAL[name] for name in ("V5", "ScrewR4", "ScrewR4", "I3", "I2")]
    random, verdicts = Random(0), set()
    for whole in actop.perfect_towers(pieces):
        for tower in (whole, Tower(tuple(random.sample(whole.pieces, 3)))):
            order = actop.drop_order(tower)
            verdicts.add((tower is whole, order is None))
            if order is None:
                assert not any(map(builds, permutations(tower.pieces)))
            else:
                assert sorted(order) == list(range(len(tower.pieces)))
                assert builds(tower.pieces[index] for index in order)
    assert len(verdicts) == 4


def test_an_empty_tower_needs_no_drop():
    assert actop.drop_order(Tower()) == ()
