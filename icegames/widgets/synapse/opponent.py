"""Who the learner plays on a SynapseBoard, and on which side."""

import random

from icegames.errors import SettingError, excerpt, not_a_choice
from icegames.locale import tr
from icegames.search.protocol import Bot, Player
from icegames.storage.files import fold
from icegames.synapse.players import LEVELS, computer

NOBODY, OWN = "nobody", "own"
_SIDES = {"green": Player.FIRST, "vert": Player.FIRST, "red": Player.SECOND, "rouge": Player.SECOND}


class Opponent:
    """`choice` is NOBODY for two people, one of the LEVELS, or OWN for the learner's function."""

    def __init__(self, opponent: Bot | str | None, play_as: Player | str, seed: int | None) -> None:
        self._chance = random.Random(seed)
        self._own: Bot | None = None
        self.choose(opponent)
        self.seat(play_as)

    def choose(self, opponent: Bot | str | None) -> None:
        bot: Bot | None
        if callable(opponent):
            self._own = opponent
            opponent = OWN
        if opponent in (None, NOBODY):
            opponent, bot = NOBODY, None
        elif opponent == OWN and self._own:
            bot = self._own
        elif opponent in LEVELS:
            bot = computer(opponent, seed=self._chance.getrandbits(32))
        else:
            raise SettingError("play.bad_opponent", levels=", ".join(LEVELS), value=excerpt(repr(opponent)))
        self.choice, self.bot = opponent, bot

    def seat(self, play_as: Player | str) -> None:
        """Give the learner a side: a Player, "green", "red", or "draw" to leave it to chance."""
        side = _SIDES.get(fold(play_as), play_as) if isinstance(play_as, str) else play_as
        if side not in (*Player, "draw"):
            raise not_a_choice("play_as", side, ("green", "red", "draw"))
        self.drawn = side == "draw"
        self.learner = self._chance.choice(list(Player)) if isinstance(side, str) else Player(side)

    @property
    def play_as(self) -> str:
        return "draw" if self.drawn else "green" if self.learner is Player.FIRST else "red"

    def plays(self, player: Player) -> bool:
        return self.bot is not None and player != self.learner

    def name_of(self, choice: str) -> str:
        if choice == OWN:
            return excerpt(getattr(self._own, "__name__", type(self._own).__name__))
        return tr(f"play.{choice}")

    @property
    def choices(self) -> list[str]:
        return [NOBODY, *LEVELS, *([OWN] if self._own else [])]
