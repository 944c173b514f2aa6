"""The fast solver, and each of its cut-offs, against the plain twin."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from icegames import OutOfBudget
from icegames._jit import kernel
from icegames.search.budget import Meter
from icegames.synapse import Position
from icegames.synapse.solver import fast, table
from icegames.synapse.solver.bitboards import packed, signed
from icegames.synapse.solver.endgame import solve_endgame
from icegames.synapse.solver.fast import FastSolver
from icegames.synapse.solver.state import State
from icegames.synapse.solver.symmetry import canonical, image, symmetries
from tests.search import plain
from tests.solver.samples import after_random_moves, plainly_won, scattered_states, small_positions

ONE_BUCKET, ROOMY = 64, 1 << 20


def ask(solver, state):
    meter = Meter.of(None)
    return solver.wins(state, meter), meter.nodes


@pytest.fixture(scope="module")
def midgames():
    chance = random.Random(1)
    starts = [Position.start(), Position.start(5, 5), Position.start(7, 4, (6, 4, 5))]
    states = [
        State.of(after_random_moves(chance.choice(starts), chance.choice([13, 14]), chance))
        for _ in range(60)
    ]
    verdicts = {state: plainly_won(state) for state in states}
    assert 10 < sum(verdicts.values()) < 50
    return verdicts


def test_the_plain_twin_follows_the_rules():
    for position in small_positions(150, seed=1, most_moves=6):
        assert plainly_won(State.of(position)) == (plain.solve(position).verdict == "win"), position


@pytest.mark.parametrize("table_bytes", [ONE_BUCKET, ROOMY])
def test_any_board_and_any_stash(table_bytes):
    solver = FastSolver(table_bytes)
    for state in map(State.of, small_positions(300, seed=table_bytes, most_moves=11)):
        target = solver.winning_target(state, Meter.of(None))
        assert (target is not None) == plainly_won(state), state
        if target is not None:
            assert [plainly_won(child) for child in state.children() if child.square == target] == [False]


@pytest.mark.parametrize("endgame", [0, 7, 15])
@pytest.mark.parametrize("table_bytes", [ONE_BUCKET, ROOMY])
def test_midgames(midgames, table_bytes, endgame):
    solver = FastSolver(table_bytes, endgame)
    assert {state: ask(solver, state)[0] for state in midgames} == midgames


@kernel(cache=False)
def endgame(free, square, mine, theirs, left):
    return solve_endgame(free, square, mine, theirs, left, 20)[0]


@pytest.mark.parametrize(
    ("left", "count"), [(3, 6000), (5, 2000), (7, 500), (9, 200), (11, 80), (13, 40), (15, 25)]
)
@pytest.mark.slow
def test_the_endgame(left, count):
    wins = 0
    for state in scattered_states(count, left, left, range(12, 36)):
        won = endgame(signed(state.free), state.square, packed(state.mine), packed(state.theirs), left)
        assert won == plainly_won(state), state
        wins += won
    assert count / 10 < wins < count * 9 / 10


def test_a_move_that_allows_a_trap_is_not_searched():
    solver, fired = FastSolver(ONE_BUCKET), 0
    for state in scattered_states(1500, 2, 10, range(10, 24)):
        won, nodes = ask(solver, state)
        assert won == plainly_won(state), state
        traps = [any(not reply.choices() for reply in child.children()) for child in state.children()]
        if traps and all(traps):
            assert nodes == 1
            fired += 1
    assert fired > 50


def test_a_verdict_serves_other_horizons(midgames):
    chance, shared, alone = random.Random(3), 0, 0
    remembering, forgetting = FastSolver(ROOMY, endgame=0), FastSolver(1 << 16, endgame=0)
    for state in list(midgames)[:25]:
        for horizon in chance.sample(range(state.horizon + 1), state.horizon + 1):
            forgetting.forget()
            shorter = state.within(horizon)
            (won, nodes), (won_alone, nodes_alone) = ask(remembering, shorter), ask(forgetting, shorter)
            assert won == won_alone == plainly_won(shorter), shorter
            shared, alone = shared + nodes, alone + nodes_alone
    assert shared < 0.8 * alone


def test_mirror_images_and_turns_share_their_proof(midgames):
    solver, recalled = FastSolver(ROOMY), 0
    for state, won in midgames.items():
        ask(solver, state)
        for way in symmetries(state.free | 1 << state.square):
            turned = state._replace(free=image(state.free, way), square=way[state.square])
            assert canonical(turned) == canonical(state)
            answer, nodes = ask(solver, turned)
            assert answer == won
            recalled += nodes == 1
        assert plainly_won(canonical(state)) == won
    assert recalled > 0.9 * 8 * len(midgames)


def test_threads_that_fight_over_one_bucket(midgames):
    solver = FastSolver(ONE_BUCKET, endgame=0)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda state: ask(solver, state)[0], list(midgames) * 20))
    assert answers == list(midgames.values()) * 20
    assert table._BUSY not in solver._table[1::2]


def test_an_entry_that_another_thread_holds_is_neither_read_nor_written(midgames):
    solver = FastSolver(1 << 12, endgame=0)
    for state in midgames:
        ask(solver, state)
    solver._table[1::2] = table._BUSY
    before = solver._table.copy()
    assert {state: ask(solver, state)[0] for state in midgames} == midgames
    assert (solver._table == before).all()


def test_pausing_changes_nothing(midgames, monkeypatch):
    whole = [ask(FastSolver(1 << 16, endgame=7), state) for state in midgames]
    monkeypatch.setattr(fast, "SLICE", 3)
    assert [ask(FastSolver(1 << 16, endgame=7), state) for state in midgames] == whole


def test_a_budget_in_nodes_stops_the_kernel():
    meter = Meter.of(5000)
    with pytest.raises(OutOfBudget):
        FastSolver(ROOMY, endgame=7).wins(State.of(Position.start().play("a1,1,N")), meter)
    assert 5000 < meter.nodes < 5500


@pytest.mark.parametrize("size", [0, 64, 1000, 3 << 20])
def test_the_table_keeps_to_its_size_and_to_cache_lines(size):
    words = table.new_table(size)
    assert size / 2 < words.nbytes <= max(size, 64)
    assert words.ctypes.data % 64 == 0
