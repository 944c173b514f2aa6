"""The worked example of Joseph Kisenwether's rules, on 6x5."""

from icegames.errors import whole_number
from icegames.synapse.game import Game
from icegames.synapse.position import Position

__all__ = ["diagram", "game"]

_OPENING = """
f3,3,W c3,2,S c1,3,E f1,1,N f2,3,W c2,3,N c5,3,E f5,1,S f4,3,W c4,2,W
a4,2,S a2,3,N a5,1,E b5,1,S b4,2,E d4,3,S d1,1,E e1,3,W b1,1,N b2,1,N
"""
_ENDING = "b3,2,E d3,1,E e3,1,N e4,2,S e2,1,W d2,3,N"
_MOVES_BEFORE_DIAGRAM = (20, 21, 22, 26)


def game() -> Game:
    """The whole game, at its end. Each call makes a new one."""
    return Game(diagram(len(_MOVES_BEFORE_DIAGRAM)))


def diagram(number: int) -> Position:
    """The position of the rulebook's diagram 1, 2, 3 or 4."""
    count = _MOVES_BEFORE_DIAGRAM[whole_number("number", number, 1, len(_MOVES_BEFORE_DIAGRAM)) - 1]
    return Position.start().after(" ".join((_OPENING + _ENDING).split()[:count]))
