import random

import pytest

from icegames import synapse
from icegames.locale import speaking
from icegames.search import GameError, Nim, check_game, minimax
from tests.search.games import DIAGRAM_1, RandomGame, Shuttle, Subtraction, TicTacToe


def broken(**members):
    return type("Mine", (Subtraction,), members)(9)


def in_place(self, move):
    self.__dict__["left"] -= move
    return self


@pytest.mark.parametrize("position", [Nim(2, 3), TicTacToe(), RandomGame(2), Subtraction(9), DIAGRAM_1])
def test_sound_games_pass(position):
    assert check_game(position, 10)


@pytest.mark.parametrize(
    ("position", "advice"),
    [
        (Subtraction, "is a class"),
        (object(), "lacks to_move"),
        (synapse.Game(), "Give its .position"),
        (Subtraction(9, to_move=0), "1 or 2, not 0"),
        (broken(is_over=lambda self: False), "write @property"),
        (broken(is_over=False, winner=None), "has no legal move"),
        (broken(is_over=property(lambda self: self.lfet)), "is_over raised AttributeError"),
        (broken(winner="X"), "winner must be"),
        (broken(winner=1), "until the game is over"),
        (broken(key=[1]), "use tuples"),
        (broken(key=property(lambda self: self.left)), "Put to_move in the key"),
        (broken(key=property(lambda self: (self.left // 2, self.to_move))), "not the same future"),
        (broken(play=lambda self, move: None), "returns nothing"),
        (broken(play=lambda self, move: 3), "must return a new position"),
        (broken(play=in_place), "changes the position"),
        (broken(play=lambda self, move: [][move]), "play(1) raised IndexError"),
        (broken(legal_moves=lambda self: [1, 1]), "twice"),
        (broken(legal_moves=lambda self: [random.random()]), "two different answers"),
        (broken(legal_moves=lambda self: [0]), "never ends"),
        (broken(legal_moves=lambda self: [-1]), "still going"),
    ],
)
def test_each_fault_gets_its_advice(position, advice):
    result = check_game(position)
    english = repr(result)
    assert not result and advice in english
    with speaking("fr"):
        assert repr(result) != english


def test_what_the_solver_accepts_passes():
    assert check_game(Subtraction(5000, takes=(1,)), 2)
    result = check_game(Shuttle(4), 5)
    assert result and "come back" in repr(result) and "come back" not in repr(check_game(Nim(2)))


def test_the_moves_lead_to_the_fault():
    position = broken(is_over=False, winner=None)
    assert sum(check_game(position).moves) == position.left
    with pytest.raises(GameError, match="has no legal move"):
        minimax(position)
