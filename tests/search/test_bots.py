"""Bots win fast and lose slowly, and cannot reach each other's dice or the game."""

import random
import threading
from functools import cache

import numpy
import pytest

from icegames import search, synapse
from icegames.search import Nim, OwnSolver, Solver, Verdict, play_game, tournament
from icegames.search.backward import list_positions
from icegames.search.probe import Probe
from icegames.search.referee import GameRecord
from tests.search.games import QuickSubtraction, Subtraction, TicTacToe
from tests.solver.samples import small_positions

TRUTH = Solver()


class OnlyVerdicts(OwnSolver):
    def verdicts(self, position, afters, meter):
        return [(after, TRUTH.solve(TicTacToe(*after)).verdict) for after in afters]


class Noughts(TicTacToe):
    __slots__ = ()

    def own_solver(self):
        return OnlyVerdicts()

    def play(self, move):
        return Noughts(*super().play(move))


@cache
def every_position():
    """Every unfinished tic-tac-toe position, with its outcome and those of its moves."""
    with (probe := Probe()).searching(TicTacToe(), None, None) as start:
        positions = [p for p in list_positions(start, probe).positions.values() if not p.is_over]
    return [(p, TRUTH.solve(p), TRUTH.move_outcomes(p)) for p in positions]


@pytest.mark.parametrize(
    ("bot", "sight", "kind"),
    [
        (search.greedy_bot(seed=0), 1, TicTacToe),
        (search.alpha_beta_bot(2, seed=0), 2, TicTacToe),
        (search.alpha_beta_bot(4, seed=0), 4, TicTacToe),
        (search.mcts_bot(2, seed=0), 1, TicTacToe),
        (search.perfect_bot(seed=0), 9, TicTacToe),
        (search.perfect_bot(seed=0), 9, Noughts),
    ],
)
def test_a_bot_that_sees_the_end_wins_fast_and_loses_slowly(bot, sight, kind):
    for position, best, outcomes in every_position():
        played = outcomes[bot(kind(*position))]
        if best.verdict is not Verdict.DRAW and best.moves_left <= sight:
            assert played == best
        elif "greedy" not in bot.__name__ and played.verdict is Verdict.LOSS and played != best:
            assert played.moves_left > max(2, sight)


def test_the_perfect_bot_hurries_even_where_lengths_are_out_of_reach():
    assert {search.perfect_bot(seed=seed, budget=0)(QuickSubtraction(6)) for seed in range(5)} == {4}
    assert search.perfect_bot()(QuickSubtraction(10**9 + 2)) == 1


def test_so_do_the_bots_of_synapse_ice():
    solver = Solver()
    bots = [search.perfect_bot(), synapse.computer("hard", seed=0), synapse.computer("perfect", seed=0)]
    for position in small_positions(25, seed=1, most_moves=5):
        for bot in bots if not position.is_over else ():
            assert solver.outcome_of(position, bot(position)) == solver.solve(position)


def by_python(position):
    return random.choice(position.legal_moves())


def by_numpy(position):
    return position.legal_moves()[numpy.random.randint(len(position.legal_moves()))]


def first(position):
    return position.legal_moves()[0]


def seeder(position):
    random.seed(9001)
    numpy.random.seed(9001)
    return first(position)


@pytest.mark.parametrize("opponent", [by_python, by_numpy, search.random_bot()])
def test_seeding_sets_nobody_else_s_dice(opponent):
    def games(bot, seed=0):
        return tournament(Nim(3, 4, 5), {"a": bot, "b": opponent}, 10, seed=seed).games

    numpy.random.seed(5)
    state = random.getstate()
    assert games(seeder) == games(first) != games(first, seed=1)
    assert len({game.moves for game in games(seeder)}) > 5
    guessers = [search.greedy_bot(lambda p, f=f: f(Nim(1)) and 0) for f in (seeder, first)]
    assert games(guessers[0]) == games(guessers[1])
    assert random.getstate() == state and numpy.random.random() == numpy.random.RandomState(5).random()


class Heaps:
    TAKES = [1, 2]  # noqa: RUF012

    def __init__(self, heaps, to_move=1, extra=None):
        self.heaps, self.to_move, self.extra = heaps, to_move, extra

    key = property(lambda self: (self.heaps[0], self.to_move))
    is_over = property(lambda self: self.heaps[0] <= 0)
    winner = property(lambda self: 3 - self.to_move if self.is_over else None)

    def legal_moves(self):
        return self.TAKES

    def play(self, move):
        return Heaps([self.heaps[0] - move], 3 - self.to_move, self.extra)


def vandal(position):
    position.heaps[0] = 1
    position.legal_moves().pop()
    return 1


@pytest.mark.parametrize("extra", [None, threading.Lock()])
def test_a_bot_cannot_alter_the_game(extra):
    start = Heaps([9], extra=extra)
    games = [tournament(start, {"a": bot, "b": by_python}, 6).games for bot in (vandal, first)]
    assert games[0] == games[1]
    assert search.accuracy(vandal, start, 5).rate == search.accuracy(first, start, 5).rate
    assert play_game(start, vandal, vandal).moves == (1,) * 9
    assert (start.heaps, Heaps.TAKES) == ([9], [1, 2])


def test_a_position_that_cannot_change_is_not_copied():
    shown = []
    for start in (Nim(1), Subtraction(1), synapse.Position.start(2, 2)):
        shown.clear()
        play_game(start, lambda position: shown.append(position), first)
        assert shown[0] is start


def test_standings_read_each_game_a_few_times_however_many_bots(monkeypatch):
    standings = tournament(Nim(2, 3), [by_python] * 12, 2)
    assert standings.overall == {name: standings.score(name) for name in standings.names}
    reads = []
    monkeypatch.setattr(GameRecord, "names", property(lambda game: reads.append(1) or game[0]))
    for show in (repr, type(standings)._repr_html_):
        reads.clear()
        show(standings)
        assert len(standings.games) < len(reads) < 20 * len(standings.games)
