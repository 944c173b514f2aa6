"""The shipped books and map, against live search, known values and the manual."""

import random
import re
from pathlib import Path

import pytest

from icegames import RecordError, synapse
from icegames.search.budget import Meter
from icegames.synapse import Player, Position, SharedStashPosition, book
from icegames.synapse.solver import default_solver
from icegames.synapse.solver.parallel import LongSolve
from icegames.synapse.solver.state import State, states_after
from icegames.synapse.solver.tables import full_book, strategy_book
from tests.solver.samples import after_random_moves, plainly_won


def searched(state):
    return default_solver().wins(state, Meter.of(None))


def test_every_opening_loses_on_both_official_boards():
    for start in (Position.start(), Position.chessboard()):
        assert synapse.winning_moves(start, budget=0) == []


@pytest.mark.parametrize(("moves", "count"), [(1, 1), (2, 2), (3, 5), (4, 15), (5, 60)])
def test_the_standard_book_agrees_with_live_search(moves, count):
    chance = random.Random(moves)
    for _ in range(count):
        start = chance.choice([Position.start(6, 5), Position.start(5, 6)])
        state = State.of(after_random_moves(start, moves, chance))
        assert book.look_up(state) is searched(state), state


def test_the_chessboard_book_answers_three_rounds_and_agrees_with_live_search():
    chance = random.Random(1)
    for game in range(30):
        position = Position.chessboard()
        for _ in range(3):
            position = position.play(chance.choice(position.legal_moves()))
            answers = [move for move, state in states_after(position).items() if book.look_up(state) is False]
            position = position.play(answers[0])
        if game < 3:
            assert not searched(State.of(position))


def test_the_book_speaks_only_of_its_own_games():
    others = [
        Position.start(6, 5, 6),
        Position.start(6, 6),
        SharedStashPosition.start(),
        Position.chessboard(4),
    ]
    assert {book.look_up(State.of(start.play("a1,1,N"))) for start in others} == {None}
    assert book.look_up(State.of(Position.start().play("a1,1,N")).within(27)) is None


@pytest.mark.parametrize("make", [full_book, strategy_book])
@pytest.mark.parametrize(
    "start", [Position.start(3, 3), Position.start(4, 3), Position.start(5, 3)], ids=repr
)
def test_a_book_is_made_written_and_read(make, start, tmp_path):
    verdicts = make(LongSolve(megabytes=1, progress=False), start, 2)
    book.write_book(verdicts, book.book_path("6x5", tmp_path))
    for state in random.Random(1).sample(list(verdicts), min(30, len(verdicts))):
        assert book.look_up(state, tmp_path) is plainly_won(state)


def test_a_damaged_book_says_so(tmp_path):
    book.book_path("6x5", tmp_path).write_bytes(book.book_path("6x5").read_bytes()[:-20])
    with pytest.raises(RecordError, match="damaged"):
        book.look_up(State.of(Position.start().play("a1,1,N")), tmp_path)


def test_the_map_has_the_known_values():
    results = synapse.board_results()
    assert len(results) == 49
    assert {results[board] for board in [(4, 3), (3, 4), (4, 4), (5, 4)]} == {Player.FIRST}
    assert {results[board] for board in [(3, 3), (5, 5), (6, 5), (5, 6), (8, 8)]} == {Player.SECOND}


def test_the_manual_shows_the_map():
    manual = (Path(__file__).parents[2] / "docs" / "solver.md").read_text(encoding="utf-8")
    names = {"Green": Player.FIRST, "Red": Player.SECOND, "not finished": None}
    shown = {
        (width, int(height)): names[cell.strip()]
        for height, cells in re.findall(r"^\| \*\*(\d) rows\*\* \|(.*)\|$", manual, re.MULTILINE)
        for width, cell in enumerate(cells.split("|"), 2)
    }
    assert shown == synapse.board_results()
