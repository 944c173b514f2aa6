from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import xor

import pytest
import sympy

from icegames import IllegalMove, OutOfBudget, SettingError, search, synapse
from icegames.search import GameError, GameSum, Nim, Verdict, grundy, win_probability
from icegames.search.nim import Take
from icegames.synapse.pairing import count_pairings, pairing_bot, pairings
from tests.search import plain
from tests.search.games import DIAGRAM_1, RandomGame, Subtraction, TicTacToe

P = sympy.Symbol("p")


def test_nim_follows_the_xor_rule():
    for heaps in product(range(5), repeat=3):
        total = reduce(xor, heaps)
        assert grundy(Nim(*heaps)) == total
        assert (search.solve(Nim(*heaps)).verdict is Verdict.WIN) == bool(total)
        assert (search.solve(Nim(*heaps, misere=True)).verdict is Verdict.WIN) == (
            bool(total) != (max(heaps) < 2)
        )


def test_nim_reads_moves_and_rebuilds_from_its_repr():
    assert Nim(3, 4).play("B-2") == Nim(3, 4).play((1, 2)) == Nim(3, 2, to_move=2)
    assert repr(Nim([3, 4], most=2, misere=True).play("a−1")) == "Nim(2, 4, most=2, misere=True, to_move=2)"
    for move in ("", "c-1", "a-3", "a-0", (-1, 1), None):
        with pytest.raises(IllegalMove):
            Nim(3, 4, most=2).play(move)


@pytest.mark.parametrize("heap", [10**30, 26, -1, -200, 0.5, "a", None])
def test_a_take_from_a_heap_with_no_letter_is_refused_by_its_number(heap):
    with pytest.raises(IllegalMove) as refusal:
        Nim(3).play(Take(heap, 1))
    assert f"Take({heap!r}, 1)" in str(refusal.value)


def test_grundy_values_of_other_games_and_of_sums():
    assert [grundy(Subtraction(n)) for n in range(9)] == [0, 1, 0, 1, 2, 3, 2, 0, 1]
    assert grundy(Nim(2001, most=3)) == 1
    variant = synapse.SharedStashPosition.start(3, 2, stash=2)
    assert (grundy(variant) == 0) == (search.solve(variant).verdict is Verdict.LOSS)
    assert grundy(GameSum(Subtraction(5), Nim(2), variant)) == 3 ^ 2 ^ grundy(variant)
    assert search.check_game(GameSum(Nim(2), Subtraction(4)), 10)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (synapse.Position.start(3, 3), "partisan"),
        (DIAGRAM_1, "partisan"),
        (TicTacToe(), "partisan"),
        (Nim(2, misere=True), "cannot move"),
        (RandomGame(1), "impartial = True"),
    ],
)
def test_grundy_refuses_other_games(position, cause):
    with pytest.raises(GameError, match=cause):
        grundy(position)


def best_chance(position, hero, p, memory):
    """Plain expectimax at one value of p."""
    if position.is_over:
        return Fraction(position.winner == hero)
    moves = position.legal_moves()
    chances = [best_chance(position.play(move), hero, p, memory) for move in moves]
    if position.to_move == hero:
        return max(chances)
    sound = [
        plain.outcome_of(position, move, memory).verdict is plain.solve(position, memory).verdict
        for move in moves
    ]
    weight = {True: 1 - p if not all(sound) else 1, False: p}
    return sum(chance * weight[kind] / sound.count(kind) for chance, kind in zip(chances, sound, strict=True))


def test_win_probability_matches_expectimax():
    assert win_probability(DIAGRAM_1) == 2 * P - P**2
    assert win_probability(DIAGRAM_1, player=2) == 1
    for seed, hero in product(range(25), (1, 2)):
        position, memory = RandomGame(seed), {}
        for p, tuned_for in [(Fraction(3, 4), 0.75), (Fraction(1, 10**6), None)]:
            polynomial = win_probability(position, hero, tuned_for=tuned_for)
            assert polynomial.subs(P, sympy.Rational(p)) == best_chance(position, hero, p, memory)


def plain_mixes(squares):
    if not squares:
        yield ()
        return
    (x, y), *rest = squares
    for u, v in rest:
        if (x == u or y == v) and (size := abs(x - u) + abs(y - v)) <= 3:
            yield from ((size, *sizes) for sizes in plain_mixes([s for s in rest if s != (u, v)]))


@pytest.mark.parametrize(("width", "height", "out"), [(2, 2, None), (4, 3, None), (2, 7, None), (3, 5, "b3")])
def test_pairings_match_a_plain_enumeration(width, height, out):
    squares = [square for square in synapse.Position.start(width, height).squares if str(square) != out]
    expected = Counter(tuple(sizes.count(size) for size in (1, 2, 3)) for sizes in plain_mixes(squares))
    assert count_pairings(width, height, left_out=out) == expected
    assert Counter(pairing.mix for pairing in pairings(width, height, left_out=out)) == expected
    for mix in product(range(len(squares) // 2 + 1), repeat=3):
        assert sum(1 for _ in pairings(width, height, left_out=out, mix=mix)) == expected[mix]


def test_the_standard_board_has_no_pairing_that_fits_the_stash():
    counts = count_pairings(6, 5)
    assert counts[15, 0, 0] == 1183  # The domino tilings of 6x5.
    assert counts[5, 5, 5] == 0 < min(counts[5, 4, 6], counts[6, 4, 5])
    assert all(two % 2 == 0 for _, two, _ in counts)
    assert counts.polynomial().subs(dict.fromkeys(sympy.symbols("x1 x2 x3"), 1)) == counts.total
    assert list(pairings(6, 5, stash=5)) == []
    with pytest.raises(OutOfBudget):
        count_pairings(8, 8, budget=1000)


@pytest.mark.parametrize("options", [{"left_out": "z9"}, {"left_out": "a1"}, {"mix": (1, 2)}, {"stash": -1}])
def test_bad_pairings_are_refused(options):
    with pytest.raises(SettingError):
        pairings(4, 4, **options)


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 3), (4, 4), (5, 4), (5, 5)])
def test_the_pairing_strategy_wins_even_boards_first_and_odd_boards_second(width, height):
    start, side = synapse.Position.start(width, height), 1 + width * height % 2
    bots = [pairing_bot(), search.alpha_beta_bot(2)][:: 1 if side == 1 else -1]
    assert all(search.play_game(start, *bots, seed=seed).winner == side for seed in range(8))
