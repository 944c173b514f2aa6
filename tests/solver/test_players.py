import random
from itertools import pairwise

import pytest

from icegames import IllegalMove, SettingError, synapse
from icegames.search import Outcome, Verdict
from icegames.synapse import Player, Position
from icegames.synapse.players import LEVELS, advise, computer
from tests.search import plain
from tests.solver.samples import after_random_moves, small_positions


def play_out(position, green, red):
    while not position.is_over:
        position = position.play((green if position.to_move is Player.FIRST else red)(position))
    return position


def unfinished(count, seed, most_moves=6):
    return [position for position in small_positions(count, seed, most_moves) if not position.is_over]


def test_advice_wins_fastest_and_loses_slowest():
    for seed, position in enumerate(unfinished(120, 7)):
        move, outcome = advise(position, None, seed)
        assert outcome == plain.outcome_of(position, move) == plain.solve(position), position


def test_when_lost_it_sets_the_best_trap():
    chance, mattered = random.Random(8), 0
    for _ in range(150):
        position = after_random_moves(Position.start(), 18, chance)
        if synapse.is_won(position):
            continue
        shares = {}
        for move, outcome in plain.move_outcomes(position).items():
            if outcome == plain.solve(position):
                replies = plain.move_outcomes(position.play(move)).values()
                shares[move] = sum(reply.verdict is Verdict.LOSS for reply in replies) / len(replies)
        assert shares[advise(position, None).move] == max(shares.values())
        mattered += len(set(shares.values())) > 1
    assert mattered >= 5


@pytest.mark.slow
def test_perfect_keeps_its_win_from_the_start():
    for seed in range(3):
        perfect, position = computer("perfect", seed, budget=1_000_000_000), Position.start()
        green = computer("medium", seed)
        while not position.is_over:
            position = position.play(green(position))
            position = position.play(perfect(position))
            assert perfect.last_advice.outcome.verdict is Verdict.WIN
        assert position.winner is Player.SECOND


def test_perfect_says_when_it_has_no_proof():
    position, perfect = Position.chessboard(7).play("d4,1,N"), computer("perfect", 1, budget=20_000)
    move = perfect(position)
    assert move in position.legal_moves()
    assert perfect.last_advice == (move, Outcome(Verdict.UNKNOWN))


def test_perfect_plays_well_on_the_chessboard_with_a_small_budget():
    for seed in range(5):
        end = play_out(
            Position.chessboard(), computer("hard", seed), computer("perfect", seed, budget=100_000)
        )
        assert end.winner is Player.SECOND


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
@pytest.mark.slow
def test_each_level_beats_the_one_below(weaker, stronger):
    chance, wins, games = random.Random(9), 0, 40 if stronger == "perfect" else 160
    for seed in range(games // 2):
        start = after_random_moves(Position.start(), 10, chance)
        weak, strong = computer(weaker, seed, None), computer(stronger, seed, None)
        wins += play_out(start, strong, weak).winner is Player.FIRST
        wins += play_out(start, weak, strong).winner is Player.SECOND
    assert wins > 0.6 * games


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_is_legal_with_no_budget_left_and_repeats_with_its_seed(level):
    for position in unfinished(15, 10):
        assert computer(level, budget=0)(position) in position.legal_moves()
    start = after_random_moves(Position.start(), 12, random.Random(11))
    games = {play_out(start, computer(level, 1, None), computer(level, 2, None)) for _ in range(3)}
    assert len(games) == 1


def test_bad_requests_are_named():
    with pytest.raises(SettingError, match="beginner"):
        computer("expert")
    with pytest.raises(SettingError, match="budget"):
        computer("easy", budget="fast")
    with pytest.raises(IllegalMove, match="over"):
        advise(Position.start(2, 2).after("a1,1,N 1E 1S"))
