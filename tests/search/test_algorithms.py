import random
from threading import Event

import pytest

from icegames import OutOfBudget, SettingError, search, synapse
from icegames.locale import speaking
from icegames.search import GameError, Nim, Verdict
from icegames.search.budget import stopped_by
from icegames.search.orders import ORDERS
from icegames.search.trace import ALGORITHMS, trace
from tests.search import plain
from tests.search.games import DIAGRAM_1, RandomGame, Shuttle, Subtraction, TicTacToe

EXACT = [search.minimax, search.alpha_beta, search.memoised, search.backward_induction]


def random_synapse(seed):
    dice, position = random.Random(seed), synapse.Position.start(4, 3, stash=2)
    while len(position.moves) < 4 and not position.is_over:
        position = position.play(dice.choice(position.legal_moves()))
    return position


def follow(position, path):
    for index in path:
        position = position.play(list(position.legal_moves())[index])
    return position


@pytest.mark.parametrize("make", [RandomGame, random_synapse])
def test_every_algorithm_agrees_on_random_games(make):
    verdicts = set()
    for seed in range(60):
        position, memory = make(seed), {}
        truth = plain.solve(position, memory)
        verdicts.add(truth.verdict)
        for algorithm in EXACT:
            result = algorithm(position, order=ORDERS[seed % len(ORDERS)])
            assert result.verdict is truth.verdict
            assert (
                position.is_over or plain.outcome_of(position, result.move, memory).verdict is truth.verdict
            )
        layers = [layer for own in search.attractors(position).values() for layer in enumerate(own)]
        ranks = {p.key: rank for rank, layer in layers for p in layer if not p.is_over}
        assert ranks == {key: o.moves_left for key, o in memory.items() if o.verdict is not Verdict.DRAW}
    assert len(verdicts) == (3 if make is RandomGame else 2)


def test_node_counts_follow_the_tree_and_the_order():
    assert search.minimax(DIAGRAM_1).nodes == 64
    assert search.memoised(synapse.Position.start(3, 3)).nodes == 3214
    counts = {order: search.alpha_beta(DIAGRAM_1, order=order).nodes for order in ORDERS}
    assert counts["best-first"] < counts["given"] < counts["worst-first"] <= 64


def plain_lookahead(position, depth, heuristic):
    sign = 1 if position.to_move == 1 else -1
    if position.is_over:
        return {1: 1, 2: -1, None: 0}[position.winner]
    if depth == 0:
        return sign * heuristic(position) / (1 + abs(heuristic(position)))
    scores = [plain_lookahead(position.play(m), depth - 1, heuristic) for m in position.legal_moves()]
    return max(scores) if sign == 1 else min(scores)


def test_depth_limited_alpha_beta_matches_plain_lookahead_and_claims_only_the_truth():
    def heuristic(position):
        return position.place * 7 % 5 - 2

    for seed in range(80):
        position, depth = RandomGame(seed), 1 + seed % 4
        result = search.alpha_beta(position, depth=depth, heuristic=heuristic)
        assert result.score == pytest.approx(plain_lookahead(position, depth, heuristic))
        assert result.verdict in (Verdict.UNKNOWN, search.solve(position).verdict)


@pytest.mark.parametrize("guess", [float("inf"), 10**400, -1e300, True], ids=["inf", "huge", "low", "bool"])
def test_no_guess_passes_for_a_proof(guess):
    assert search.alpha_beta(Nim(5, 5), depth=1, heuristic=lambda p: guess).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    "options",
    [
        {"heuristic": lambda p: None},
        {"heuristic": lambda p: float("nan")},
        {"heuristic": 3},
        {"order": "best"},
        {"order": lambda p: p.legal_moves()[1:]},
        {"order": lambda p: None},
    ],
)
def test_bad_heuristics_and_orders_are_refused(options):
    with pytest.raises(SettingError):
        search.alpha_beta(Nim(3, 3), depth=1, **options)


@pytest.mark.parametrize("algorithm", EXACT)
def test_exact_searches_stop_at_their_budget(algorithm):
    with pytest.raises(OutOfBudget):
        algorithm(synapse.Position.start(), 50)


def test_mcts_finds_the_win_is_seeded_and_gives_its_best_past_the_budget():
    position = TicTacToe("XX.OO....")
    assert search.mcts(position, playouts=200).move == 2
    assert search.mcts(position, playouts=50, seed=4) == search.mcts(position, playouts=50, seed=4)
    result = search.mcts(synapse.Position.start(), 300)
    assert result.verdict is Verdict.UNKNOWN and result.nodes <= 300
    stop = Event()
    stop.set()
    with stopped_by(stop), pytest.raises(OutOfBudget):
        search.mcts(position)


def test_backward_induction_solves_long_and_looping_games():
    assert search.backward_induction(Subtraction(3500)).verdict is Verdict.LOSS
    assert search.backward_induction(Shuttle(4)).verdict is Verdict.DRAW
    with pytest.raises(GameError, match="backward_induction"):
        search.minimax(Shuttle(4))


def test_attractor_layers_are_the_moves_left():
    layers = search.attractors(DIAGRAM_1)
    assert sum(len(layer) for own in layers.values() for layer in own) == 64
    assert layers[2][6] == [DIAGRAM_1]


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_trace_is_the_real_algorithm_with_its_real_lines(name):
    options = {"playouts": 15} if name == "mcts" else {}
    for position in (DIAGRAM_1, Nim(2, 2), RandomGame(3), TicTacToe("XO.OX.X.O", 2)):
        run = trace(name, position, order="reversed", **options)
        assert run.result == ALGORITHMS[name].run(position, order="reversed", **options)
        assert run.steps[-1].count == run.result.nodes
        source = dict(run.source)
        for step in run:
            assert f'"{step.event}"' in source[step.line] or "probe.visit" in source[step.line]
            assert follow(position, step.path).key == step.position.key
            assert (
                "first" not in step.values or follow(position, step.values["first"]).key == step.position.key
            )
            with speaking("fr"):
                french = step.explanation
            assert french != step.explanation


def test_cuts_account_for_every_node_skipped_and_bounds_are_true():
    bounds = set()
    for position in [DIAGRAM_1, *map(RandomGame, range(60))]:
        run = trace("alpha-beta", position)
        skipped = sum(search.count_tree(follow(position, path)).nodes for step in run for path in step.cut)
        assert run.result.nodes + skipped == search.count_tree(position).nodes
        for step in (step for step in run if step.event == "solved"):
            gap = search.memoised(step.position).score - step.values["score"]
            assert {"exact": gap == 0, "at-least": gap >= 0, "at-most": gap <= 0}[step.values["bound"]]
            bounds.add(step.values["bound"])
    assert len(bounds) == 3


def test_a_trace_past_its_budget_keeps_its_beginning():
    run = trace("minimax", synapse.Position.start(), 30)
    assert run.result is None and run.steps[-1].count == 30
