import subprocess
import sys
from fractions import Fraction

import pytest

from icegames import OutOfBudget, SettingError
from icegames.locale import speaking
from icegames.search import Outcome, Verdict
from icegames.synapse import Position, Puzzle, SharedStashPosition, example, make_puzzle
from tests.search import plain


def check(puzzle, moves):
    outcomes = plain.move_outcomes(puzzle.position)
    assert plain.solve(puzzle.position) == Outcome(Verdict.WIN, 2 * moves - 1)
    assert puzzle.moves == moves
    assert set(puzzle.winning_moves) == {move for move in outcomes if outcomes[move].verdict == "win"}
    assert set(puzzle.quickest_moves) == {
        move for move in outcomes if outcomes[move] == ("win", 2 * moves - 1)
    }
    assert len(outcomes) >= max(3, 2 * len(puzzle.winning_moves))
    assert puzzle.position.after(" ".join(map(str, puzzle.solution))).winner == puzzle.position.to_move


@pytest.mark.parametrize("moves", [1, 2, 3, 4, 5])
def test_a_puzzle_is_won_in_exactly_its_moves(moves):
    puzzles = [make_puzzle(moves, seed) for seed in range(4)]
    assert len({puzzle.position for puzzle in puzzles}) == 4
    for puzzle in puzzles:
        check(puzzle, moves)


@pytest.mark.parametrize("start", [Position.chessboard(), Position.start(4, 4), SharedStashPosition.start()])
def test_other_boards(start):
    puzzle = make_puzzle(2, 1, start=start)
    assert (type(puzzle.position), puzzle.position.width) == (type(start), start.width)
    check(puzzle, 2)


def test_a_seed_gives_the_same_puzzle_for_ever_and_needs_no_numba():
    code = (
        "import sys; from icegames.synapse import make_puzzle; puzzle = make_puzzle(2, seed=0); "
        "moves = puzzle.position.moves; "
        "print(*moves[-2:], len(moves), *puzzle.solution, 'numba' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == "d1,2,W b1,3,N 21 b4,1,E c4,2,S c2,1,S False"


@pytest.mark.parametrize(
    ("difficulty", "low", "high"),
    [("easy", Fraction(1, 3), 1), ("medium", Fraction(1, 10), Fraction(1, 3)), ("hard", 0, Fraction(1, 10))],
)
def test_difficulty_follows_luck(difficulty, low, high):
    puzzle = make_puzzle(3, 1, difficulty=difficulty)
    assert puzzle.difficulty == difficulty
    assert low <= puzzle.luck < high


def test_the_rulebooks_exercise_as_a_puzzle():
    puzzle = Puzzle.of(example.diagram(3))
    assert sorted(map(str, puzzle.winning_moves)) == ["e3,1,S", "e3,2,N"]
    # Two of three first moves win, and after either one every second move does.
    assert (puzzle.moves, puzzle.luck, puzzle.seed) == (2, Fraction(2, 3), None)
    assert repr(puzzle) == "<Puzzle: win in 2, easy>"
    with speaking("fr"):
        assert puzzle.title == "Vert joue et gagne en 2 coups"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: make_puzzle(0), "moves must be a whole number from 1 to 5"),
        (lambda: make_puzzle(2, seed="x"), "seed must be"),
        (lambda: make_puzzle(2, difficulty="evil"), "'easy', 'medium', 'hard'"),
        (lambda: make_puzzle(1, difficulty="hard"), "hardly ever hard"),
        (lambda: make_puzzle(5, difficulty="easy"), "hardly ever easy"),
        (lambda: make_puzzle(3, start=Position.start(2, 2)), "2x2 board"),
        (lambda: Puzzle.of(example.diagram(1)), "cannot force a win"),
        (lambda: Puzzle.of(example.diagram(4)), "cannot force a win"),
        (lambda: Puzzle.of("b3,2,E"), "needs a Synapse-Ice position"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(SettingError, match=words):
        call()


def test_budgets():
    with pytest.raises(OutOfBudget):
        make_puzzle(5, budget=3)
    with pytest.raises(OutOfBudget, match="later in the game"):
        Puzzle.of(Position.chessboard().after("d4,1,N d5,2,E"), budget=100)
