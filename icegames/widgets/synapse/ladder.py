"""Puzzles that start easy, and get harder as they are solved."""

from typing import NamedTuple

from icegames.errors import whole_number

LEVELS = (
    (1, "easy"),
    (1, "medium"),
    (2, "easy"),
    (2, "medium"),
    (3, "medium"),
    (3, "hard"),
    (4, "hard"),
    (5, "hard"),
)
"""The moves and the difficulty of each level's puzzles."""
WINS_A_LEVEL = 2


class Rung(NamedTuple):
    level: int = 1
    wins: int = 0
    """At this level."""

    @classmethod
    def checked(cls, level: object, wins: object = 0) -> "Rung":
        return cls(whole_number("level", level, 1, len(LEVELS)), whole_number("wins", wins, 0, WINS_A_LEVEL))

    @property
    def request(self) -> tuple[int, str]:
        return LEVELS[self.level - 1]

    def after_a_win(self) -> "Rung":
        if self.wins + 1 >= WINS_A_LEVEL and self.level < len(LEVELS):
            return Rung(self.level + 1)
        return Rung(self.level, min(self.wins + 1, WINS_A_LEVEL))
