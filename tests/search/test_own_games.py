"""Games as learners write them: faulty, long, looping, or with moves that have no hash."""

import random
from functools import partial

import numpy
import pytest

import icegames
from icegames import OutOfBudget, search
from icegames.search import GameError, GameSum, GameTree, Nim, OwnSolver, Solver, Verdict, grundy
from icegames.widgets.search.findings import Findings
from tests.search import plain
from tests.search.games import WRAPPERS, Maze, Shuttle, Subtraction, with_moves

EXACT = [
    *(search.solve, search.move_outcomes, search.minimax, search.alpha_beta, search.memoised),
    *(search.backward_induction, search.attractors, search.count_tree, search.win_probability),
    *(GameTree, grundy, partial(search.trace, "minimax")),
]
ENTRY_POINTS = [
    *EXACT,
    *(partial(search.mcts, playouts=20), partial(search.estimate_nodes, samples=5), GameSum),
    partial(search.count_sequences, depth=2),
    partial(search.accuracy, search.random_bot(), positions=2),
    partial(search.play_game, first=search.random_bot(), second=search.random_bot()),
    partial(search.tournament, bots=[search.random_bot, search.greedy_bot], games=2),
    *(search.random_bot(), search.alpha_beta_bot(), search.mcts_bot(10), search.perfect_bot()),
    lambda position: Solver().best_move(position),
    lambda position: Solver().analyse(position, 100),
]


def rolling(roll, when):
    class Dicey(Subtraction):
        def play(self, move):
            return super().play(move - (when(self.left) and roll()))

    return Dicey


class InPlace(Subtraction):
    def play(self, move):
        self.__dict__["left"] -= move
        return self


class ZeroForADraw(Subtraction):
    winner = 0


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: Nim, "is a class"),
        (lambda: InPlace(9), "changes the position"),
        (lambda: ZeroForADraw(9), "winner must be"),
        (lambda: rolling(partial(random.Random(0).randrange, 2), lambda left: left < 6)(12), "no chance"),
        (lambda: rolling(lambda: random.random() < 0.05, lambda left: left == 5)(12), "no chance"),
        (lambda: rolling(lambda: numpy.random.random() < 0.05, lambda left: left == 5)(12), "no chance"),
    ],
)
def test_every_entry_point_refuses_a_faulty_game(make, advice):
    for entry_point in ENTRY_POINTS:
        with pytest.raises(GameError, match=advice):
            entry_point(make())


def test_a_die_past_the_short_trial_is_caught_each_time():
    position, solver = rolling(lambda: random.random() < 0.3, lambda left: left < 6)(90), Solver()
    for ask in (solver.solve, solver.solve, search.memoised):
        with pytest.raises(GameError, match="no chance"):
            ask(position)


def test_a_game_may_use_random_for_what_does_not_matter_or_be_its_own_key():
    assert search.solve(rolling(lambda: random.random() > 1, bool)(9)) == plain.solve(Subtraction(9))
    members = {"key": property(lambda self: self), "__eq__": object.__eq__, "__hash__": object.__hash__}
    assert search.solve(type("Alone", (Subtraction,), members)(9)) == plain.solve(Subtraction(9))


@pytest.mark.parametrize("heap", [400, 10_000])
def test_long_games_are_solved_at_one_node_a_position(heap):
    position, solver = Nim(heap, most=3), Solver()
    assert solver.solve(position, 2 * heap) == ("loss", heap // 2)
    assert set(solver.move_outcomes(position).values()) == {("loss", heap // 2)}
    record = search.play_game(position, search.random_bot(), search.perfect_bot())
    assert (record.winner, len(record.moves)) == (2, heap // 2)
    assert len(GameTree(position, budget=2 * heap).best_line) > 30
    assert search.accuracy(search.perfect_bot(), position, 3).rate == (3, 3)
    assert Findings().search(position, 60)[0].verdict is Verdict.LOSS


def test_a_game_that_carries_its_past_and_never_ends_is_stopped():
    class Diary(Subtraction):
        key = property(lambda self: self.left)
        is_over = False

        def legal_moves(self):
            return [1]

        def play(self, move):
            return Diary(self.left + "x" * 100)

    with pytest.raises(GameError, match="still going"):
        search.solve(Diary(""))


def ranks(start):
    """By backward induction, which shares nothing with the Solver."""
    return {
        position.key: ("win" if position.to_move == player else "loss", rank)
        for player, layers in search.attractors(start).items()
        for rank, layer in enumerate(layers)
        for position in layer
    }


def test_loops_leave_only_true_outcomes_whatever_was_asked_before():
    verdicts = set()
    for seed in range(150):
        solver, dice = Solver(), random.Random(seed)
        positions = [Maze(seed, place, player) for place in range(12) for player in (1, 2)]
        for position in dice.sample(positions, 4):
            solver.analyse(position, dice.randrange(12))
            outcome = solver.solve(position)
            assert outcome == ranks(position).get(position.key, ("draw", outcome.moves_left))
            assert outcome == Solver().solve(position)
            verdicts.add((outcome.verdict, outcome.moves_left is None))
    assert len(verdicts) == 4


def test_an_own_solver_may_leave_the_lengths_of_a_loop_to_us():
    class Own(OwnSolver):
        has_lengths = True

        def verdicts(self, position, afters, meter):
            return [(after, search.backward_induction(after).verdict) for after in afters]

    class Game(Shuttle):
        def own_solver(self):
            return Own()

    assert search.solve(Game(4)) == search.solve(Shuttle(4)) == GameTree(Shuttle(4)).root.outcome


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
def test_moves_without_a_hash_work_everywhere(wrap):
    position, truth = with_moves(wrap)(8), search.move_outcomes(Subtraction(8))
    assert search.check_game(position, 3)
    for entry_point in ENTRY_POINTS:
        repr(entry_point(position))
    outcomes = search.move_outcomes(position)
    assert {take: outcomes[wrap(take)] for take in truth} == truth and wrap(2) not in outcomes
    assert outcomes == search.move_outcomes(position) and repr(outcomes).startswith(f"{{{wrap(1)!r}: ")
    assert search.alpha_beta(position, order=lambda p: p.legal_moves()[::-1]).verdict is Verdict.WIN
    assert search.accuracy(lambda p: wrap(1), [position]).rate == (1, 1)
    assert grundy(GameSum(position, Nim(1))) == 0 and search.solve(GameSum(position, Nim(1)))[0] == "loss"
    standings = search.tournament(position, [search.perfect_bot, lambda p: p.legal_moves()[-1]], 2)
    assert not standings.forfeits
    game = standings.replay(0)
    assert len(GameTree(game).played_line) == len(game.moves)
    icegames.AlgorithmStepper(position)


def test_a_sum_costs_only_its_parts():
    nested = GameSum(Nim(20), GameSum(Nim(21), Subtraction(5)), Nim(22))
    assert grundy(nested, budget=150) == 20 ^ 21 ^ 3 ^ 22
    with pytest.raises(OutOfBudget):
        grundy(nested, budget=60)
    searched_whole = type("Whole", (GameSum,), {})
    for parts in [(Nim(a), Subtraction(b)) for a in range(4) for b in range(7)]:
        assert grundy(GameSum(*parts)) == grundy(searched_whole(*parts))
