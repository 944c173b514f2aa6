import math
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icegames import SettingError, actop
from icegames.actop.stability import stands
from icegames.actop.statics import cone, exact, nearby
from icegames.actop.statics.equilibrium import Equilibrium
from icegames.actop.statics.proofs import times
from icegames.locale import speaking
from tests.actop.known import TOWERS, careful_game, complete_game

tower_of = actop.Tower.from_cells
POST, BEAM = [(0, 0, 0), (0, 0, 1)], [(0, 0, 2), (1, 0, 2)]


def block(left, length, storey):
    return [(x, 0, storey) for x in range(left, left + length)]


def random_drop(seed):
    random = Random(seed)
    position = careful_game(seed, random.randrange(1, 8)).position
    return position.tower.with_piece(random.choice(position.placements()).piece)


@pytest.mark.parametrize(("tower", "verdict"), TOWERS)
def test_known_verdicts_with_their_proofs(tower, verdict):
    result = actop.check_stability(tower)
    assert result.verdict == verdict
    assert result.verify()
    assert stands(tower) == result.stands
    assert (bool(result.forces), bool(result.falling)) == (verdict != "falls", verdict != "stands")


def test_leaning_never_does_worse_and_proves_it():
    order = ["falls", "knife-edge", "stands"]
    saved = 0
    for number, (tower, verdict) in enumerate(TOWERS):
        result = actop.check_stability(tower, "leaning")
        assert order.index(result.verdict) >= order.index(verdict)
        saved += result.verdict != verdict
        assert (number % 6 and result.verdict == verdict) or result.verify()
    assert saved


def test_a_wall_holds_only_in_the_leaning_model():
    hook, wall = [(0, 0, 0), (0, 0, 1), (1, 0, 1), (2, 0, 1)], [(3, 0, 0), (3, 0, 1), (4, 0, 0), (5, 0, 0)]
    assert actop.check_stability(tower_of([hook, wall])).verdict == "falls"
    assert actop.check_stability(tower_of([hook, wall]), "leaning").verdict == "stands"


def crib(storeys):
    """Three rods to a storey, laid crosswise."""
    rods = ([(i, j, z) for j in range(3)] for z in range(storeys) for i in range(3))
    return [[(y, x, z) if z % 2 else (x, y, z) for x, y, z in rod] for rod in rods]


def raised(pieces, lift):
    return [[(x, y, z + lift) for x, y, z in cells] for cells in pieces]


ARCH = [
    block(-2, 7, 0),
    [(-2, 0, 1), (-2, 0, 2), *block(-1, 2, 2)],
    [(4, 0, 1), (4, 0, 2), *block(1, 3, 2)],
]
LARGE = {
    "a fall at the top": (lambda n: [*crib(n), block(2, 3, n)], "falls"),
    "a fall at the foot": (lambda n: [[(0, 0, 0)], *raised(crib(n), 1)], "falls"),
    "a knife edge at the top": (lambda n: [*crib(n), block(2, 2, n)], "knife-edge"),
    "an arch at the top": (lambda n: crib(n) + raised(ARCH, n), "stands"),
    "a piece in the air": (lambda n: [*crib(n), block(0, 2, n + 1)], "falls"),
}


@pytest.mark.parametrize(("make", "verdict"), LARGE.values(), ids=LARGE)
def test_a_large_tower_leans_only_near_its_trouble(monkeypatch, make, verdict):
    result = actop.check_stability(tower_of(make(12)), "leaning")
    assert result.verdict == verdict and result.verify()
    widths, make_cone = [], cone.Cone.__init__

    def counted(self, columns, units):
        widths.append(len(columns))
        make_cone(self, columns, units)

    monkeypatch.setattr(cone.Cone, "__init__", counted)
    tall = tower_of(make(80))
    assert actop.check_stability(tall, "leaning").verdict == verdict
    assert max(widths, default=0) < len(Equilibrium(tall, 0, friction=True, sides=True)._pushes) / 4


def test_looking_nearby_first_changes_no_verdict(monkeypatch):
    towers = [
        tower_of(crib(6) + raised((p.cells for p in random_drop(seed).pieces), 6)) for seed in range(30)
    ]
    whole = [actop.check_stability(tower, "leaning").verdict for tower in towers]
    monkeypatch.setattr(nearby, "SMALL_TOWER", 0)
    results = [actop.check_stability(tower, "leaning") for tower in towers]
    assert [result.verdict for result in results] == whole and len(set(whole)) == 3
    assert all(result.verify() for result in results[::5])


@given(st.lists(st.lists(st.integers(-2, 2), min_size=5, max_size=5), min_size=1, max_size=6))
def test_many_equations_are_solved_as_few_are(table):
    few = [({unknown: a for unknown, a in enumerate(left) if a}, right) for *left, right in table]
    found = exact.solve_equations(few * (exact._MANY_EQUATIONS + 1))
    assert (found is None) == (exact.solve_equations(few) is None)
    assert not found or all(exact.dot(left, found.numerators) == b * found.denominator for left, b in few)


def test_a_stone_on_nothing_is_named():
    with pytest.raises(SettingError, match="no cube under it"):
        actop.check_stability(tower_of([POST]).with_stone((2, 2, 2)))


@given(st.integers(0, 10**6), st.integers(0, 3), st.booleans(), st.integers(-(10**12), 10**12))
def test_a_verdict_survives_turning_mirroring_and_moving_the_table(seed, turns, mirror, shift):
    def moved(cell):
        x, y, z = cell
        for _ in range(turns):
            x, y = -y, x
        return (-x if mirror else x) + shift, y, z

    tower = random_drop(seed)
    pieces = [list(map(moved, piece.cells)) for piece in tower.pieces]
    other = tower_of(Random(seed).sample(pieces, len(pieces)), map(moved, tower.stones))
    for options in [{}, *([{"model": "leaning"}, {"tilt": 3}] if seed % 4 == 0 else [])]:
        assert (
            actop.check_stability(tower, **options).verdict == actop.check_stability(other, **options).verdict
        )


@pytest.mark.parametrize(("nudge", "verdict"), [(-1, "stands"), (0, "knife-edge"), (1, "falls")])
def test_the_harmonic_stack_is_the_limit(nudge, verdict):
    length, left, blocks = 120, nudge, []
    for storey in range(1, 7):
        left += length // (2 * (7 - storey)) + (nudge if nudge < 0 else 0)
        blocks.append(block(left, length, storey))
    result = actop.check_stability(tower_of([block(-400, 520, 0), *blocks]))
    assert result.verdict == verdict
    assert nudge < 1 or result.motions[0].pieces == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize(("height", "verdict"), [(499, "stands"), (500, "stands"), (501, "knife-edge")])
def test_exactly_on_the_narrowed_edge(height, verdict):
    cells = [(0, 0, z) for z in range(height + 1)] + [(1, 0, z) for z in range(1, height)]
    tower = tower_of([cells])
    assert 1 - actop.centre_of_mass(tower)[0] == Fraction(1, 2 * height)
    assert actop.check_stability(tower).verdict == verdict


def test_a_fall_names_its_hinge():
    result = actop.check_stability(tower_of([POST, BEAM], [(1, 0, 3)]))
    assert result.motions == (((1,), (1, Fraction(1, 2), 2), (0, 1, 0), (0, 0, 0)),)
    assert result.motions[0].velocity((2, 0, 2)) == (0, 0, -1)
    with speaking("fr"):
        assert result.reason.startswith("I2 bascule")


def test_a_lever_lifts_what_is_too_light_to_hold_it():
    lever = [*block(2, 3, 1), (4, 0, 2)]
    pieces = [[(2, 0, 0)], [(0, 0, 0), (0, 0, 1)], lever, block(0, 3, 2)]
    result = actop.check_stability(tower_of(pieces))
    assert result.verdict == "falls"
    assert [motion.pieces for motion in result.motions] == [(2,), (3,)]
    assert result.motions[0].pivot[::2] == (3, 1)
    assert "gives way" in result.reason
    assert result.verify()


@pytest.mark.parametrize("model", ["balance", "leaning"])
def test_nothing_and_things_in_the_air(model):
    assert actop.check_stability(actop.Tower(), model, tilt=5).verify()
    arch = actop.check_stability(tower_of([POST, [(1, 0, 1)], [(3, 0, 1)], block(1, 3, 2)]), model)
    assert (arch.verdict, arch.falling) == ("falls", (1, 2, 3))
    assert "nothing holds them" in arch.reason
    assert arch.verify()


def test_forces_carry_the_whole_weight():
    result = complete_game("professional").position.stability
    assert sum(force.vector[2] for force in result.forces if force.by is None) == 99 + 24 * Fraction(64, 343)


def test_false_proofs_are_rejected():
    held = actop.check_stability(tower_of([POST, BEAM], [(0, 0, 3)]))
    edge = actop.check_stability(tower_of([POST, BEAM]))
    fallen = actop.check_stability(tower_of([POST, BEAM], [(1, 0, 3)]))
    first, turn = held.forces[0], fallen.motions[0]
    nudged = first._replace(vector=times(1 + Fraction(1, 10**30), first.vector))
    forgeries = [
        replace(held, forces=(nudged, *held.forces[1:])),
        replace(held, forces=(*held.forces, first, first._replace(vector=times(-1, first.vector)))),
        replace(held, tilt=10),
        replace(held, verdict=fallen.verdict, motions=fallen.motions),
        replace(edge, verdict=held.verdict),
        replace(edge, verdict=fallen.verdict),
        replace(fallen, motions=(turn._replace(axis=times(-1, turn.axis)),)),
        replace(fallen, motions=(turn._replace(pivot=(0, 0, 2)),)),
        replace(fallen, motions=()),
    ]
    assert [forgery.verify() for forgery in forgeries] == [False] * len(forgeries)


@pytest.mark.parametrize("feasible", [True, False])
def test_a_wrong_answer_from_floating_point_changes_nothing(monkeypatch, feasible):
    random = Random(0)

    def nonsense(self, target, scale):
        columns = random.sample(range(len(self.columns)), min(len(target), len(self.columns)))
        return cone.Guess(feasible, columns, list(target))

    small = [tower for tower, _ in TOWERS if len(tower.pieces) <= 3][::3]
    leaning = [actop.check_stability(tower, "leaning").verdict for tower in small]
    monkeypatch.setattr(cone.Cone, "guess", nonsense)
    for tower, verdict in TOWERS[feasible::2]:
        assert actop.check_stability(tower).verdict == verdict
    results = [actop.check_stability(tower, "leaning") for tower in small]
    assert [result.verdict for result in results] == leaning
    assert all(result.verify() for result in results)


def test_a_difference_too_small_for_floating_point_is_still_seen():
    quadrant = cone.Cone([{0: 1}, {1: 1}], [1, 1])
    assert isinstance(quadrant.decide({0: 10**30, 1: -1}, 10**30), exact.Separator)
    assert quadrant.decide({0: 10**30, 1: 1}, 10**30) == ({0: 10**30, 1: 1}, 1)


@given(st.lists(st.lists(st.integers(-2, 2), min_size=3, max_size=3), min_size=1, max_size=8))
def test_the_exact_simplex_always_gives_a_valid_proof(vectors):
    target, *columns = [{row: value for row, value in enumerate(vector) if value} for vector in vectors]
    proof = exact.simplex(columns, target, 3)
    numbers = proof.numerators
    if isinstance(proof, exact.Mixture):
        assert all(amount > 0 for amount in numbers.values())
        for row in range(3):
            total = sum(amount * columns[index].get(row, 0) for index, amount in numbers.items())
            assert total == target.get(row, 0) * proof.denominator
    else:
        assert exact.dot(target, numbers) < 0 <= min((exact.dot(c, numbers) for c in columns), default=0)


def test_the_margin_of_a_post_and_of_a_slab():
    assert actop.tilt_margin(tower_of([[(0, 0, z) for z in range(4)]])) == pytest.approx(
        math.degrees(math.atan(1 / 4))
    )
    assert actop.tilt_margin(tower_of([block(0, 3, 0)])) == pytest.approx(26.3, abs=0.05)
    assert actop.tilt_margin(tower_of([POST, BEAM])) == 0


@pytest.mark.parametrize("model", ["balance", "leaning"])
def test_the_shaky_table_agrees_with_the_margin(model):
    for number, tower in enumerate([tower for tower, verdict in TOWERS if verdict == "stands"][::3]):
        margin = actop.tilt_margin(tower, model)
        gentle, rough = (actop.check_stability(tower, model, margin + gap) for gap in (-0.01, 0.01))
        assert (gentle.verdict, len(gentle.shakes), rough.verdict, len(rough.shakes)) == (
            "stands",
            8,
            "falls",
            1,
        )
        assert "tilts" in rough.reason
        assert actop.tilt_margin(tower, model, directions=16) <= margin + 1e-3
        assert number != 1 or (gentle.verify() and rough.verify())


def test_the_slow_margin_matches_the_fast_one(monkeypatch):
    tower = tower_of([POST, BEAM], [(0, 0, 3)])
    fast = Equilibrium(tower, 0, friction=True).steepest_slope(8)
    monkeypatch.setattr(cone.highspy.Highs, "getModelStatus", lambda self: None)
    assert Equilibrium(tower, 0, friction=True).steepest_slope(8) == pytest.approx(fast, abs=1e-5)


@pytest.mark.parametrize(
    "options",
    [{"model": "magic"}, {"model": []}, *({"tilt": tilt} for tilt in (-1, 26, math.nan, "3", True))],
)
def test_bad_settings(options):
    with pytest.raises(SettingError):
        actop.check_stability(tower_of([POST]), **options)


def test_a_list_is_not_a_tower():
    with pytest.raises(SettingError, match="from_cells"):
        actop.check_stability([POST])
