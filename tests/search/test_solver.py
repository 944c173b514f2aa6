import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from icegames import IllegalMove, OutOfBudget, search, synapse
from icegames.search import Budget, Nim, Outcome, OwnSolver, Solver, Verdict
from icegames.search.budget import Meter, stopped_by
from icegames.synapse import Position, SharedStashPosition
from icegames.synapse.solver import warm_up
from tests.search import plain
from tests.search.games import DIAGRAM_1, QuickSubtraction, RandomGame, Shuttle, Subtraction, TicTacToe
from tests.solver.samples import after_random_moves, small_positions
from tests.solver.test_analysis import run_python


class Verdicts(OwnSolver):
    """Gives draws and double moves, one verdict at a time, at one node each."""

    def verdicts(self, position, afters, meter):
        for after in afters:
            meter.spend()
            yield after, plain.solve(after).verdict


class Lengths(Verdicts):
    has_lengths = True

    def length(self, position, verdict, meter):
        return plain.solve(position).moves_left if position.place % 2 else None


def offering(own):
    class Game(RandomGame):
        def own_solver(self):
            return own

        def play(self, move):
            after = super().play(move)
            return Game(after.seed, after.place, after.to_move)

    return Game


class Misere(Position):
    @property
    def winner(self):
        return self.to_move if self.is_over else None


class NoSmallPyramids(Position):
    def legal_moves(self):
        return [move for move in super().legal_moves() if move.size > 1]


class AsksBack(Misere):
    def winning_moves(self, budget=None):
        return super().winning_moves(budget)


def check(position, solver=None):
    memory, moves = {}, [] if position.is_over else list(position.legal_moves())
    truth, outcomes = plain.solve(position, memory), [plain.outcome_of(position, m, memory) for m in moves]
    assert (solver or Solver()).solve(position, lengths=False).verdict is truth.verdict
    assert (solver or Solver()).solve(position) == truth
    verdicts = [outcome.verdict for outcome in (solver or Solver()).outcomes(position, lengths=False)]
    assert verdicts == [outcome.verdict for outcome in outcomes]
    assert (solver or Solver()).outcomes(position) == outcomes == (solver or Solver()).analyse(position, None)
    assert not moves or (solver or Solver()).best_move(position) == moves[outcomes.index(truth)]


@pytest.mark.parametrize("make", [RandomGame, offering(Verdicts()), offering(Lengths()), QuickSubtraction])
def test_every_question_agrees_with_the_plain_twin(make):
    for seed in range(40):
        check(make(seed))


def test_so_does_the_compiled_solver_in_threads_that_share_one_memory():
    warm_up()
    positions = [Position.start(3, 3), Position.start(3, 2), *small_positions(40, seed=2, most_moves=5)]
    for position in positions:
        check(position)
    solver = Solver()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda position: check(position, solver), positions[1:] * 2))


def test_a_middle_game_is_in_reach_with_its_length():
    position = after_random_moves(Position.start(), 10, random.Random(0))
    with pytest.raises(OutOfBudget):
        Solver().solve_plainly(position, 30_000)
    solver, outcome = Solver(), search.solve(position, 20_000_000)
    mover = position.to_move
    for _ in range(outcome.moves_left):
        position = position.play(solver.best_move(position))
    assert position.winner == (mover if outcome.verdict is Verdict.WIN else mover.opponent)


@pytest.mark.parametrize("kind", [Misere, NoSmallPyramids, AsksBack])
def test_a_subclass_that_changes_the_rules_gets_its_own_answers(kind):
    warm_up()
    position = kind.start().after(" ".join(map(str, DIAGRAM_1.moves)))
    truth = plain.move_outcomes(position)
    assert truth != plain.move_outcomes(DIAGRAM_1)
    check(position)
    assert synapse.analyse(position).outcomes == truth
    assert position.winning_moves() == [move for move in truth if truth[move].verdict is Verdict.WIN]


def test_a_subclass_that_keeps_the_rules_keeps_the_fast_solver():
    for game in (Position, SharedStashPosition):
        assert type("Renamed", (game,), {"player_names": ("A", "B")}).start().own_solver().has_lengths


def test_a_budget_that_covers_every_position_is_enough():
    warm_up()
    for position in (Nim(2, 3), QuickSubtraction(9), *small_positions(30, seed=3, most_moves=5)):
        assert search.solve(position, search.count_tree(position).states) == plain.solve(position)
    with pytest.raises(OutOfBudget):
        search.solve(Nim(2, 3), search.count_tree(Nim(2, 3)).states - 1)


def test_what_is_proved_is_kept_and_the_rest_is_unknown():
    games = map(offering(Verdicts()), range(20))
    solver, position = Solver(), next(game for game in games if len(game.steps) == 3)
    truth = [plain.outcome_of(position, move) for move in position.legal_moves()]
    for proved in range(1, len(truth) + 1):
        expected = [Outcome(outcome.verdict) for outcome in truth[:proved]]
        assert solver.analyse(position, 1) == expected + [("unknown", None)] * (len(truth) - proved)
    assert solver.outcomes(position) == truth == solver.outcomes(position, 0)


def test_a_cancelled_analysis_does_not_pass_for_a_spent_budget():
    stop = Event()
    stop.set()
    with stopped_by(stop), pytest.raises(OutOfBudget, match="cancelled"):
        Solver().analyse(TicTacToe(), None)


def test_loading_is_not_thinking(monkeypatch):
    now = [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    meter = Meter(Budget(seconds=5))
    with meter.paused():
        now[0] = 16
    assert meter.seconds_left == 5


def test_long_looping_and_finished_games():
    assert search.solve(Subtraction(3500, takes=(1,))) == ("loss", 3500)
    assert search.solve(Shuttle(4)) == ("draw", None)
    with pytest.raises(IllegalMove, match="over"):
        Solver().best_move(Nim(0))


def test_small_positions_do_not_load_numba():
    code = """
import sys
from icegames import search, synapse
for position in (synapse.example.diagram(1), synapse.Position.start(3, 3)):
    search.solve(position), search.move_outcomes(position), search.Solver().best_move(position)
    search.GameTree(position), search.win_probability(position)
    search.alpha_beta(position, order="best-first")
synapse.analyse(synapse.Position.start(), 1000, lengths=False)
print("numba" in sys.modules)
"""
    assert run_python(code) == "False"
