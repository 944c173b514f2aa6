import re
from itertools import product

import pytest

from icegames import TowerBuilder, actop
from icegames.actop.packing.plain import box_cells, fillings
from tests.course.support import cells, exercises, module, rebuke

lesson11 = module(11)
ANSWERS = {"placements": "16", "rows": "BDF", "colours": "T4", "different": "76", "burnside": "39"}


def builder_with(*steps):
    game = actop.Game("perfect", pieces=lesson11.FIVE)
    for step in steps:
        game.play(step)
    return TowerBuilder(game)


@pytest.mark.parametrize(("name", "answer"), ANSWERS.items())
def test_the_known_answers(name, answer):
    assert exercises(11)[name].model_answer() == answer


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_printed_table_is_the_exercise_s(language):
    text = next(cell.source for cell in cells(11, language, "markdown") if "**A**" in cell.source)
    head, _, *rows = (re.split(r" *\| *", line)[1:-1] for line in text.splitlines() if line.startswith("|"))
    printed = {
        row[0].strip("*"): {item for item, dot in zip(head, row, strict=True) if dot == "●"} for row in rows
    }
    assert printed == lesson11.ROWS


def test_the_counts_in_the_prose():
    assert len(list(fillings(box_cells(2), lesson11.FIVE))) == 608 == 8 * lesson11.count(lesson11.FIVE, True)
    assert lesson11.count(lesson11.DOMINOES) == 229
    assert (lesson11.AWKWARD.cubes, lesson11.count(lesson11.AWKWARD)) == (18, 0)
    assert [lesson11.toy_placements(name) for name in lesson11.TOY.names] == [12, 16, 16]
    assert "1,725,104,176" in (text := exercises(11)["how_many"].text("explanation")) and "54 years" in text


def test_the_saved_counts_for_burnside_average_to_the_answer():
    (cell,) = (cell for cell in cells(11, "en", "code") if "def is_unchanged" in cell.source)
    counts = list(map(int, re.findall(r"\d+", cell.outputs[0].data["text/plain"])))
    assert (len(counts), counts[0], sum(counts)) == (8, 229, 8 * 39)


def test_the_solution_in_words_fills_the_box():
    floor = ["L4 0,2,0 1,2,0 2,2,0 2,1,0", "P5 0,0,0 1,0,0 2,0,0 0,1,0 1,1,0"]
    upstairs = ["I3 0,0,1 1,0,1 2,0,1", "O4 0,1,1 1,1,1 0,2,1 1,2,1", "I2 2,1,1 2,2,1"]
    assert "Carry on" in rebuke(11, "by_hand", builder_with(*floor))
    assert exercises(11)["by_hand"].check(builder_with(*floor, *upstairs)).right


def test_a_dead_end_and_another_game_are_told_apart():
    walled_in = builder_with("I3 0,1,0 1,1,0 2,1,0", "O4 1,0,0 2,0,0 1,0,1 2,0,1", "I2 0,0,1 0,1,1")
    assert "Take one back" in rebuke(11, "by_hand", walled_in)
    assert "another game" in rebuke(11, "by_hand", TowerBuilder("perfect"))


def test_the_notebook_s_solver_meets_the_sudoku_challenge():
    (cell,) = (cell for cell in cells(11, "en", "code") if "def covers" in cell.source)
    names = {}
    exec(cell.source, names)
    options = [
        {
            ("square", row, column),
            ("row", row, digit),
            ("column", column, digit),
            (row // 2, column // 2, digit),
        }
        for row, column, digit in product(range(4), repeat=3)
    ]
    items = list(set().union(*options))
    assert (len(items), len(names["covers"](items, options))) == (64, 288)
