import pytest
import sympy

from icegames.search import count_sequences, count_tree
from icegames.synapse import Position
from icegames.synapse.example import diagram
from tests.course.support import exercises, module, prose, rebuke


def test_the_known_answers():
    names = ("tiny_games", "tiny_openings", "narrow", "families", "one_guess", "all_games")
    assert [exercises(4)[name].model_answer() for name in names] == ["3000", "36", "no", "63", "24", "16"]
    assert "Exactly 3,096" in exercises(4)["tiny_games"].text("explanation")
    assert "gives 0, but there are 8" in exercises(4)["narrow"].text("explanation")
    assert "12 families of two. The other 204 make 51" in exercises(4)["families"].text("explanation")
    assert "about 2,500,000,000,000,000. " in exercises(4)["all_games"].text("explanation")


@pytest.mark.parametrize("formula", ["12(mn-m-n)", "12(m-1)(n-1)-12", "2n(3m-6) + 2m(3n-6)"])
def test_equivalent_formulas_pass(formula):
    assert exercises(4)["openings"].check(formula).right


def test_a_wrong_formula_meets_a_board_where_it_fails():
    assert "m = 3, n = 3, your formula gives 228, but the true value is 36" in rebuke(4, "openings", "228")
    assert "divides by zero" in rebuke(4, "openings", "1/(m-n)")


def test_the_numbers_in_the_prose():
    one, two, three = count_sequences(Position.start(), 3)
    assert (one, two) == (228, 1532) and 6 < three / two < two / one < 7
    assert count_tree(Position.start(4, 2)).leaves == 1344
    assert len(diagram(4).moves) > 20
    for language, games in zip(("en", "fr"), ("1,344", "1 344"), strict=True):
        assert "228" in prose(4, language) and games in prose(4, language)


def test_the_challenge():
    m, n, k, s = sympy.symbols("m n k s")
    total = sympy.summation(2 * (m - k) * n + 2 * m * (n - k), (k, 1, s))
    assert sympy.expand(total - (4 * s * m * n - s * (s + 1) * (m + n))) == 0

    def images(move):
        for _ in range(4):
            yield from (move := tuple((7 - y, x) for x, y in move), tuple((y, x) for x, y in move))

    moves = Position.chessboard().legal_moves()
    assert (len(moves), len({min(images((move.square, move.target))) for move in moves})) == (576, 72)


def test_the_small_print_is_about_the_formula_that_was_asked_for():
    lesson, formula = module(4), exercises(4)["openings"]
    assert all(lesson.by_formula(*case) == formula.truth(*case) for case in formula.cases)
